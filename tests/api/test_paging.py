import pytest
from django.test import RequestFactory

from accounts.models import User
from common.api.pagination import paginate
from common.refusals import RefusalError
from tests.support.accounts import signed_up

ORDER = ("-date_joined", "pk")


def page(address, order=ORDER):
    return paginate(RequestFactory().get(address), User.objects.all(), order, str)


def test_pages_neither_skip_nor_repeat_as_rows_arrive(new_player, clock):
    names = [new_player().username for _ in range(5)]
    found, address = [], "/players?limit=2"
    while address:
        results, address = page(address).values()
        found.append(results)
        clock.shift(1)
        new_player()
    assert found == [names[:2], names[2:4], names[4:]]


def test_a_cursor_fits_only_its_own_list(player, rival):
    address = page("/players?limit=1")["next"]
    for misuse in (
        lambda: page(address, ("username",)),
        lambda: page(address.replace("r=", "r=x")),
    ):
        with pytest.raises(RefusalError, match="not from this list"):
            misuse()


def test_a_leaderboard_is_sent_again_only_when_it_differs_for_the_caller(player, rival):
    def fetch(viewer, etag=""):
        return viewer.http.get("/api/v1/leaderboards/deal?deal=1", headers={"If-None-Match": etag})

    etag = fetch(rival)["ETag"]
    unchanged = fetch(rival, etag)
    assert (unchanged.status_code, unchanged.content, unchanged["ETag"]) == (304, b"", etag)

    player.win(player.start(deal=1))
    changed = fetch(rival, etag)
    assert changed.json()["results"][0]["username"] == player.username
    assert fetch(player, changed["ETag"]).json()["me"]["rank"] == 1


def test_a_replay_is_sent_again_only_if_it_has_changed(player, nobody):
    won = player.win(player.start("daily"))

    def fetch(viewer, etag=""):
        return viewer.http.get(f"/api/v1/games/{won['id']}/replay", headers={"If-None-Match": etag})

    etag = fetch(player)["ETag"]
    unchanged = fetch(player, etag)
    assert (unchanged.status_code, unchanged.content, unchanged["ETag"]) == (304, b"", etag)
    assert set(unchanged["Cache-Control"].split(", ")) == {"private", "no-cache"}
    assert fetch(nobody, etag).status_code == 403
    signed_up(player, "Ann")
    assert fetch(player, etag).json()["username"] == "Ann"
