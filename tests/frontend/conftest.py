import pytest

from accounts.services import create_guest


@pytest.fixture
def new_guest(worker, clock):
    return create_guest


@pytest.fixture
def guest(new_guest, client):
    """The player whose browser `client` is."""
    guest = new_guest()
    client.force_login(guest)
    return guest
