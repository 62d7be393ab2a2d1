import html
import re

import pytest
from django.test import Client

from tests.frontend.crowd import daily, win, win_deal_one
from tests.frontend.pages import words

SITE = "http://testserver"


@pytest.fixture
def game(new_guest):
    return win_deal_one(new_guest(), 100.45)


def may_be_framed(response):
    policy = response["Content-Security-Policy"]
    return "X-Frame-Options" not in response and "frame-ancestors" not in policy


def oembed(link, **query):
    return Client().get("/oembed", {"url": link, **query})


def previewed(page):
    found = re.findall(r'<meta property="og:([\w:]+)" content="(.*?)">', page.text)
    return {name: html.unescape(value) for name, value in found}


def test_only_the_embed_may_be_framed(client, game):
    embed = client.get(f"/embed/games/{game.pk}")
    assert (embed.status_code, may_be_framed(embed)) == (200, True)
    assert "default-src 'self'" in embed["Content-Security-Policy"]
    assert "<form" not in embed.text
    for path in (f"/games/{game.pk}/replay", "/watch", "/embed/nothing"):
        assert not may_be_framed(client.get(path)), path
    assert client.post(f"/embed/games/{game.pk}").status_code == 405


def test_an_embed_is_the_same_whatever_the_cookies_and_sets_none(client, guest, game):
    client.cookies["csrftoken"] = "unreadable"
    own, anyones = (each.get(f"/embed/games/{game.pk}") for each in (client, Client()))
    assert own.content == anyones.content
    assert not own.cookies
    assert "Cookie" not in own.get("Vary", "")


def test_a_guarded_game_is_refused_in_the_frame_even_to_its_winner(client, guest):
    game = win(daily(guest), 100)
    embed = client.get(f"/embed/games/{game.pk}")
    assert (embed.status_code, may_be_framed(embed)) == (403, True)
    assert "daily deal" in words(embed)
    assert "columns" not in embed.text
    page = client.get(f"/games/{game.pk}/replay")
    assert (page.status_code, previewed(page), "iframe" in page.text) == (200, {}, False)
    assert client.get("/oembed", {"url": f"{SITE}/games/{game.pk}/replay"}).status_code == 401


def test_a_link_to_a_replay_unfolds_into_its_board(client, game):
    preview = previewed(client.get(f"/games/{game.pk}/replay"))
    assert preview["title"] == f"{game.player.username} · Medium, deal 1"
    assert preview["description"] == "Won in 1:40.4 and 104 moves."
    assert Client().get(preview["image"])["Content-Type"] == "image/png"


def test_a_replay_leads_to_oembed_which_gives_the_pages_own_snippet(client, game, new_guest):
    query = f"?against={win_deal_one(new_guest(), 90).pk}"
    page = client.get(f"/games/{game.pk}/replay{query}").text
    found = re.search(r'json\+oembed" href="(.*?)"', page)[1]
    answer = Client().get(html.unescape(found)).json()
    snippet = re.search(r"<textarea.*?>(.*?)</textarea>", page)[1]
    assert "<" not in snippet
    assert answer["html"] == html.unescape(snippet)
    assert (answer["version"], answer["type"], answer["width"]) == ("1.0", "rich", 640)
    source = re.search(r'src="(.*?)"', answer["html"])[1]
    assert source == f"{SITE}/embed/games/{game.pk}{query}"
    assert len(Client().get(source).context["replays"]) == 2
    assert oembed(source).json() == answer


def test_oembed_keeps_to_the_size_that_is_asked_for(game):
    answer = oembed(f"{SITE}/games/{game.pk}/replay", maxwidth=400, maxheight=9000).json()
    assert (answer["width"], answer["height"]) == (400, 560)
    assert 'width="400"' in answer["html"]
    assert "thumbnail_url" not in answer


@pytest.mark.parametrize(
    ("link", "query", "status"),
    [
        ("http://example.com/games/{id}/replay", {}, 404),
        ("http://[/", {}, 404),
        (f"{SITE}/games/nosuchgame/replay", {}, 404),
        (f"{SITE}/account", {}, 404),
        (f"{SITE}/api/v1/me", {}, 404),
        (f"{SITE}/games/{{id}}/replay", {"format": "xml"}, 501),
        (f"{SITE}/games/{{id}}/replay", {"maxwidth": "wide"}, 400),
        ("", {}, 400),
    ],
)
def test_oembed_refuses_clearly(new_guest, link, query, status):
    game = win_deal_one(new_guest(), 100) if "{id}" in link else None
    answer = oembed(link.format(id=game and game.pk), **query)
    assert (answer.status_code, set(answer.json())) == (status, {"error"})


def test_a_name_made_of_markup_stays_text(client, game):
    game.player.username = '"><img id=x>'
    game.player.save()
    link = f"{SITE}/games/{game.pk}/replay"
    pages = [client.get(link).text, client.get(f"/embed/games/{game.pk}").text]
    assert not any("<img id=x>" in text for text in [*pages, oembed(link).json()["html"]])


def test_a_leaderboard_is_embedded_as_a_stranger_sees_it(client, guest):
    game = win(daily(guest), 100)
    page = client.get("/leaderboards?board=daily&difficulty=easy")
    answer = (
        Client().get(html.unescape(re.search(r'json\+oembed" href="(.*?)"', page.text)[1])).json()
    )
    assert answer["html"] in html.unescape(page.text)
    embed = client.get(html.unescape(re.search(r'src="(.*?)"', answer["html"])[1]))
    assert (may_be_framed(embed), may_be_framed(page), bool(embed.cookies)) == (True, False, False)
    assert guest.username in words(embed)
    assert str(game.deal.number) in page.text
    assert str(game.deal.number) not in embed.text
    assert "<form" not in embed.text
    assert client.get("/embed/leaderboards?order=luck").status_code == 400
