from datetime import timedelta

import pytest
from django.core.management import CommandError, call_command

from accounts.managing import set_banned
from accounts.models import User
from game.learning.streak.climbing import grade_at
from game.learning.streak.models import Ladder, Rung
from game.play.models import Deal, Game
from game.play.verification.rulings import clear_win, remove_win
from tests.races.racing import PASSWORD, ok, sign_in, sign_up
from tests.support.players import error_of
from tests.support.threads import at_once
from tests.support.winning import winning_steps

TOO_FAST = 1


@pytest.fixture(autouse=True)
def shelves(worker):
    """Stocks the pool, so that no test waits for a search."""
    grades = [1] * 8 + [2] * 4 + [3] * 2
    Deal.objects.bulk_create(
        Deal(
            rules_key=key, number=number, verdict="winnable", pooled=True, shelf=grade, grade=grade
        )
        for key, first in (("medium", 70_001), ("easy", 80_001))
        for number, grade in enumerate(grades, first)
    )


def climb(player, wins, seconds=120):
    return [player.win(player.start("streak"), seconds) for _ in range(wins)]


def give_up(player):
    return ok(player.act(player.start("streak"), "t1-c1", "resign"))


def ladder_of(player, **query):
    return ok(player.get("/win-streak", **query))


def streak_of(player):
    """As the player's page has it, which the board must agree with."""
    ladder = ladder_of(player)
    row = ok(player.get("/leaderboards/win-streaks", order="best"))["me"]
    assert (
        (row["current"], row["best"]) == (ladder["current"], ladder["best"])
        if row
        else not ladder["best"]
    )
    call_command("rebuild_leaderboards", "--check")
    return ladder["current"], ladder["best"]


def stored(game):
    return Game.objects.get(pk=game["id"])


def test_grades_rise_with_the_streak_and_start_over_after_a_loss(player):
    games = [*climb(player, 4), give_up(player), player.start("streak")]
    assert [stored(game).deal.grade for game in games] == [1, 1, 2, 2, 3, 1]
    assert [grade_at(wins) for wins in (17, 18, 500)] == [9, 10, 10]
    assert streak_of(player) == (0, 4)


def test_a_deal_of_the_nearest_grade_is_shown_as_what_it_is(player):
    Deal.objects.filter(shelf=1).update(grade=2)
    player.start("streak")
    ladder = ladder_of(player)
    assert (ladder["grade"], ladder["run"][0]["grade"], ladder["next_grade"]) == (2, 2, 1)


def test_the_run_so_far_and_the_next_grade_are_shown(player, nobody):
    assert (ladder_of(nobody)["grade"], ladder_of(nobody)["run"]) == (1, [])
    [won] = climb(player, 1)
    game = player.start("streak")
    ladder = ladder_of(player)
    assert (ladder["game"], ladder["grade"], ladder["next_grade"]) == (game["id"], 1, 2)
    assert [(rung["game"], rung["streak"]) for rung in ladder["run"]] == [
        (won["id"], 1),
        (game["id"], None),
    ]
    place = ok(player.get(f"/games/{won['id']}/result"))["place"]
    assert (place["board"], place["rank"]) == ("win-streaks", 1)
    give_up(player)
    assert (ladder_of(player)["ended_on"], len(ladder_of(player)["run"])) == (1, 2)


def test_there_is_no_undo_hint_restart_pause_or_time_limit(player):
    game = player.start("streak")
    refusals = [player.act(game, "t1-c1", action) for action in ("undo", "restart", "pause")]
    refusals.append(player.post(f"/games/{game['id']}/hint", seq=1))
    assert [each.json()["error"]["reason"] for each in refusals] == [
        "no_undo",
        "no_undo",
        "no_pause",
        "no_hints",
    ]
    for extra in ({"time_limit_ms": 60_000}, {"deal": 1}, {"grade": 1}):
        assert error_of(player.post("/games", mode="streak", **extra)) == (400, "invalid")


def test_the_deal_is_guarded_until_the_game_ends(player, nobody):
    game = player.start("streak")
    number = stored(game).deal.number
    assert (game["deal"], nobody.game(game)["board"]) == (None, None)
    assert error_of(player.post("/games", mode="practice", from_game=game["id"])) == (
        403,
        "guarded",
    )
    assert error_of(nobody.get(f"/deals/{number}/solution")) == (403, "guarded")
    assert str(number) not in str([ladder_of(player), player.export()])
    give_up(player)
    assert player.post(f"/games/{game['id']}/review").status_code == 202


def test_the_open_game_waits_through_time_other_games_and_signing_up(
    player, new_player, clock, worker
):
    climb(player, 1)
    game = player.start("streak")
    other = player.start("streak", difficulty="easy")
    clock.shift(timedelta(days=300))
    worker.call("results.sweep_games")
    player.start("solo")
    phone = new_player(guest=False)
    sign_in(phone, sign_up(player))

    again = phone.post("/games", mode="streak")
    assert (again.status_code, again.json()["id"]) == (200, game["id"])
    assert phone.game(other)["status"] == "playing"
    phone.win(game)
    assert streak_of(player) == (2, 2)


def test_two_devices_cannot_fork_it(player, new_player):
    climb(player, 1)
    phone = new_player(guest=False)
    sign_in(phone, sign_up(player))
    answers = at_once(*(lambda d=d: d.post("/games", mode="streak") for d in (player, phone)))
    assert sorted(answer.status_code for answer in answers) == [200, 201]
    assert len({answer.json()["id"] for answer in answers}) == 1
    assert Rung.objects.count() == Game.objects.count() == 2


def test_giving_up_an_untouched_deal_ends_the_streak_and_is_no_loss(player):
    climb(player, 1)
    game = player.start("streak")
    assert streak_of(player) == (1, 1)
    player.act(game, "resign")
    assert streak_of(player) == (0, 1)
    assert len(ok(player.get(f"/players/{player.username}/games"))["results"]) == 1


def test_a_win_that_is_verified_after_the_next_loss_still_counts(player, worker, clock):
    game = player.start("streak")
    clock.shift(timedelta(seconds=120))
    player.act(game, *winning_steps(game))
    assert give_up(player)["id"] != game["id"]
    worker.run("results.")
    assert streak_of(player) == (0, 1)


@pytest.mark.parametrize("ended", [False, True])
def test_a_flagged_win_that_is_cleared_gives_the_streak_of_one_that_never_was(player, ended):
    climb(player, 1)
    [held] = climb(player, 1, TOO_FAST)
    [third] = climb(player, 1)
    if ended:
        give_up(player)
    assert (held["flagged"], stored(third).deal.grade) == (True, 2)
    assert streak_of(player) == (0 if ended else 2, 2)
    clear_win(stored(held))
    assert streak_of(player) == (0 if ended else 3, 3)


def test_a_removed_win_does_not_count_until_it_is_restored(player):
    _, _, removed, _ = climb(player, 4)
    remove_win(stored(removed))
    assert streak_of(player) == (1, 2)
    clear_win(stored(removed))
    assert streak_of(player) == (4, 4)


def test_the_next_grade_and_the_run_follow_a_ruling(player):
    def standing():
        ladder = ladder_of(player)
        return ladder["current"], ladder["grade"], [rung["number"] for rung in ladder["run"]]

    _, second = climb(player, 2)
    remove_win(stored(second))
    third, _ = climb(player, 2)
    assert standing() == (2, 2, [1, 2])
    clear_win(stored(second))
    assert standing() == (4, 3, [1, 2, 3, 4])
    remove_win(stored(third))
    assert standing() == (1, 1, [1])

    give_up(player)
    climb(player, 1)
    clear_win(stored(third))
    assert standing() == (1, 1, [1])
    assert streak_of(player) == (1, 4)


@pytest.mark.parametrize(("as_guest", "as_account"), [(2, 1), (1, 2), (2, 0)])
def test_of_two_streaks_the_longer_goes_on_and_they_are_not_added(
    player, rival, worker, as_guest, as_account
):
    climb(player, as_guest), climb(rival, as_account)
    longer, shorter = (player, rival) if as_guest > as_account else (rival, player)
    kept, dropped = longer.start("streak"), shorter.start("streak")
    sign_up(rival)
    answer = ok(player.post("/auth/login", username=rival.username, password=PASSWORD))
    worker.run("results.")

    assert [note["code"] for note in answer["merged"]] == ["second_streak"] * bool(as_account)
    assert streak_of(rival) == (2, 2)
    assert (rival.start("streak")["id"], rival.game(dropped)["mode"]) == (kept["id"], "practice")
    rival.win(kept)
    assert streak_of(rival) == (3, 3)


def test_a_guests_best_is_kept_beside_the_accounts_run(player, rival, worker):
    climb(player, 2), give_up(player), climb(rival, 1)
    sign_in(player, sign_up(rival))
    worker.run("results.")
    assert streak_of(rival) == (1, 2)
    assert [(each["current"], each["best"]) for each in rival.export()["win_streaks"]] == [(1, 2)]
    assert rival.post("/account/delete", password=PASSWORD).status_code == 204
    assert (Ladder.objects.count(), Rung.objects.count()) == (0, 0)


def test_the_boards_rank_current_and_best_and_leave_the_global_ones_alone(
    player, rival, new_player
):
    def names(**query):
        return [
            row["username"]
            for row in ok(player.get("/leaderboards/win-streaks", **query))["results"]
        ]

    later = new_player()
    climb(player, 2), give_up(player), climb(rival, 1), climb(later, 1)
    assert names() == [rival.username, later.username]
    assert names(order="best") == [player.username, rival.username, later.username]
    assert names(order="best", around=later.username, limit=1) == [later.username]
    assert names(difficulty="easy") == names(bots=True) == []
    assert ok(player.get("/leaderboards/global"))["results"] == []
    lines = player.get("/leaderboards/win-streaks.csv").getvalue().decode().splitlines()
    assert (lines[0], len(lines)) == ("rank,player,username,current,best", 3)
    set_banned(User.objects.get(username=rival.username), True)
    assert names() == [later.username]


def test_becoming_a_bot_counts_flagged_wins_on_the_bots_board(player, worker):
    climb(sign_up(player), 2, TOO_FAST)
    ok(player.post("/account/bot", password=PASSWORD))
    worker.run("results.")
    assert ok(player.get("/leaderboards/win-streaks", bots=True))["me"]["current"] == 2
    assert ok(player.get("/leaderboards/win-streaks"))["results"] == []


def test_a_rebuild_mends_a_ladder(player):
    climb(player, 2)
    Rung.objects.update(streak=7)
    Ladder.objects.update(best=9)
    with pytest.raises(CommandError):
        call_command("rebuild_leaderboards", "--check")
    call_command("rebuild_leaderboards")
    assert streak_of(player) == (2, 2)


def test_the_page_has_the_run_and_after_a_loss_its_review(player, client):
    climb(player, 1)
    lost = give_up(player)
    client.force_login(User.objects.get())
    page = client.get("/win-streak").content.decode()
    assert f"/games/{lost['id']}/replay?review=1" in page
    assert "your last run ended at 1" in page
    assert client.get("/win-streak?difficulty=cruel").status_code == 400
