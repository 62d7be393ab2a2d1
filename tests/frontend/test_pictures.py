from datetime import timedelta
from io import BytesIO

import pytest
from django.test import Client
from PIL import Image

from accounts.managing import set_banned
from common.api.counters import counters
from game.play.models import Game
from game.reviews import work
from game.reviews.models import Animation
from tests.frontend.crowd import daily, play, practice, solo, win, win_deal_one


def still(client, game, **query):
    return client.get(f"/games/{game.pk}/picture.png", query)


def gif(client, game):
    return client.get(f"/games/{game.pk}/replay.gif")


def lost(player):
    return play(practice(player), ["t1-c1", "t2-c2", "resign"], 10)


def test_any_position_has_a_picture(client, new_guest):
    game = lost(new_guest())
    pictures = [still(client, game, seq=seq) for seq in range(3)]
    assert len({picture.content for picture in pictures}) == 3
    assert still(client, game).content == pictures[0].content
    assert Image.open(BytesIO(pictures[1].content)).size == (1200, 630)
    assert "private" in pictures[0]["Cache-Control"]
    assert [still(client, game, seq=seq).status_code for seq in (4, -1, "x")] == [404, 400, 400]


def test_a_worker_makes_a_gif_once(client, new_guest, worker):
    game = lost(new_guest())
    waiting = [gif(client, game), gif(client, game)]
    assert [(each.status_code, each["Retry-After"]) for each in waiting] == [(202, "1")] * 2
    assert "no-store" in waiting[0]["Cache-Control"]
    assert worker.queued.count((work.ANIMATE_GAME, (game.pk,))) == 1
    worker.run(work.ANIMATE_GAME)
    made = gif(client, game)
    assert (made.status_code, made["Content-Type"]) == (200, "image/gif")
    assert Image.open(BytesIO(made.content)).n_frames == 3
    assert (work.ANIMATE_GAME, (game.pk,)) not in worker.queued


def test_a_gif_whose_task_was_lost_is_queued_again(client, new_guest, worker, clock):
    game = lost(new_guest())
    gif(client, game)
    worker.queued.clear()
    clock.shift(2 * work.SILENCE)
    worker.call("analysis.sweep_reviews")
    worker.run(work.ANIMATE_GAME)
    assert gif(client, game).status_code == 200


def test_only_the_latest_gifs_are_kept(client, guest, worker, clock, monkeypatch):
    monkeypatch.setattr("game.reviews.picturing.MOST_GIFS_KEPT", 2)
    games = [lost(guest) for _ in range(3)]
    for game in games:
        clock.shift(1)
        gif(client, game)
        worker.run(work.ANIMATE_GAME)
    assert {each.game for each in Animation.objects.all()} == set(games[1:])
    assert gif(client, games[0]).status_code == 202


def test_an_open_game_has_pictures_but_no_gif(client, guest):
    game = practice(guest)
    assert (still(client, game).status_code, gif(client, game).status_code) == (200, 409)


def test_only_what_is_new_spends_a_limit(client, guest, settings):
    settings.LIMITS_ON, settings.LIMIT_RATES = True, {"PICTURES": "2/h", "GIFS": "1/h"}
    counters.cache_clear()
    first, second = lost(guest), lost(guest)
    assert [still(client, first, seq=n).status_code for n in (0, 1, 1, 2)] == [200, 200, 200, 429]
    assert [gif(client, game).status_code for game in (first, first, second)] == [202, 202, 429]


def test_a_kept_picture_is_still_guarded(client, guest, worker, clock):
    game = win(daily(guest), 100)
    gif(client, game)
    worker.run(work.ANIMATE_GAME)
    assert [ask(client, game).status_code for ask in (still, gif)] == [200, 200]
    assert [ask(Client(), game).status_code for ask in (still, gif)] == [403, 403]
    clock.shift(timedelta(hours=13))
    assert [ask(Client(), game).status_code for ask in (still, gif)] == [200, 200]


def test_a_ranked_game_has_no_picture_until_it_ends(client, guest):
    assert still(client, solo(guest)).status_code == 403


@pytest.mark.parametrize("fault", ["flagged", "banned"])
def test_a_win_that_does_not_count_is_not_passed_on(client, new_guest, fault):
    game = win_deal_one(new_guest(), 100)
    assert still(client, game).status_code == 200
    if fault == "banned":
        set_banned(game.player, True)
    else:
        Game.objects.filter(pk=game.pk).update(flag_reason="Too fast.")
    assert [ask(client, game).status_code for ask in (still, gif)] == [403, 403]
    assert client.get(f"/embed/games/{game.pk}").status_code == 403
    assert "og:image" not in client.get(f"/games/{game.pk}/replay").text
