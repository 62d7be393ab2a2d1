import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.client import Client


@pytest.fixture
def owner(urls):
    return Client(urls[0]).as_guest()


@pytest.fixture
def path(owner):
    return f"/games/{owner.post('/games', mode='practice', deal=1)['id']}"


def test_actions_sent_without_waiting_are_acknowledged_in_order(owner, path):
    actions = ["t1-c1", "t2-c2", "undo", "redo"]
    with owner.socket(path) as socket:
        assert socket.next("state", "ack")["game"]["seq"] == 0
        for seq, action in enumerate(actions, start=1):
            socket.send(type="action", seq=seq, action=action)
        assert [socket.next("ack", "error")["seq"] for _ in actions] == [1, 2, 3, 4]
        assert owner.get(path)["actions"] == actions


def test_after_a_reconnect_resent_actions_count_once(owner, path):
    with owner.socket(path) as socket:
        socket.act(1, "t1-c1")
    with owner.socket(path) as socket:
        assert socket.next("state")["game"]["actions"] == ["t1-c1"]
        assert [socket.act(1, "t1-c1")["type"], socket.act(2, "t2-c2")["type"]] == ["ack", "ack"]
    assert owner.get(path)["moves"] == 2


@pytest.mark.parametrize(
    ("seq", "action", "code"),
    [(1, "t1-f", "illegal_action"), (1, "?", "malformed_action"), (2, "t1-c1", "conflict")],
)
def test_after_a_refusal_nothing_lands_until_a_resync(owner, path, seq, action, code):
    with owner.socket(path) as socket:
        assert {"code": code, "seq": seq}.items() <= socket.act(seq, action).items()
        assert socket.act(1, "t2-c1")["code"] == "resync_required"
        socket.send(type="resync")
        assert socket.next("state")["game"]["seq"] == 0
        assert socket.act(1, "t2-c1")["type"] == "ack"


def test_frames_that_cannot_be_read_leave_the_game_playable(owner, path):
    frames = [
        "not json",
        b"\x00\x01",
        "[]",
        "[" * 4000,
        "{}",
        '{"type": ["action"]}',
        '{"type": "action", "seq": "1", "action": "t1-c1"}',
        '{"type": "action", "seq": true, "action": "t1-c1"}',
        '{"type": "action", "seq": 1, "action": 5}',
    ]
    with owner.socket(path) as socket:
        for frame in frames:
            socket.connection.send(frame)
            assert socket.next("ack", "error")["code"] == "bad_frame"
        socket.send(type="ping")
        socket.next("pong")
        assert socket.act(1, "t1-c1")["type"] == "ack"


def test_a_watcher_sees_moves_but_cannot_make_them(urls, owner, path):
    with Client(urls[1]).as_guest().socket(path) as watcher, owner.socket(path) as socket:
        assert watcher.act(1, "t2-c1")["code"] == "not_your_game"
        socket.act(1, "t1-c1")
        seen = watcher.next("state", where=lambda frame: frame["game"]["seq"] == 1, timeout=2.5)
        assert seen["game"]["board"]["cells"][0] == "6S"


def test_two_tabs_never_overwrite_each_other(urls, owner, path):
    with owner.socket(path) as first, Client(urls[1], owner.token).socket(path) as second:
        first.send(type="action", seq=1, action="t1-c1")
        second.send(type="action", seq=1, action="t2-c1")
        answers = [tab.next("ack", "error")["type"] for tab in (first, second)]
    assert sorted(answers) == ["ack", "error"]
    assert owner.get(path)["actions"] == ["t1-c1" if answers[0] == "ack" else "t2-c1"]


def test_the_state_of_a_long_game_arrives_whole(owner, path):
    owner.post(f"{path}/actions", seq=1, actions=["t1-c1", "undo"] * 1000)
    with owner.socket(path) as socket:
        assert len(socket.next("state")["game"]["actions"]) == 2000


def test_a_watcher_may_ask_for_only_the_new_actions(urls, owner, path):
    def next_actions(socket, seq):
        return socket.next("state", where=lambda frame: frame["game"]["seq"] == seq)["game"][
            "actions"
        ]

    log = ["t1-c1", "undo"] * 100
    owner.post(f"{path}/actions", seq=1, actions=log)
    watcher = Client(urls[1])
    with watcher.socket(f"{path}?actions=new") as brief, watcher.socket(path) as whole:
        assert next_actions(brief, 200) == next_actions(whole, 200) == log
        for added in (["t1-c1"], ["t2-c2", "undo"]):
            owner.post(f"{path}/actions", seq=len(log) + 1, actions=added)
            log += added
            assert next_actions(brief, len(log)) == added
            assert next_actions(whole, len(log)) == log
        brief.send(type="resync")
        assert (
            brief.next("state", where=lambda frame: frame["game"]["actions"])["game"]["actions"]
            == log
        )


def test_running_out_of_time_is_pushed(owner):
    game = owner.post("/games", mode="practice", deal=1, time_limit_ms=300)
    with owner.socket(f"/games/{game['id']}") as socket:
        assert socket.game_when("lost")["actions"] == ["timeout"]


@pytest.mark.parametrize(
    ("token", "where", "close_code"),
    [
        (None, "/games/nosuchgame", 4404),
        (None, "/races/nosuchrace", 4404),
        (None, "/nowhere", 4404),
        ("wrong", "/leaderboards", 4401),
    ],
)
def test_a_socket_that_cannot_be_served_says_why(server, token, where, close_code):
    with Client(server.url, token).socket(where) as socket:
        assert socket.next("error")["message"]
        with pytest.raises(ConnectionClosed) as closed:
            socket.next("state")
    assert closed.value.rcvd.code == close_code
