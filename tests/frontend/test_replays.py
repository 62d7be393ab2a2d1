from datetime import timedelta

import pytest

from tests.frontend.crowd import daily, play, practice, win, win_deal_one
from tests.frontend.pages import links, words


def replay(client, game, **query):
    return client.get(f"/games/{game.pk}/replay", query)


def test_a_daily_is_explained_and_withheld_until_it_closes(client, new_guest, clock):
    game = win(daily(new_guest()), 100)
    page = replay(client, game)
    assert page.status_code == 403
    assert "from 01:00 UTC on 10 March" in words(page)
    assert "columns" not in page.text
    clock.shift(timedelta(hours=13))
    assert replay(client, game).context["replays"][0]["deal"] == game.deal.number


def test_losing_a_daily_shows_your_own_run_and_no_other(client, guest, new_guest):
    winner = win(daily(new_guest()), 100)
    own = play(daily(guest), ["t1-c1", "resign"], 10)
    page = replay(client, own)
    assert page.status_code == 200
    assert str(own.deal.number) not in page.text
    assert winner.pk not in page.text
    assert replay(client, own, against=winner.pk).status_code == 403


def test_other_runs_of_the_deal_are_offered(client, guest, new_guest):
    watched, other = win_deal_one(new_guest(), 100), win_deal_one(new_guest(), 90)
    own = play(practice(guest), ["t1-c1", "resign"], 10)
    offered = links(replay(client, watched))
    assert offered["Your run 1 move"] == f"?against={own.pk}"
    assert offered[f"{other.player.username} 1:30.0 · 104 moves"] == f"?against={other.pk}"
    pair = replay(client, watched, against=own.pk).context["replays"]
    assert [each["id"] for each in pair] == [watched.pk, own.pk]


def test_only_runs_of_one_deal_are_compared(client, guest):
    page = replay(client, practice(guest, 1), against=practice(guest, 2).pk)
    assert page.status_code == 400
    assert "same deal" in words(page)


@pytest.mark.parametrize(("against", "status"), [("nosuchgame", 404), ("a\0", 400), ("", 200)])
def test_a_bad_rival_gets_a_clear_page(client, guest, against, status):
    assert replay(client, practice(guest), against=against).status_code == status
