"""What follows a loss to a ghost."""

from accounts.models import User
from tests.races.racing import ok
from tests.support.players import error_of


def ghosts(player, game):
    found = ok(player.get(f"/games/{game['id']}/ghosts"))["ghosts"]
    return [(ghost["kind"], ghost["time_ms"]) for ghost in found]


def test_a_retry_has_the_same_deal_and_ghosts(player, rival):
    run = rival.win(rival.start(deal=1), seconds=100)
    first = player.win(ok(player.post("/ghost-races", game=run["id"])), seconds=150)
    key = {"Idempotency-Key": "click"}
    again, twice = (ok(player.post("/ghost-races", key, retry=first["id"])) for _ in range(2))
    assert (again["id"], again["deal"], again["mode"]) == (twice["id"], 1, "practice")
    assert ghosts(player, again) == [("run", 100_000), ("best", 150_000)]
    assert error_of(rival.post("/ghost-races", retry=first["id"])) == (403, "not_your_game")
    assert error_of(rival.post("/ghost-races", retry="nosuchgame")) == (404, "not_found")


def test_the_pacer_can_be_retried_and_compared_with(player, client):
    first = ok(player.post("/ghost-races", difficulty="easy"))
    player.act(first, "t1-c1", "resign")
    ((kind, time_ms),) = ghosts(player, ok(player.post("/ghost-races", retry=first["id"])))
    _, pacer = client.get(f"/games/{first['id']}/replay?against=pacer").context["replays"]
    assert (kind, pacer["actions"][-1]["at_ms"]) == ("pacer", time_ms)


def test_a_lost_daily_has_neither(player, client):
    lost = player.act(player.start("daily"), "t1-c1", "resign").json()
    assert error_of(player.post("/ghost-races", retry=lost["id"])) == (403, "guarded")
    client.force_login(User.objects.get(username=player.username))
    assert client.get(f"/games/{lost['id']}/replay").status_code == 200
    assert client.get(f"/games/{lost['id']}/replay?against=pacer").status_code == 403
