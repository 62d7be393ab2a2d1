import pytest

from tests.races.racing import sign_up


@pytest.fixture
def accounts(new_player):
    """Makes that many players who have signed up."""
    return lambda count: [sign_up(new_player()) for _ in range(count)]
