import pytest

from game.play.log.ledger import MAX_LOG_LENGTH
from game.play.models import LogEntry
from tests.support.players import error_of


@pytest.fixture
def game(player):
    return player.start(deal=1)


def test_actions_change_the_board_and_are_logged(player, game):
    played = player.act(game, "t1-c1", "T2-C2", "undo").json()
    assert played["board"]["cells"] == ["6S", None, None, None]
    assert (played["seq"], played["moves"]) == (3, 2)
    assert played["actions"] == ["t1-c1", "t2-c2", "undo"]
    assert played["start"] == game["board"]
    assert player.game(game) == played


def test_resending_is_harmless_and_an_overlap_appends_the_rest(player, game):
    player.act(game, "t1-c1", "t2-c2")
    assert player.act(game, "t1-c1", seq=1).json()["seq"] == 2
    assert player.act(game, "t2-c2", "t3-c3", seq=2).json()["actions"] == [
        "t1-c1",
        "t2-c2",
        "t3-c3",
    ]


@pytest.mark.parametrize(
    ("seq", "actions", "status", "details"),
    [
        (3, ["t2-c2"], 409, {"code": "conflict", "expected_seq": 2}),
        (10**30, ["t2-c2"], 409, {"code": "conflict", "expected_seq": 2}),
        (1, ["t2-c2"], 409, {"code": "conflict", "expected_seq": 2}),
        (
            2,
            ["t2-c2", "t3-c1"],
            422,
            {"code": "illegal_action", "seq": 3, "reason": "cell_occupied"},
        ),
        (2, ["t1-f"], 422, {"code": "illegal_action", "reason": "not_next_home"}),
        (2, ["t9-c2"], 422, {"code": "illegal_action", "reason": "no_such_pile"}),
        (2, ["redo"], 422, {"code": "illegal_action", "reason": "nothing_to_redo"}),
        (2, ["hint"], 422, {"code": "illegal_action", "reason": "server_only"}),
        (2, ["timeout"], 422, {"code": "illegal_action", "reason": "server_only"}),
        (2, ["resign", "t2-c2"], 422, {"code": "illegal_action", "reason": "game_over"}),
        (2, ["sideways"], 422, {"code": "malformed_action", "action": "sideways"}),
        (2, [""], 422, {"code": "malformed_action", "reason": "empty_action"}),
        (2, ["t2-c2 t3-c3"], 422, {"code": "malformed_action", "reason": "malformed_step"}),
        (0, ["t2-c2"], 400, {"code": "invalid"}),
        (2, [], 400, {"code": "invalid"}),
        (2, [None], 400, {"code": "invalid"}),
    ],
)
def test_a_refused_batch_changes_nothing(player, game, seq, actions, status, details):
    before = player.act(game, "t1-c1").json()
    refused = player.act(game, *actions, seq=seq)
    assert refused.status_code == status
    assert details.items() <= refused.json()["error"].items()
    assert player.game(game) == before
    assert player.act(game, "t2-c2").status_code == 200


def test_only_the_owner_may_act(player, rival, nobody, game):
    assert error_of(rival.act(game, "t1-c1")) == (403, "not_your_game")
    assert error_of(nobody.act(game, "t1-c1")) == (401, "not_authenticated")
    assert player.game(game)["seq"] == 0


def test_a_finished_game_takes_resends_but_nothing_new(player, game):
    assert player.act(game, "resign").json()["status"] == "lost"
    assert player.act(game, "resign", seq=1).status_code == 200
    assert error_of(player.act(game, "t1-c1")) == (409, "game_over")


def test_a_race_cannot_be_paused(player):
    refused = player.act(player.start("daily"), "pause")
    assert refused.json()["error"]["reason"] == "no_pause"


def test_a_full_log_takes_only_a_resignation(player, game):
    assert player.act(game, *["t1-c1", "undo"] * (MAX_LOG_LENGTH // 2)).status_code == 200
    assert player.act(game, "t1-c1").json()["error"]["reason"] == "log_full"
    assert player.act(game, "resign").json()["status"] == "lost"
    assert LogEntry.objects.count() == MAX_LOG_LENGTH + 1


@pytest.mark.parametrize("body", [b"{", b"[]", b"null", b"\xff\xfe", b"[" * 100_000])
def test_a_body_that_is_no_json_object_is_refused(player, game, body):
    path = f"/api/v1/games/{game['id']}/actions"
    refused = player.http.post(path, body, content_type="application/json")
    assert refused.status_code == 400
    assert refused.json()["error"]["message"]


def test_half_a_character_is_refused_like_any_bad_value(player):
    refused = player.http.post(
        "/api/v1/games", r'{"mode": "\ud83d"}', content_type="application/json"
    )
    assert error_of(refused) == (400, "invalid")


@pytest.mark.parametrize("path", ["/games/nosuchgame", "/games/%00", "/daily/", "/nowhere"])
def test_what_does_not_exist_is_a_json_404(player, path):
    assert error_of(player.get(path)) == (404, "not_found")
