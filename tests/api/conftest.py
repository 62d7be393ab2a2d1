import pytest

from common.api.counters import counters
from tests.support.servers import QUICK_HASHES, embedded_server


@pytest.fixture(scope="session")
def own_server(tmp_path_factory):
    """For tests that would litter the shared server, or enter its dailies."""
    with embedded_server(tmp_path_factory.mktemp("api"), **QUICK_HASHES) as server:
        yield server


@pytest.fixture
def limits(settings):
    """Turns the limits on. `limits(GUESTS="2/h")` changes a rate, and counts from zero."""
    settings.LIMITS_ON = True

    def start_counting(**rates):
        settings.LIMIT_RATES = rates
        counters.cache_clear()

    start_counting()
    return start_counting
