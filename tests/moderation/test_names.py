import pytest
from django.contrib.auth.models import Group

from accounts.models import User
from game.moderation.models import ClubReport
from tests.races.racing import ok, sign_in, sign_up
from tests.social.clubbing import found, slug_of, told
from tests.support.players import error_of

NAMES = "/admin/moderation/clubname/"


@pytest.fixture
def moderator(client, worker, permissions):
    user = User.objects.create(username="Mod", is_staff=True)
    user.groups.add(Group.objects.get(name="Moderators"))
    client.force_login(user)
    return client


def listed(moderator):
    return [
        (club.name, club.report_count) for club in moderator.get(NAMES).context["cl"].result_list
    ]


def test_a_moderator_renames_closes_or_lets_stand(moderator, player, rival):
    rude, worse, fine = (
        found(player, rival, name=name, private=True) for name in ("Rude", "Worse", "Fine")
    )
    assert listed(moderator) == []
    for club in (rude, worse, fine):
        assert [rival.post(f"{club}/report").status_code for _ in range(2)] == [201, 200]
    assert sorted(listed(moderator)) == [("Fine", 1), ("Rude", 1), ("Worse", 1)]

    change = f"{NAMES}{slug_of(rude)}/change/"
    assert "cannot be shown" in moderator.post(change, {"name": "a\u202eb"}).text
    assert moderator.post(change, {"name": "Card Club"}).status_code == 302
    assert told(player) == ["A moderator renamed your club to Card Club."]
    assert error_of(player.post(f"{rude}/settings", name="Rude")) == (409, "name_fixed")
    ok(player.post(f"{rude}/settings", name="Card Club", private=True))

    closing = {"action": "close", "_selected_action": slug_of(worse)}
    assert "for good?" in moderator.post(NAMES, closing).text
    ok(player.get(worse))
    moderator.post(NAMES, closing | {"post": "yes"})
    assert player.get(worse).status_code == 404

    moderator.post(NAMES, {"action": "let_stand", "_selected_action": slug_of(fine)})
    assert (ok(player.get(fine))["name"], listed(moderator)) == ("Fine", [])
    assert not ClubReport.objects.exists()


def test_a_guest_and_their_account_make_one_report(player, rival, new_player):
    both, one = found(owner := new_player()), found(owner)
    for reporter, club in ((player, both), (player, one), (sign_up(rival), both)):
        ok(reporter.post(f"{club}/report"))
    sign_in(player, rival)
    assert sorted(rival.export()["reported_clubs"]) == sorted(map(slug_of, (both, one)))
