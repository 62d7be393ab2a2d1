import pytest

from tests.support.accounts import signed_up


@pytest.fixture
def ann(new_player):
    return signed_up(new_player(), "Ann")
