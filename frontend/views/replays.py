"""One run, two side by side, and a race's leaders together."""

from datetime import datetime
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.defaultfilters import pluralize
from django.urls import reverse
from django.views.decorators.http import require_safe
from rest_framework import serializers

from accounts.sessions import player_of
from common import server_time
from common.api.addresses import site_address
from common.api.inputs import Input
from common.refusals import NotFoundError, RefusalError
from frontend.embedding import Embed, embedded
from frontend.lookups import rivals_of
from frontend.rule_sets import label_of
from frontend.templatetags.figures import tenths
from frontend.views.review import review_context, solution_replay
from game.moderation.watching import daily_in_the_way
from game.play.api.presentation import replay_json
from game.play.deals.guard import guard_on_game, is_outsider
from game.play.log.ledger import Ledger
from game.play.log.playing import current_ledger
from game.play.models import PUBLIC_ID_LENGTH, Deal, Status
from game.play.refusals import GuardedError
from game.races.core.audience import race_for
from game.races.core.replays import race_replays_json
from game.races.ghosts.runs import is_raceable
from game.races.ghosts.tracks import paced
from game.races.models import Phase
from game.reviews.pictures.encoding import STILL_SIZE
from game.reviews.picturing import refusal_to_share

# In place of a game's id, all of which are longer.
PACER = "pacer"


class ReplayQuery(Input):
    against = serializers.SlugField(default=None, max_length=PUBLIC_ID_LENGTH)


def replay(request: HttpRequest, game_id: str) -> HttpResponse:
    viewer, now = player_of(request), server_time.now()
    against = ReplayQuery.read(request.GET)["against"]
    ledgers = _ledgers(game_id, against, now)
    replays: list[Any] = []
    for ledger in ledgers:
        try:
            replays.append(replay_json(ledger, viewer, now))
        except GuardedError as refusal:
            may_trade = daily_in_the_way(ledger.game, viewer, now) is not None
            withheld = {"game": ledger.game, "refusal": refusal, "may_trade": may_trade}
            withheld["is_outsider"] = is_outsider(ledger.game, viewer)
            return render(request, "replay/guarded.html", withheld, status=refusal.status)

    game = ledgers[0].game
    guard_reason = guard_on_game(ledgers[0], viewer, now)
    if guard_reason and against == PACER:
        raise GuardedError(guard_reason)
    replays = _side_by_side(ledgers, replays, against)
    is_public = not any(refusal_to_share(ledger, None, now) for ledger in ledgers)
    context = {
        "game": game,
        "replays": replays,
        "replay": replays[0],
        "against": against,
        "raceable": is_raceable(game),
        "rivals": [] if guard_reason else rivals_of(game, viewer),
        "has_pictures": not against
        and (is_public or not refusal_to_share(ledgers[0], viewer, now)),
        "preview": _preview(request, ledgers[0], replays) if is_public else None,
        **({} if against else review_context(ledgers[0], guard_reason is not None)),
    }
    return render(request, "replay/page.html", context)


@embedded(width=640, height=560)
def embedded_replay(request: HttpRequest, game_id: str) -> Embed:
    now, against = server_time.now(), ReplayQuery.read(request.GET)["against"]
    ledgers = _ledgers(game_id, against, now)
    for ledger in ledgers:
        if refusal := refusal_to_share(ledger, None, now):
            raise refusal
    replays = _side_by_side(ledgers, [replay_json(each, None, now) for each in ledgers], against)
    preview, name = _preview(request, ledgers[0], replays), ledgers[0].game.player.username
    oembed = {
        "author_name": name,
        "author_url": site_address(request) + reverse("profile", args=[name]),
        "thumbnail_url": preview["picture"],
        "thumbnail_width": STILL_SIZE.width,
        "thumbnail_height": STILL_SIZE.height,
    }
    return Embed(preview["title"], "embed/replay.html", {"replays": replays}, oembed)


@require_safe
def race_replay(request: HttpRequest, race_id: str) -> HttpResponse:
    viewer, now = player_of(request), server_time.now()
    race = race_for(viewer, race_id, now)
    if race.phase(now) != Phase.FINISHED:
        return redirect(race)
    runs = race_replays_json(race, viewer, now)["runs"]
    if not runs:
        raise RefusalError("no_runs", "Nobody made a move in this race.", status=404)
    replays = [
        {
            **run["replay"],
            "rank": run["rank"],
            "username": run["nickname"] or run["replay"]["username"],
        }
        for run in runs
    ]
    return render(request, "replay/race.html", {"race": race, "replays": replays})


def _ledgers(game_id: str, against: str | None, now: datetime) -> list[Ledger]:
    ids = [game_id] if not against or against == PACER else [game_id, against]
    return [current_ledger(each, now) for each in ids]


def _side_by_side(ledgers: list[Ledger], replays: list[Any], against: str | None) -> list[Any]:
    deal = ledgers[0].game.deal
    if ledgers[-1].game.deal_id != deal.pk:
        raise RefusalError("other_deal", "Only two runs of the same deal can be compared.")
    return [*replays, _pacer_replay(deal)] if against == PACER else replays


def _pacer_replay(deal: Deal) -> dict[str, Any]:
    if not deal.solution:
        raise NotFoundError("solution")
    actions = [{"action": entry.action, "at_ms": entry.at_ms} for entry in paced(deal.solution)]
    return solution_replay(deal) | {"username": "Pacer", "actions": actions}


def _preview(request: HttpRequest, ledger: Ledger, replays: list[Any]) -> dict[str, Any]:
    """What a link to the page unfolds into."""
    game, moves, site = ledger.game, ledger.state.moves, site_address(request)
    names = " against ".join(replay["username"] for replay in replays)
    deal = f", deal {game.deal.number}" if game.deal.number else ""
    cost = f"{moves} move{pluralize(moves)}"
    if game.time_ms is not None:
        cost = f"{tenths(game.time_ms)} and {cost}"
    return {
        "title": f"{names} · {label_of(game.deal.rules)}{deal}",
        "description": f"Won in {cost}." if game.status == Status.WON else f"A replay of {cost}.",
        "link": site + request.get_full_path(),
        "picture": site + reverse("picture", args=[game.pk]),
        "size": STILL_SIZE,
    }
