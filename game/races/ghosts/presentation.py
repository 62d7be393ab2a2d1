"""A game's ghosts as the API shows them. Failing any, a pacer."""

from datetime import datetime
from typing import Literal, TypedDict

from accounts.models import User
from game.play.deals.guard import guard_on_game
from game.play.log.ledger import Ledger
from game.play.models import Deal, Game, Status
from game.play.terms import GhostSource
from game.races.ghosts.runs import earlier_runs, is_raceable, rivals_beside
from game.races.ghosts.tracks import Track, track_of_pacer, track_of_run


class GhostJson(TypedDict):
    """`best` is the player's own. `game` is null for the pacer, and until the game is over."""

    kind: Literal["run", "best", "pacer"]
    player: str | None
    username: str | None
    game: str | None
    time_ms: int
    stars: int | None
    track: Track


class GhostsJson(TypedDict):
    """`raceable` says whether the game is itself a run that others can race."""

    cards: int
    raceable: bool
    ghosts: list[GhostJson]


def ghosts_json(ledger: Ledger, viewer: User | None, now: datetime) -> GhostsJson:
    game = ledger.game
    runs, wants_pacer = rivals_beside(game)
    if game.terms.ghosts is GhostSource.OWN_BEST:
        runs += earlier_runs(game).filter(player=game.player_id).order_by("time_ms")[:1]

    linked = not ledger.is_open and guard_on_game(ledger, viewer, now) is None
    ghosts = [_run_json(run, game, linked) for run in dict.fromkeys(runs)]
    if wants_pacer and game.deal.solution:
        ghosts.append(_pacer_json(game.deal))
    return {
        "cards": game.deal.rules.pack_size,
        "raceable": ledger.status == Status.WON and is_raceable(game),
        "ghosts": sorted(ghosts, key=lambda ghost: ghost["time_ms"]),
    }


def _run_json(run: Game, beside: Game, linked: bool) -> GhostJson:
    return {
        "kind": "best" if run.player_id == beside.player_id else "run",
        "player": run.player.public_id,
        "username": run.player.username,
        "game": run.pk if linked else None,
        "time_ms": run.time_ms or 0,
        "stars": run.stars,
        "track": track_of_run(run, run.seen_before_ms),
    }


def _pacer_json(deal: Deal) -> GhostJson:
    track = track_of_pacer(deal.board, deal.rules, deal.solution)
    return {
        "kind": "pacer",
        "player": None,
        "username": None,
        "game": None,
        "time_ms": track[-1][0],
        "stars": None,
        "track": track,
    }
