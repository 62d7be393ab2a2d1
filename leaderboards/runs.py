"""The one game that a row leads to. A tally's own figures may each come from another."""

from collections.abc import Sequence
from datetime import datetime
from typing import TypedDict

from accounts.models import User
from common.api.shapes import Moment
from game.engine.scoring import MAX_STARS
from game.play.deals.guarded_lists import ListGuard
from game.play.models import Game
from leaderboards.ranking import Row


class RunJson(TypedDict):
    """The row's `game`. It is `assisted` if it took an undo, a hint or a restart.

    While it is `guarded`, the caller cannot see its replay.
    """

    stars: int
    time_ms: int | None
    moves: int
    finished_at: Moment
    assisted: bool
    guarded: bool


def add_runs(rows: Sequence[Row], viewer: User | None, now: datetime) -> dict[str, Game]:
    """Gives each row that has a `game` its `run`. Returns those that are guarded, by id."""
    with_games = [row for row in rows if "game" in row]
    games = Game.objects.select_related("deal").in_bulk({row["game"] for row in with_games})
    guard = ListGuard(games.values(), viewer, now)
    closed = {pk for pk, game in games.items() if not guard.access_to(game).sees_cards}
    for row in with_games:
        game = games.get(row["game"])
        row["run"] = game and _run_json(game, game.pk in closed)
    return {game_id: games[game_id] for game_id in closed}


def _run_json(game: Game, guarded: bool) -> RunJson:
    return {
        "stars": game.stars or 0,
        "time_ms": game.ranked_time_ms,
        "moves": game.moves,
        "finished_at": game.active_at.isoformat(),
        "assisted": game.stars != MAX_STARS,
        "guarded": guarded,
    }
