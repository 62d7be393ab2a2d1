import io
import shlex

import pytest
from django.core.management import call_command


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Runs a command line in an empty folder, and returns what it printed.

    No test here asks for the database, so a command that touched it would fail.
    """
    monkeypatch.chdir(tmp_path)

    def run(line, stdin=""):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
        stdout, stderr = io.StringIO(), io.StringIO()
        call_command(*shlex.split(line), stdout=stdout, stderr=stderr)
        assert stderr.getvalue() == ""
        return stdout.getvalue()

    return run
