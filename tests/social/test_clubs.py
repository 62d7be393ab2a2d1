from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.managing import delete_player, set_banned
from game.social import tasks
from game.social.models import Club, Invitation, Membership
from tests.frontend.pages import words
from tests.races.racing import ok, sign_in, sign_up
from tests.social.clubbing import browser_of, found, roles, slug_of, told, user
from tests.support.players import error_of
from tests.support.threads import at_once


def test_a_private_club_is_to_outsiders_as_one_that_never_was(player, rival, client):
    club = found(player, name="Hidden Hand", private=True)
    player.win(player.start("daily"))
    slug, stranger = slug_of(club), browser_of(rival)

    def answers(slug):
        reads = [f"/clubs/{slug}", f"/clubs/{slug}?invite=wrong", f"/clubs/{slug}/members"]
        reads += [f"/leaderboards/daily{end}?club={slug}" for end in ("", ".csv")]
        asked = [rival.http.get(f"/api/v1{path}") for path in reads]
        for action in ("join", "leave", "link", "settings", "close", "report", "decline"):
            asked.append(rival.post(f"/clubs/{slug}/{action}"))
        for action in ("invite", "remove", "role"):
            asked.append(rival.post(f"/clubs/{slug}/{action}", username="nobody", role="admin"))
        return [(each.status_code, each.content) for each in asked]

    assert answers(slug) == answers("neverwas22")
    assert {status for status, _ in answers(slug)} == {404}
    for path in (club, f"/leaderboards?club={slug}", f"/embed/leaderboards?club={slug}"):
        assert {each.get(path).status_code for each in (stranger, client)} == {404}
    for path in ("/clubs", "/clubs?search=hidden", f"/players/{player.username}"):
        assert "Hidden Hand" not in stranger.get(path).text
    for query in ({}, {"search": "hidden"}, {"member": player.username}):
        assert ok(rival.get("/clubs", **query))["results"] == []
        assert len(ok(player.get("/clubs", **query))["results"]) == 1


def test_an_invitation_shows_the_name_but_no_member_and_no_preview(player, client):
    club = found(player, name="Hidden Hand", private=True)
    page = client.get(club, {"invite": ok(player.get(club))["invite"]})
    head, _, body = page.text.partition("</head>")
    assert ("Hidden Hand" in head, "Hidden Hand" in body) == (False, True)
    assert player.username not in page.text


@pytest.mark.parametrize(("private", "refusal"), [(True, 404), (False, 403)])
def test_a_removed_member_cannot_return_by_the_old_link(player, rival, private, refusal):
    club = found(player, rival, private=private)
    old = ok(player.get(club))["invite"]
    ok(player.post(f"{club}/remove", username=rival.username))
    assert told(rival) == [
        f"You were removed from {'a private club' if private else 'Lunch League'}."
    ]
    assert Membership.objects.get(player=user(rival)).left_at

    assert {rival.post(f"{club}/join", invite=each).status_code for each in (old, "")} == {refusal}
    new = ok(player.post(f"{club}/link"))["invite"]
    assert {rival.post(f"{club}/join", invite=each).status_code for each in (old, "")} == {refusal}
    assert ok(rival.post(f"{club}/join", invite=new))["role"] == "member"


def test_a_removal_is_not_escaped_by_joining_as_a_guest_and_signing_in(player, rival, new_player):
    club = found(player, sign_up(rival), guest := new_player(), private=True)
    ok(player.post(f"{club}/remove", username=rival.username))
    sign_in(guest, rival)
    assert list(roles(player, club)) == [player.username]


@pytest.mark.parametrize("private", [False, True])
def test_a_replaced_link_lets_the_removed_back_only_by_way_of_it(
    player, rival, new_player, private
):
    club, guest = found(player, sign_up(rival), private=private), new_player()
    ok(player.post(f"{club}/remove", username=rival.username, replace_invite=True))
    ok(guest.post(f"{club}/join", invite=ok(player.get(club))["invite"] if private else ""))
    sign_in(guest, rival)
    assert (rival.username in roles(player, club)) == private


def test_a_removal_can_end_the_link_for_everyone(player, rival, new_player):
    club = found(player, rival, private=True)
    old = ok(player.get(club))["invite"]
    ok(player.post(f"{club}/remove", username=rival.username, replace_invite=True))
    assert new_player().post(f"{club}/join", invite=old).status_code == 404


def test_each_role_has_its_powers(player, new_player):
    admin, other_admin, member = (new_player() for _ in range(3))
    club = found(player, admin, other_admin, member)
    for each in (admin, other_admin):
        ok(player.post(f"{club}/role", username=each.username, role="admin"))
    assert [bool(ok(each.get(club))["invite"]) for each in (admin, member)] == [True, False]
    assert error_of(member.post(f"{club}/link")) == (403, "not_an_admin")
    assert error_of(admin.post(f"{club}/settings", name="Mine")) == (403, "not_the_owner")
    for each in (player, other_admin, admin):
        assert error_of(admin.post(f"{club}/remove", username=each.username)) == (403, "outranked")
    ok(admin.post(f"{club}/remove", username=member.username))

    assert error_of(player.post(f"{club}/leave")) == (409, "owner_must_hand_over")
    ok(player.post(f"{club}/role", username=admin.username, role="owner"))
    assert told(admin) == ["You are now the owner of Lunch League."]
    assert ok(player.get(club))["role"] == "admin"
    ok(player.post(f"{club}/leave"))
    assert roles(admin, club) == {admin.username: "owner", other_admin.username: "admin"}


def test_an_invitation_by_name_is_taken_declined_withdrawn_or_lapses(player, rival, clock):
    club = found(player, private=True)

    def invite():
        for _ in range(2):
            ok(player.post(f"{club}/invite", username=rival.username))
        assert told(rival) == [f"{player.username} invited you to join Lunch League."]
        assert ok(rival.get(club))["invited"]
        assert rival.get(f"{club}/members").status_code == 404

    def lapse():
        clock.shift(timedelta(days=30))
        tasks.purge_notices()

    for ending in (
        lambda: ok(rival.post(f"{club}/decline")),
        lambda: ok(player.post(f"{club}/remove", username=rival.username)),
        lapse,
    ):
        invite()
        ending()
        assert (told(rival), rival.post(f"{club}/join").status_code) == ([], 404)
    invite()
    assert ok(rival.post(f"{club}/join"))["role"] == "member"
    assert not Invitation.objects.exists()


def test_a_closed_club_is_gone_for_everyone(player, rival):
    club = found(player, rival)
    ok(player.post(f"{club}/close"))
    assert (told(player), told(rival)) == ([], ["The club Lunch League was closed."])
    assert (rival.post(f"{club}/join").status_code, ok(player.get("/clubs"))["results"]) == (
        404,
        [],
    )
    ok(player.post(f"{found(player)}/leave"))
    assert not Club.objects.filter(closed_at=None).exists()


@pytest.mark.parametrize("lose", [delete_player, lambda owner: set_banned(owner, True)])
def test_a_club_outlasts_its_owner(player, rival, new_player, lose):
    club = found(player, rival, admin := new_player())
    ok(player.post(f"{club}/role", username=admin.username, role="admin"))
    lose(user(player))
    assert roles(rival, club) == {rival.username: "member", admin.username: "owner"}


def test_a_guest_who_signs_in_keeps_their_clubs_and_the_higher_role(player, rival):
    sign_up(rival)
    both, own = found(player, rival), found(player, private=True)
    sign_in(player, rival)
    assert roles(rival, both) == roles(rival, own) == {rival.username: "owner"}


@pytest.mark.parametrize("name", ["", " ", "\u200d", "x" * 41, "a\u202eb", "a\x00", None, []])
def test_a_bad_name_is_refused(player, name):
    assert error_of(player.post("/clubs", name=name)) == (400, "invalid")


def test_a_name_stays_text(player, rival):
    club = found(player, name="<b>=1+1")
    ok(player.post(f"{club}/invite", username=rival.username))
    boards = f"/leaderboards?club={slug_of(club)}"
    for viewer, path in (
        *((player, path) for path in (club, "/clubs", boards, f"/players/{player.username}")),
        (rival, f"/embed{boards}"),
        (rival, "/inbox"),
    ):
        page = browser_of(viewer).get(path).text
        assert ("&lt;b&gt;=1+1" in page, "<b>=1+1" in page) == (True, False), path


def test_the_limits_hold_even_in_a_rush(player, new_player, monkeypatch):
    monkeypatch.setattr("game.social.clubs.joining.MOST_MEMBERS", 2)
    monkeypatch.setattr("game.social.clubs.joining.MOST_JOINED", 2)
    monkeypatch.setattr("game.social.clubs.running.MOST_OWNED", 1)
    club, comers = found(player), [new_player() for _ in range(3)]
    statuses = at_once(
        *(lambda each=each: each.post(f"{club}/join").status_code for each in comers)
    )
    assert sorted(statuses) == [200, 409, 409]
    assert error_of(player.post("/clubs", name="Second")) == (409, "too_many_clubs")
    found(comers[0], player)
    assert error_of(player.post(f"{found(comers[1])}/join")) == (409, "too_many_clubs")


def test_a_repeated_request_founds_one_club(player):
    made = [player.post("/clubs", {"Idempotency-Key": "k"}, name="Once") for _ in range(2)]
    assert ([each.status_code for each in made], Club.objects.count()) == ([201, 200], 1)


def test_the_list_pages_from_the_largest(player, rival):
    found(player, name="Small"), found(player, rival, name="Large"), found(rival, name="Small")
    page, sizes = ok(player.get("/clubs", limit=1)), []
    while sizes.extend(club["members"] for club in page["results"]) or page["next"]:
        page = ok(player.http.get(page["next"]))
    assert sizes == [2, 1, 1]


def test_pages_show_each_member_for_no_more_queries(player, new_player):
    club, browser, counts = found(player), browser_of(player), []
    player.win(player.start("daily"))
    for _ in range(2):
        member = new_player()
        ok(member.post(f"{club}/join"))
        ok(member.post(f"/players/{player.username}/follow"))
        ok(player.post(f"/players/{member.username}/follow"))
        found(member, player)
        member.win(member.start("daily"))
        browser.get("/inbox")
        with CaptureQueriesContext(connection) as made:
            pages = [browser.get(path) for path in (club, "/friends", "/inbox", "/clubs")]
        counts.append(len(made))
        assert [words(page).count(member.username) for page in pages] == [2, 3, 1, 0]
    assert counts[0] == counts[1]
