from datetime import timedelta

from game.play.models import Game
from game.play.verification.rulings import clear_win
from game.races.core.running import COUNTDOWN
from game.races.models import Race
from tests.races.racing import count_down, ok, open_room, quick_race, race_in, race_of
from tests.support.players import error_of
from tests.support.winning import winning_steps

MILLISECOND = timedelta(milliseconds=1)


def number_of(game):
    return Game.objects.get(pk=game["id"]).deal.number


def test_nothing_gives_the_deal_away_before_the_start_signal(player, rival, nobody, clock):
    game, left = count_down(open_room(player, rival, listed=True, open_boards=True), player, rival)
    assert (game["starts_in_ms"], game["remaining_ms"]) == (5000, 600_000)
    clock.shift(COUNTDOWN - MILLISECOND)
    assert ok(rival.act(left, "resign"))["board"] is None

    for viewer in (player, rival, nobody):
        seen = viewer.game(game)
        assert [seen[field] for field in ("deal", "start", "board")] == [None] * 3
        assert error_of(viewer.get(f"/games/{game['id']}/replay")) == (403, "guarded")
        assert ok(viewer.get(f"/races/{game['race']}/boards"))["boards"] == []
    for step in ("t1-c1", "t1-f"):
        assert error_of(player.act(game, step)) == (409, "not_started")
    assert error_of(player.post(f"/games/{game['id']}/hint", seq=1)) == (409, "not_started")
    carried = rival.post("/games", mode="practice", from_game=left["id"])
    assert error_of(carried) == (403, "guarded")

    clock.shift(MILLISECOND)
    begun = ok(player.act(game, "t1-c1"))
    assert (begun["starts_in_ms"], begun["elapsed_ms"]) == (0, 0)


def test_a_quick_race_is_kept_from_everyone_until_it_ends(player, rival, nobody):
    games = quick_race(player, rival)
    assert games[0]["hints_left"] == 0
    refused = player.post(f"/games/{games[0]['id']}/hint", seq=1)
    assert (refused.status_code, refused.json()["error"]["reason"]) == (422, "no_hints")

    assert player.win(games[0])["deal"] is None
    boards = f"/races/{games[0]['race']}/boards"
    for viewer in (player, nobody):
        assert viewer.game(games[1])["board"] is None
        assert ok(viewer.get(boards))["boards"] == []
    assert race_of(nobody, games[0])["standings"]["rows"][0]["home"] == 52

    rival.act(games[1], "resign")
    assert len(ok(nobody.get(boards))["boards"]) == 2
    assert nobody.game(games[1])["deal"] == number_of(games[1])
    assert player.start(deal=number_of(games[0]), difficulty="easy")["hints_left"] == 3


def test_a_late_position_of_an_open_race_cannot_be_pasted(player, rival):
    games = quick_race(player, rival)
    late = ok(player.act(games[0], *winning_steps(games[0])[:-1]))["board"]
    pasted = player.post("/games", mode="practice", difficulty="easy", board=late)
    assert error_of(pasted) == (403, "guarded")


def test_a_race_ends_three_minutes_after_the_first_finish(player, rival, clock):
    games = race_in(open_room(player, rival), player, rival)
    assert player.win(games[0], seconds=100)["time_ms"] == 100_000
    assert rival.game(games[1])["remaining_ms"] == 180_000
    clock.shift(timedelta(minutes=3) - MILLISECOND)
    assert race_of(rival, games[1])["phase"] == "racing"
    clock.shift(MILLISECOND)
    race = race_of(rival, games[1])
    assert race["phase"] == "finished"
    assert [row["status"] for row in race["standings"]["rows"]] == ["won", "lost"]


def test_a_flagged_win_does_not_cut_the_race_short(player, rival):
    games = race_in(open_room(player, rival), player, rival)
    assert player.win(games[0], seconds=2)["flagged"]
    assert rival.game(games[1])["remaining_ms"] == 598_000


def test_the_sweeper_ends_a_race_that_nobody_is_watching(player, rival, worker, clock):
    race_in(open_room(player, rival), player, rival)
    clock.shift(timedelta(minutes=10))
    worker.call("results.sweep_races")
    assert Race.objects.get().ended_at
    assert set(Game.objects.values_list("status", flat=True)) == {"lost"}


def test_the_sweeper_ends_a_race_that_everyone_has_given_up(player, rival, worker):
    for racer, game in zip((player, rival), quick_race(player, rival), strict=True):
        assert not Race.objects.get().ended_at
        ok(racer.act(game, "resign"))
        worker.call("results.sweep_races")
    assert Race.objects.get().ended_at
    assert not Game.objects.filter(awaited=True).exists()


def test_the_sweeper_follows_a_win_whose_task_was_lost(player, rival, worker, clock):
    games = race_in(open_room(player, rival), player, rival)
    clock.shift(timedelta(seconds=100))
    ok(player.act(games[0], *winning_steps(games[0])))
    worker.call("results.sweep_races")
    worker.run("results.verify")
    worker.call("results.sweep_races")
    assert rival.game(games[1])["remaining_ms"] == 180_000


def test_a_race_is_cut_short_once_a_flagged_win_is_cleared(player, rival, worker):
    games = race_in(open_room(player, rival), player, rival)
    assert player.win(games[0], seconds=2)["flagged"]
    worker.call("results.sweep_races")
    clear_win(Game.objects.get(pk=games[0]["id"]))
    worker.run("results.")
    assert rival.game(games[1])["remaining_ms"] == 180_000


def test_a_race_ends_when_its_last_racer_is_deleted(player, rival, worker):
    games = quick_race(player, rival)
    ok(player.act(games[0], "resign"))
    worker.call("results.sweep_races")
    assert rival.post("/account/delete").status_code == 204
    worker.run("results.")
    assert Race.objects.get().ended_at


def test_a_larger_pack_gets_longer(player):
    [game] = race_in(open_room(player, variant="double"), player)
    assert game["remaining_ms"] == 1_200_000


def test_a_listed_race_names_its_leaders_in_order(new_player, nobody):
    in_room, in_queue = [new_player() for _ in range(5)], [new_player(), new_player()]
    games = race_in(open_room(*in_room, listed=True), *in_room)
    in_room[-1].win(games[-1])
    ok(in_queue[0].act(quick_race(*in_queue)[0], "resign"))

    quick, room = (race["leaders"] for race in ok(nobody.get("/races"))["races"])
    assert quick == [racer.username for racer in reversed(in_queue)]
    assert room == [racer.username for racer in (in_room[-1], *in_room[:3])]


def test_races_under_way_are_listed_without_their_rooms_codes(player, rival, new_player, nobody):
    room = open_room(player, listed=True)
    [game] = race_in(room, player)
    race_in(open_room(rival), rival)
    quick = quick_race(new_player(), new_player())

    listed = ok(nobody.get("/races"))["races"]
    assert [(race["id"], race["players"]) for race in listed] == [
        (quick[0]["race"], 2),
        (game["race"], 1),
    ]
    assert race_of(rival, game)["room"] is None
    assert f"/rooms/{race_of(player, game)['room']}" == room
