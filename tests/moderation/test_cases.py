import pytest
from django.contrib.auth.models import Group
from django.utils import timezone

from accounts.models import User
from game.moderation.models import Case, Report
from game.play.live.wakeups import wakeups
from game.races.models import Race
from game.races.standings import read_standings
from tests.support.accounts import is_signed_in, sign_in, signed_up
from tests.support.players import error_of

QUEUE = "/admin/moderation/case/"


@pytest.fixture
def moderator(client, worker):
    user = User.objects.create(username="Mod", is_staff=True)
    user.groups.add(Group.objects.get(name="Moderators"))
    client.force_login(user)
    return client


@pytest.fixture
def operator(client, worker):
    client.force_login(User.objects.create(username="Root", is_staff=True, is_superuser=True))
    return client


def rule(moderator, game, ruling):
    return moderator.post(f"{QUEUE}{game['id']}/change/", {"ruling": ruling}, follow=True)


def waiting(moderator):
    return [case.pk for case in moderator.get(QUEUE).context["cl"].result_list]


def ranked(viewer):
    """The names on every board and in the live standings, which must agree."""
    boards = [viewer.get(f"/leaderboards/{kind}").json() for kind in ("daily", "global", "streaks")]
    daily, overall, streaks = ([row["username"] for row in board["results"]] for board in boards)
    standings = read_standings(Race.objects.get(), [], timezone.now()).shared["rows"]
    assert daily == overall == [row["username"] for row in standings if not row["flagged"]]
    assert sorted(streaks) == sorted(daily)
    assert boards[0]["me"]["rank"] == daily.index(viewer.username) + 1
    return daily


def report(player, game, **more):
    return player.post(f"/games/{game['id']}/report", **{"reason": "program"} | more)


def test_a_whole_game_in_five_seconds_waits_for_a_moderator(player, rival, moderator):
    rival.win(rival.start("daily"))
    fast = player.win(player.start("daily"), seconds=5)
    assert fast["flag_reason"] == "Won in under 10 seconds."
    assert ranked(rival) == [rival.username]
    assert waiting(moderator) == [fast["id"]]
    assert fast["flag_reason"] in moderator.get(f"{QUEUE}{fast['id']}/change/").text

    rule(moderator, fast, "cleared")
    assert ranked(rival) == [player.username, rival.username]
    assert waiting(moderator) == []


def test_a_removed_win_leaves_every_board_and_the_attempt_stays_used(player, rival, moderator):
    rival.win(rival.start("daily"))
    won = player.win(player.start("daily"), seconds=60)
    report(rival, won)
    assert ranked(rival) == [player.username, rival.username]

    rule(moderator, won, "removed")
    assert ranked(rival) == [rival.username]
    assert player.start("daily")["rejection"]["reason"] == "removed"
    assert "which is final" in rule(moderator, won, "cleared").text
    assert Case.objects.get().ruling == "removed"


def test_a_ban_hides_everything_until_it_is_lifted(player, rival, nobody, operator):
    rival.win(rival.start("daily"))
    signed_up(player, "Cheat").win(player.start("daily"), seconds=60)
    rule(operator, player.win(player.start("solo"), seconds=1), "banned")
    assert ranked(rival) == [rival.username]
    assert not is_signed_in(player)
    assert sign_in(nobody, "Cheat").status_code == 401

    chosen = {"action": "lift_ban", "_selected_action": User.objects.get(username="Cheat").pk}
    operator.post("/admin/accounts/user/", chosen)
    assert ranked(rival) == ["Cheat", rival.username]
    assert sign_in(nobody, "Cheat").status_code == 200


@pytest.mark.parametrize("action", ["ban", "delete_selected"])
def test_a_ban_or_a_deletion_wakes_the_players_sockets_and_their_races(
    player, operator, monkeypatch, action
):
    game, topics = player.start("daily"), []
    monkeypatch.setattr(wakeups, "announce", lambda topic, seq=None: topics.append(topic))
    player_id = User.objects.named(player.username).get().pk
    chosen = {"action": action, "_selected_action": player_id, "post": "yes"}
    operator.post("/admin/accounts/user/", chosen)
    assert {f"player/{player_id}", f"race/{game['race']}"} <= set(topics)


def test_a_win_verified_after_a_ban_is_not_recorded(player, rival, operator, worker, monkeypatch):
    rival.win(rival.start("daily"))
    with monkeypatch.context() as patch:
        patch.setattr(worker, "run", lambda prefix: None)
        assert player.win(player.start("daily"))["status"] == "verifying"
    chosen = {"action": "ban", "_selected_action": User.objects.named(player.username).get().pk}
    operator.post("/admin/accounts/user/", chosen)
    worker.run("results.")
    assert ranked(rival) == [rival.username]


def test_an_operator_can_delete_a_player_who_has_cases_and_results(player, rival, operator):
    rival.win(rival.start("daily"))
    report(rival, player.win(player.start("daily")))
    doomed = User.objects.named(player.username).get()
    operator.post(f"/admin/accounts/user/{doomed.pk}/delete/", {"post": "yes"})
    assert ranked(rival) == [rival.username]
    assert not Case.objects.exists()


def test_one_report_each_and_only_a_new_reporter_reopens_a_case(
    player, rival, new_player, moderator
):
    won = player.win(player.start("solo"))
    assert report(rival, won).status_code == 201
    moderator.post(QUEUE, {"action": "clear", "_selected_action": won["id"]})
    assert report(rival, won, comment="<script>really</script>").status_code == 200
    assert (waiting(moderator), Report.objects.count()) == ([], 1)

    report(new_player(), won)
    assert waiting(moderator) == [won["id"]]
    assert "&lt;script&gt;really" in moderator.get(f"{QUEUE}{won['id']}/change/").text


def test_reports_that_make_no_sense_are_refused(player, rival, nobody):
    won, open_game = player.win(player.start("solo")), player.start("daily")
    assert error_of(report(player, won)) == (409, "own_game")
    assert error_of(report(rival, open_game)) == (409, "not_a_win")
    assert error_of(report(rival, {"id": "none"})) == (404, "not_found")
    assert error_of(report(rival, won, reason="dislike")) == (400, "invalid")
    assert error_of(report(rival, won, comment="x" * 501)) == (400, "invalid")
    assert error_of(report(nobody, won)) == (401, "not_authenticated")
    assert not Case.objects.exists()


def test_a_moderators_powers_have_bounds(player, moderator):
    fast = player.win(player.start("solo"), seconds=1)
    for path in ("accounts/user", "play/deal", "play/game"):
        assert moderator.get(f"/admin/{path}/").status_code == 403

    owner = signed_up(player, "Colleague")
    User.objects.named(owner.username).update(is_staff=True)
    assert "Staff cannot be banned" in rule(moderator, fast, "banned").text
    colleague = User.objects.named(owner.username).get()
    moderator.force_login(colleague)
    assert rule(moderator, fast, "cleared").status_code == 403
    colleague.groups.add(Group.objects.get(name="Moderators"))
    assert "Another moderator must" in rule(moderator, fast, "cleared").text
    assert player.game(fast)["flagged"]
