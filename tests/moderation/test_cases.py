import re

import pytest
from django.contrib.auth.models import Group
from django.core.cache import cache
from django.utils import timezone
from django.utils.datastructures import MultiValueDict

from accounts.models import User
from accounts.services import merge_guest
from game.live.wakeups import wakeups
from game.moderation.models import Case, Report
from game.play.models import Game
from game.races.core.standings import read_standings
from game.races.models import Race
from leaderboards.rebuilding import audit_player
from tests.support.accounts import is_signed_in, sign_in, signed_up
from tests.support.players import error_of

QUEUE = "/admin/moderation/case/"

pytestmark = pytest.mark.usefixtures("permissions")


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
    confirmed = {"ruling": ruling, "post": "yes"}
    return moderator.post(f"{QUEUE}{game['id']}/change/", confirmed, follow=True)


def confirm(client, question):
    """Presses the button on the page that asked."""
    fields = MultiValueDict()
    for name, value in re.findall(r'"hidden" name="(\w+)" value="(.*?)"', question.text):
        fields.appendlist(name, value)
    return client.post(question.request["PATH_INFO"], dict(fields.lists()), follow=True)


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
    assert Case.objects.get().ruling == "removed"


def test_a_restored_win_is_back_wherever_it_was(player, rival, new_player, moderator):
    rival.win(rival.start("daily"))
    won = player.win(player.start("daily"), seconds=60, undos=1)
    report(rival, won)
    follower = new_player()
    haunted = follower.start("daily")
    paths = [
        *(f"/leaderboards/{kind}" for kind in ("daily", "global", "streaks")),
        *(f"/players/{player.username}{part}" for part in ("", "/games")),
        f"/races/{won['race']}",
        f"/games/{haunted['id']}/ghosts",
    ]

    def shown():
        return [player.game(won), *(follower.get(path).json() for path in paths)]

    before, row = shown(), Game.objects.values().get(pk=won["id"])
    rule(moderator, won, "removed")
    assert [each for each in shown() if each in before] == []
    assert ">Restore<" in moderator.get(f"{QUEUE}{won['id']}/change/").text

    rule(moderator, won, "cleared")
    assert shown() == before
    assert Game.objects.values().get(pk=won["id"]) == row
    assert audit_player(row["player_id"], repair=False) == []
    assert Case.objects.get().ruling == "cleared"


@pytest.mark.parametrize(
    ("path", "asked", "status", "is_active"),
    [
        (QUEUE + "{game}/change/", {"ruling": "removed"}, "rejected", True),
        (QUEUE + "{game}/change/", {"ruling": "banned"}, "rejected", False),
        (QUEUE, {"action": "remove"}, "rejected", True),
        ("/admin/accounts/user/", {"action": "ban"}, "won", False),
    ],
)
def test_a_removal_or_a_ban_asks_first(player, operator, path, asked, status, is_active):
    game = Game.objects.get(pk=player.win(player.start("solo"), seconds=1)["id"])
    chosen = {"_selected_action": game.player_id if "user" in path else game.pk}
    outcome = Game.objects.values_list("status", "player__is_active")
    question = operator.post(path.format(game=game.pk), asked | chosen)
    assert f"<li>{player.username}" in question.text
    assert outcome.get() == ("won", True)
    confirm(operator, question)
    assert outcome.get() == (status, is_active)


@pytest.mark.parametrize("has_begun", [False, True])
def test_a_moderator_sees_an_open_dailys_case_by_giving_up_their_attempt(
    player, rival, new_player, moderator, has_begun
):
    fast = player.win(player.start("daily"), seconds=5)
    case, replay = f"{QUEUE}{fast['id']}/", f"/games/{fast['id']}/replay"
    at_play = new_player(guest=False)
    at_play.http.force_login(User.objects.get(username="Mod"))
    if has_begun:
        at_play.act(at_play.start("daily"), "t1-c1")
    first_move = f"<code>{fast['actions'][0]}</code>"
    assert first_move not in moderator.get(f"{case}change/").text
    assert f"{case}watch/" in moderator.get(f"{case}change/").text
    assert f"{case}watch/" in moderator.get(replay).text
    assert "/watch/" not in rival.http.get(replay).text
    assert rival.http.post(f"{case}watch/", {"post": "yes"}).url.startswith("/admin/login/")

    question = moderator.get(f"{case}watch/")
    assert moderator.get(replay).status_code == 403
    watched = confirm(moderator, question)
    assert (watched.redirect_chain, watched.status_code) == ([(replay, 302)], 200)
    assert first_move in moderator.get(f"{case}change/").text
    assert moderator.get(f"{case}watch/").url == replay
    assert rival.get(replay).status_code == 403

    attempt = at_play.start("daily")
    assert (attempt["status"], attempt["rejection"]["reason"]) == ("rejected", "given_up")
    assert (attempt["guarded"], at_play.start("daily", difficulty="easy")["guarded"]) == (
        False,
        True,
    )
    rival.win(rival.start("daily"))
    merge_guest(User.objects.get(username=rival.username), User.objects.get(username="Mod"))
    assert at_play.start("daily")["id"] == attempt["id"]


def test_a_moderator_who_has_won_the_daily_gives_up_nothing(player, rival, moderator):
    fast, own = player.win(player.start("daily"), seconds=5), rival.win(rival.start("daily"))
    merge_guest(User.objects.get(username=rival.username), User.objects.get(username="Mod"))
    assert (
        moderator.post(f"{QUEUE}{fast['id']}/watch/", {"post": "yes"}, follow=True).status_code
        == 200
    )
    assert Game.objects.get(pk=own["id"]).status == "won"


def test_a_ban_hides_everything_until_it_is_lifted(player, rival, nobody, operator):
    rival.win(rival.start("daily"))
    signed_up(player, "Cheat").win(player.start("daily"), seconds=60)
    rule(operator, player.win(player.start("solo"), seconds=1), "banned")
    assert ranked(rival) == [rival.username]
    assert not is_signed_in(player)
    assert error_of(sign_in(nobody, "Cheat")) == (401, "banned")
    assert error_of(sign_in(nobody, "Cheat", "a guess")) == (401, "authentication_failed")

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
    operator.post("/admin/accounts/user/", chosen | {"post": "yes"})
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


def test_the_operator_is_told_of_waiting_cases(player, worker, settings, caplog):
    cache.clear()
    settings.METRICS_TOKEN = "scrape"
    player.win(player.start("solo"), seconds=1)
    worker.call("analysis.remind_of_cases")
    assert caplog.text.count("Wins waiting for a moderator: 1. There is none yet") == 2
    player.http.credentials(HTTP_AUTHORIZATION="Bearer scrape")
    assert "freecell_cases_waiting 1.0" in player.http.get("/metrics").text
