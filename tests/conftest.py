import pytest
from hypothesis import HealthCheck, settings

from tests.support.servers import embedded_server

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=40,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """The real `serve`, shared by the tests that do not need one to themselves."""
    with embedded_server(tmp_path_factory.mktemp("server")) as server:
        yield server
