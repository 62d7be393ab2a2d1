import pytest
from asgiref.sync import async_to_sync

from common.api.addresses import behind_proxies
from tests.support.client import Client
from tests.support.servers import embedded_server

PEER = "10.0.0.9"


def seen(proxies, *headers, kind="http"):
    scopes = []

    async def application(scope, receive, send):
        scopes.append(scope)

    scope = {"type": kind, "scheme": "plain", "client": (PEER, 5000), "headers": headers}
    async_to_sync(behind_proxies(application, proxies))(scope, None, None)
    return scopes[0]["client"][0], scopes[0]["scheme"]


@pytest.mark.parametrize(
    ("proxies", "lines", "address"),
    [
        (0, [b"203.0.113.1"], PEER),
        (1, [], PEER),
        (1, [b"203.0.113.1"], "203.0.113.1"),
        (1, [b"198.51.100.7, 203.0.113.1"], "203.0.113.1"),
        (1, [b"198.51.100.7", b"203.0.113.1"], "203.0.113.1"),
        (2, [b"198.51.100.7, 203.0.113.1, 10.0.0.8"], "203.0.113.1"),
        (1, [b"203.0.113.1:51234"], "203.0.113.1"),
        (1, [b"[2001:db8::7]:51234"], "2001:db8::7"),
        (1, [b"[2001:db8::7]"], "2001:db8::7"),
        (1, [b"2001:db8::7"], "2001:db8::7"),
        (2, [b"203.0.113.1"], "203.0.113.1"),
    ],
)
def test_only_our_own_proxies_are_believed(proxies, lines, address):
    assert seen(proxies, *[(b"x-forwarded-for", line) for line in lines])[0] == address


def test_tls_is_learnt_only_from_a_proxy():
    secure = (b"x-forwarded-proto", b"https")
    assert seen(0, secure)[1] == "plain"
    assert seen(1, secure)[1] == "https"
    assert seen(1, secure, kind="websocket")[1] == "wss"
    assert seen(1, (b"x-forwarded-proto", b"https, http"))[1] == "plain"


def test_a_server_behind_a_tls_proxy_takes_its_settings_from_the_environment(tmp_path):
    env = {
        "FREECELL_URL": "https://arena.example",
        "FREECELL_PROXIES": "1",
        "FREECELL_LIMITS": "on",
        "FREECELL_LIMIT_GUESTS": "1/h",
    }
    with embedded_server(tmp_path, **env) as server:

        def status(chain):
            forwarded = {"X-Forwarded-For": chain, "X-Forwarded-Proto": "https"}
            return Client(server.url).request("POST", "/auth/guest", forwarded).status_code

        chains = ["203.0.113.1", "198.51.100.7, 203.0.113.1", "203.0.113.2"]
        assert list(map(status, chains)) == [201, 429, 201]
