from io import StringIO

import pytest
from django.core.management import call_command
from django.test import Client

from accounts.models import User
from game.live import bulletin


@pytest.fixture(autouse=True)
def _forget_bulletin(monkeypatch):
    monkeypatch.setattr(bulletin, "current", bulletin.Posted())


@pytest.fixture
def run():
    """Runs a command in this process, and returns what it printed."""

    def run(*arguments):
        call_command(*arguments, stdout=(printed := StringIO()))
        return printed.getvalue()

    return run


@pytest.fixture
def operator(worker, clock):
    """An administrator's browser."""
    browser = Client()
    browser.force_login(User.objects.create_superuser("Operator"))
    return browser
