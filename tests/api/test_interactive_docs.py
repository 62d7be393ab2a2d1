"""Each operation succeeds with what the interactive docs offer to send."""

import pytest
from django.db import transaction

from accounts.emails import confirmation_code
from accounts.models import User
from accounts.resets import reset_link
from common.api.document import openapi_document
from tests.puzzles.puzzling import mistake_of
from tests.races.racing import ok, open_room, race_in
from tests.social.clubbing import found, slug_of
from tests.tournaments.contests import add_season, challenge, found_club, lose_next, organise

SHAPES = openapi_document()["components"]["schemas"]
# It is for the site's own pages, so the docs leave it out.
NEEDS_COOKIES = "ensure_session"


def example_of(operation):
    if "requestBody" not in operation:
        return {}
    shape = operation["requestBody"]["content"]["application/json"]["schema"]["$ref"]
    return SHAPES[shape.rpartition("/")[2]]["examples"][0]


def query_of(operation, typed):
    """The defaults are filled in, and the reader types whatever else is required."""
    return {
        each["name"]: typed[each["name"]] if each.get("required") else each["schema"]["default"]
        for each in operation.get("parameters", ())
        if each["in"] == "query" and (each.get("required") or "default" in each["schema"])
    }


def social_values(player, member, outsider):
    own, joined, offered = found(player, member), found(member, player), found(member)
    ok(member.post(f"{offered}/invite", username=player.username))
    in_own = {"slug": slug_of(own), "username": member.username}
    clubs = [path for path in openapi_document()["paths"] if path.startswith("/clubs/")]
    ties = ("follow", "unfollow", "block", "unblock")
    return {
        **dict.fromkeys(clubs, in_own),
        **{f"/players/{{name}}/{tie}": {"name": member.username} for tie in ties},
        "/clubs/{slug}/invite": in_own | {"username": outsider.username},
        "/rooms/{code}/invite": {"username": outsider.username},
        "/clubs/{slug}/leave": {"slug": slug_of(joined)},
        "/clubs/{slug}/decline": {"slug": slug_of(offered)},
    }


def contest_values(player, rival, outsider):
    def named(path):
        return {"tournament_id": path.rpartition("/")[2], "username": rival.username}

    club, coming = found_club(player), organise(player, starts_at="2027-03-10T12:00:00Z")
    running, played = organise(player), challenge(player, rival)
    for entrant in (player, rival):
        ok(entrant.post(f"{coming}/join"))
        lose_next(entrant, played)
    ok(player.post(f"{running}/join"))
    season = {"slug": club["slug"], "season_id": add_season(player, club).rpartition("/")[2]}
    paths = openapi_document()["paths"]
    return {
        **{path: named(coming) for path in paths if path.startswith("/tournaments/")},
        **{path: season for path in paths if "/seasons" in path},
        "/tournaments/{tournament_id}/next": named(running),
        "/challenges": {"username": outsider.username},
        "/challenges/{tournament_id}/decline": named(challenge(outsider, player)),
        "/challenges/{tournament_id}/withdraw": named(challenge(player, rival)),
        "/challenges/{tournament_id}/rematch": named(played),
        "/players/{name}/head-to-head": {"name": rival.username},
    }


def puzzle_values(player):
    puzzle, mistake = {"puzzle_id": ok(player.get("/puzzles/daily"))["id"]}, mistake_of(player)
    return {
        **{f"/puzzles/{{puzzle_id}}{end}": puzzle for end in ("", "/moves", "/attempts")},
        **{f"/games/{{game_id}}/mistakes{end}": mistake for end in ("", "/{seq}/tries")},
    }


@pytest.fixture
def typed(player, rival, new_player, settings):
    """What only the reader can supply, by operation: the ids of their own things."""
    settings.EMAIL_URL, settings.PUBLIC_URL = "memorymail://", "http://testserver"
    player.adopt(ok(player.post("/auth/signup", **SHAPES["CredentialsRequest"]["examples"][0])))
    won, partner = rival.win(rival.start(deal=1)), new_player()
    player.post(f"/games/{won['id']}/review")
    anywhere = {
        "game_id": player.start(**SHAPES["NewGameRequest"]["examples"][0])["id"],
        "race_id": player.start("daily")["race"],
        "token_id": ok(player.post("/tokens", name="Mine"))["id"],
        "solve_id": player.post("/solves", deal=1).json()["id"],
        "name": player.username,
        "slug": "double",
        "lesson": "cells",
        "search": "a",
        "number": 1,
        "deal": 1,
    }
    racing = open_room(player, partner)
    partner.win(race_in(racing, player, partner)[1], seconds=15)
    over = race_in(ended := open_room(player, quitter := new_player()), player, quitter)
    for racer, game in zip((player, quitter), over, strict=True):
        racer.act(game, "t1-c1", "resign")
    ok(player.get(ended))
    room = open_room(player, rival)
    ok(rival.post(f"{room}/ready"))
    ok(player.post("/account/email", **(address := SHAPES["EmailRequest"]["examples"][0])))
    account = User.objects.get(username=player.username)
    code = reset_link(account).rpartition("/")[2]
    special = {
        "/auth/signup": {"username": "StillFree"},
        "/auth/reset": {"code": code},
        "/account/email/confirm": {"code": confirmation_code(account, address["email"])},
        "/games/{game_id}/report": {"game_id": won["id"]},
        "/games/{game_id}/review": {"game_id": won["id"]},
        "/games/{game_id}/result": {"game_id": player.win(player.start(deal=1))["id"]},
        "/races/{race_id}/replays": {"race_id": over[0]["race"]},
        "/rooms/{code}/end": {"code": racing.removeprefix("/rooms/")},
        "/rooms/{code}/remove": {"username": rival.username},
        "/rooms/{code}/host": {"username": rival.username},
    }
    special |= social_values(player, rival, partner)
    special |= contest_values(player, rival, new_player())
    special |= puzzle_values(player)
    return lambda path: anywhere | {"code": room.removeprefix("/rooms/")} | special.get(path, {})


def test_every_example_succeeds(player, typed):
    faults = []
    for path, operations in openapi_document()["paths"].items():
        for method, operation in operations.items():
            if operation["operationId"] == NEEDS_COOKIES:
                continue
            own, body = typed(path), example_of(operation)
            body = body | {
                name: own[name] for name in body.keys() & own.keys() & {"username", "code"}
            }
            with transaction.atomic():
                if method == "get":
                    response = player.get(path.format(**own), **query_of(operation, own))
                else:
                    response = player.post(path.format(**own), **body)
                transaction.set_rollback(True)
            if response.status_code >= 300:
                faults.append(f"{method} {path} {body}: {response.json()['error']['message']}")
    assert not faults, "\n".join(faults)
