"""What a finished game means for its player: a new best, their average, and their rank."""

from collections.abc import Iterator
from datetime import datetime
from typing import Any, TypedDict, cast

from django.db.models import Min, QuerySet

from game.engine.variants import query_of
from game.play.models import Game, Origin
from game.play.terms import ON_GLOBAL_BOARDS, Counts
from leaderboards.averages import series_up_to
from leaderboards.averaging import average_of, go_of, need_after
from leaderboards.board_names import Period, deal_board_name, global_board_name, league_board_name
from leaderboards.boards import average_figures
from leaderboards.catching_up import catch_up
from leaderboards.models import NO_TIME, Result, StaleAverage, Tally
from leaderboards.queries import QUERIES
from leaderboards.shapes import AverageJson


class NewBestJson(TypedDict):
    """`before` is the best that it beat, or null if there was none."""

    value: int
    before: int | None


class NewBestsJson(TypedDict):
    """Each is null unless this game set it. In practice, they are the bests on its deal."""

    time_ms: NewBestJson | None
    moves: NewBestJson | None
    average_ms: NewBestJson | None


class FormJson(TypedDict):
    """The player's solo games up to this one. Null is a deal that was not a clean win.

    It takes `wins_needed` more clean wins to have an average. The next deal makes a new best if it
    is won cleanly `under_ms`, or whatever happens if that `is_certain`.
    """

    times_ms: list[int | None]
    average: AverageJson | None
    best_ms: int | None
    wins_needed: int
    under_ms: int | None
    is_certain: bool


class PlaceJson(TypedDict):
    """`query` leads to that `board`. `rank` is null if the player is not on it."""

    board: str
    query: dict[str, str]
    rank: int | None
    total: int


class GameResultJson(TypedDict):
    new_bests: NewBestsJson
    form: FormJson | None
    place: PlaceJson | None


def result_json(game: Game, now: datetime) -> GameResultJson:
    result = Result.objects.filter(game=game).first()
    if result:
        result.game = game
    form, average_ms = None, None
    if game.terms.averaged:
        # A loss may have just made an average, which the rank must count.
        catch_up(StaleAverage.objects.filter(game=game))
        form, average_ms = _form(game)
    return {
        "new_bests": {
            "time_ms": _new_best(result, "time_ms"),
            "moves": _new_best(result, "moves"),
            "average_ms": average_ms,
        },
        "form": form,
        "place": _place(game, now),
    }


def earlier_wins(game: Game) -> QuerySet[Result]:
    """Those that the game is measured against."""
    wins = Result.objects.filter(
        player=game.player_id, rules_key=game.deal.rules_key, second_hand=False
    ).exclude(game=game)
    if game.terms.on_global_boards:
        return wins.filter(terms_key__in=ON_GLOBAL_BOARDS)
    return wins.filter(game__deal=game.deal_id)


def _new_best(result: Result | None, figure: str) -> NewBestJson | None:
    if result is None or result.second_hand or (value := getattr(result, figure)) == NO_TIME:
        return None
    # Most wins are no best, which the tally shows without reading a history.
    beaten = {f"{figure}__lt": value, f"{figure.removesuffix('_ms')}_at__lte": result.finished_at}
    if tally_of_bests(result.game).filter(**beaten).exists():
        return None
    earlier = earlier_wins(result.game).filter(finished_at__lte=result.finished_at)
    before = earlier.aggregate(best=Min(figure))["best"]
    return _beating(value, None if before == NO_TIME else before)


def tally_of_bests(game: Game) -> QuerySet[Tally]:
    """The one row, if any, that sums up those wins and all since."""
    rules_key = game.deal.rules_key
    name = global_board_name(rules_key, Period.ALL, game.day, mode=None, stars=None)
    if not game.terms.on_global_boards:
        name = deal_board_name(rules_key, game.deal.number or 0)
    return game.player.tallies.filter(board=league_board_name(name, game.player.is_bot))


def _beating(value: int, before: int | None) -> NewBestJson | None:
    return {"value": value, "before": before} if before is None or value < before else None


def _form(game: Game) -> tuple[FormJson, NewBestJson | None]:
    series = series_up_to(game)
    goes, average = list(map(go_of, series)), average_of(series)
    earlier = game.player.averages.filter(
        rules_key=game.deal.rules_key, finished_at__lte=game.active_at
    ).exclude(last_game=game)
    before_ms = earlier.aggregate(best=Min("time_ms"))["best"]
    new_best = _beating(average.time_ms, before_ms) if average else None
    best_ms = new_best["value"] if new_best else before_ms
    need = need_after(goes, best_ms)
    form: FormJson = {
        "times_ms": [go.time_ms for go in goes],
        "average": cast(AverageJson, average_figures(average)) if average else None,
        "best_ms": best_ms,
        "wins_needed": need.wins,
        "under_ms": need.under_ms,
        "is_certain": need.is_certain,
    }
    return form, new_best


def _place(game: Game, now: datetime) -> PlaceJson | None:
    """On the first of the game's boards that its player is on, or else on the first of all."""
    named, player, places = query_of(game.deal.rules), game.player, []
    for name, filters in _boards_for(game):
        given = named | filters | ({"bots": "true"} if player.is_bot else {})
        board = QUERIES[name].board(QUERIES[name].read(given), player, now)
        row = board.row_of(player)
        place: PlaceJson = {
            "board": name,
            "query": given,
            "rank": row["rank"] if row else None,
            "total": board.total(row),
        }
        if row:
            return place
        places.append(place)
    return next(iter(places), None)


def _boards_for(game: Game) -> Iterator[tuple[str, dict[str, Any]]]:
    if game.terms.averaged:
        yield "averages", {}
    match game.terms.counts:
        case Counts.DAILY:
            yield "daily", {"date": game.day.isoformat()}
        case Counts.GLOBAL:
            yield "global", {"order": "time"}
            yield "global", {"order": "stars"}
        case Counts.LADDER:
            yield "win-streaks", {"order": "best"}
        case Counts.DEAL if game.deal.number and game.origin != Origin.WATCHED:
            yield "deal", {"deal": str(game.deal.number)}
