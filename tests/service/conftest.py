import pytest

from tests.support.servers import BRISK, scaled_out


@pytest.fixture(scope="session")
def cluster(tmp_path_factory):
    with scaled_out(tmp_path_factory.mktemp("cluster"), **BRISK) as cluster:
        yield cluster
    for process in cluster.processes:
        assert "Traceback" not in process.output(), process.output()


@pytest.fixture(params=["embedded", "scaled out"])
def urls(request):
    """Two addresses of one service: the same process, or two different ones."""
    if request.param == "embedded":
        return [request.getfixturevalue("server").url] * 2
    return [server.url for server in request.getfixturevalue("cluster").web]
