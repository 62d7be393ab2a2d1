import pytest
from django.contrib.auth.models import Group
from django.test import Client

from accounts.models import User
from game.moderation.models import ClubReport
from tests.races.racing import ok, sign_in, sign_up
from tests.social.clubbing import found, slug_of, told
from tests.support.players import error_of
from tests.tournaments.contests import DAY, MINUTE, challenge, organise, pass_time

CLUBS = "/admin/moderation/clubname/"
TOURNAMENTS = "/admin/tournaments/tournament/"


@pytest.fixture
def moderator(client, worker, permissions):
    user = User.objects.create(username="Mod", is_staff=True)
    user.groups.add(Group.objects.get(name="Moderators"))
    client.force_login(user)
    return client


def listed(moderator, page=CLUBS):
    return [(row.name, row.report_count) for row in moderator.get(page).context["cl"].result_list]


def test_a_moderator_renames_closes_or_lets_stand(moderator, player, rival):
    rude, worse, fine = (
        found(player, rival, name=name, private=True) for name in ("Rude", "Worse", "Fine")
    )
    assert listed(moderator) == []
    for club in (rude, worse, fine):
        assert [rival.post(f"{club}/report").status_code for _ in range(2)] == [201, 200]
    assert sorted(listed(moderator)) == [("Fine", 1), ("Rude", 1), ("Worse", 1)]

    change = f"{CLUBS}{slug_of(rude)}/change/"
    assert "cannot be shown" in moderator.post(change, {"name": "a\u202eb"}).text
    assert moderator.post(change, {"name": "Card Club"}).status_code == 302
    assert told(player) == ["A moderator renamed your club to Card Club."]
    assert error_of(player.post(f"{rude}/settings", name="Rude")) == (409, "name_fixed")
    ok(player.post(f"{rude}/settings", name="Card Club", private=True))

    closing = {"action": "close", "_selected_action": slug_of(worse)}
    assert "for good?" in moderator.post(CLUBS, closing).text
    ok(player.get(worse))
    moderator.post(CLUBS, closing | {"post": "yes"})
    assert player.get(worse).status_code == 404

    moderator.post(CLUBS, {"action": "let_stand", "_selected_action": slug_of(fine)})
    assert (ok(player.get(fine))["name"], listed(moderator)) == ("Fine", [])
    assert not ClubReport.objects.exists()


def test_a_guest_and_their_account_make_one_report(player, rival, new_player):
    both, one = found(owner := new_player()), found(owner)
    for reporter, club in ((player, both), (player, one), (sign_up(rival), both)):
        ok(reporter.post(f"{club}/report"))
    sign_in(player, rival)
    assert sorted(rival.export()["reported_clubs"]) == sorted(map(slug_of, (both, one)))


def id_of(path):
    return path.removeprefix("/tournaments/")


def test_a_moderator_renames_a_reported_tournament_or_lets_it_stand(
    moderator, player, rival, caplog
):
    rude = organise(player, name="Rude", access="open", starts_at="2027-03-10T12:00Z")
    fine = organise(player, name="Fine")
    assert listed(moderator, TOURNAMENTS) == [("Rude", 0)]
    assert "Report the name" in moderator.get(rude).text
    for path in (rude, fine):
        assert [rival.post(f"{path}/report").status_code for _ in range(2)] == [201, 200]
    assert listed(moderator, TOURNAMENTS) == [("Rude", 1), ("Fine", 1)]
    assert "And 2 tournament names" in moderator.get("/staff").text
    player.worker.call("analysis.remind_of_cases")
    assert "Tournament names waiting for a moderator: 2." in caplog.text

    change = f"{TOURNAMENTS}{id_of(rude)}/change/"
    assert "cannot be shown" in moderator.post(change, {"name": "a\u202eb"}).text
    assert moderator.post(change, {"name": "Cup"}).status_code == 302
    assert told(player) == ["A moderator renamed your tournament to Cup."]
    assert error_of(player.post(f"{rude}/settings", name="Rude")) == (409, "name_fixed")
    ok(player.post(f"{rude}/settings", name="Cup", deals=3))
    (organiser := Client()).force_login(User.objects.get(username=player.username))
    assert "A moderator chose this name" in organiser.get(f"{rude}/edit").text

    moderator.post(TOURNAMENTS, {"action": "let_stand", "_selected_action": id_of(fine)})
    assert listed(moderator, TOURNAMENTS) == [("Cup", 0)]
    assert ok(player.get(fine))["name"] == "Fine"


def test_a_weekly_tournaments_new_name_holds_in_every_week(moderator, player):
    path = organise(player, name="Rude", access="open", weekly=True)
    pass_time(player, DAY), pass_time(player, 7 * DAY)
    second = ok(player.get(path))["sequel"]
    moderator.post(f"{TOURNAMENTS}{second}/change/", {"name": "Cup"})
    pass_time(player, 7 * DAY)
    assert listed(moderator, TOURNAMENTS) == [("Cup", 0)] * 4
    (coming,) = ok(player.get("/tournaments", mine=True, phase="upcoming"))["results"]
    refused = player.post(f"/tournaments/{coming['id']}/settings", name="Rude")
    assert error_of(refused) == (409, "name_fixed")


def test_cancelling_a_tournament_settles_its_reports(moderator, player, rival):
    ok(rival.post(f"{(path := organise(player))}/report"))
    moderator.post(
        TOURNAMENTS, {"action": "cancel", "_selected_action": id_of(path), "post": "yes"}
    )
    assert (ok(player.get(path))["called_off"], listed(moderator, TOURNAMENTS)) == ("cancelled", [])


@pytest.mark.parametrize("has_ended", [False, True])
def test_cancelling_a_week_stops_its_series(moderator, player, has_ended):
    path = organise(player, access="open", weekly=True)
    pass_time(player, DAY if has_ended else MINUTE)
    sequel = f"/tournaments/{ok(player.get(path))['sequel']}"
    cancelling = {"action": "cancel", "_selected_action": id_of(path), "post": "yes"}
    moderator.post(TOURNAMENTS, cancelling)
    called_off = [ok(player.get(week))["called_off"] for week in (path, sequel)]
    assert called_off == [None if has_ended else "cancelled", "cancelled"]
    pass_time(player, 8 * DAY)
    assert len(listed(moderator, TOURNAMENTS)) == 2
    assert "is over, so it stays" in moderator.post(TOURNAMENTS, cancelling, follow=True).text


def test_only_a_name_that_a_player_chose_can_be_reported(player, rival, client):
    hourly = f"/tournaments/{ok(player.get('/tournaments'))['results'][0]['id']}"
    for path in (hourly, challenge(player)):
        assert error_of(rival.post(f"{path}/report")) == (409, "not_reportable")
        assert "Report the name" not in client.get(path).text


def test_a_guest_and_their_account_make_one_report_of_a_tournament(player, rival, new_player):
    both, one = organise(owner := new_player()), organise(owner)
    for reporter, path in ((player, both), (player, one), (sign_up(rival), both)):
        ok(reporter.post(f"{path}/report"))
    sign_in(player, rival)
    assert sorted(rival.export()["reported_tournaments"]) == sorted(map(id_of, (both, one)))
