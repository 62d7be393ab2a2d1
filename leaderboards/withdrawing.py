"""Takes one win off the boards, without reading its player's whole history."""

from collections.abc import Iterator
from datetime import date
from itertools import product
from typing import Any

from django.db.models import Count, Max, QuerySet

from game.engine.scoring import MAX_STARS
from game.play.models import Game
from game.play.terms import ON_GLOBAL_BOARDS, TERMS, Counts, keys_where
from leaderboards.board_names import (
    Period,
    boards_counting,
    global_board_name,
    is_deal_board,
    league_board_name,
)
from leaderboards.models import Result, Tally
from leaderboards.recording import announce_boards, record_games
from leaderboards.streaks import recount_streak
from leaderboards.tallying import Sum, add_to, save_tallies, tallied


def follow_ruling(game: Game, **_: Any) -> None:
    """The caller holds the player's lock."""
    if not game.player.is_active:
        return  # Their rows are hidden, and on their way out.
    if result := Result.objects.filter(game=game.pk).first():
        _withdraw(result)
    record_games([game.pk])


def _withdraw(result: Result) -> None:
    Result.objects.filter(pk=result.pk).delete()
    Tally.objects.filter(player=result.player_id, board__in=boards_counting(result)).delete()
    others = Result.objects.filter(player=result.player_id, rules_key=result.rules_key)
    tallies = []
    if result.deal_number is not None:
        on_deal = tallied(list(others.filter(deal_number=result.deal_number)), Tally.objects.none())
        tallies += [tally for tally in on_deal if is_deal_board(tally.board)]
    for period in Period if result.terms.on_global_boards else ():
        tallies += _tallies_in(period, result, others)
    save_tallies(tallies)
    if result.terms.counts is Counts.DAILY:
        recount_streak(result.player_id, result.by_bot)
    announce_boards([result.rules_key])


def _tallies_in(period: Period, gone: Result, others: QuerySet[Result]) -> Iterator[Tally]:
    """Only the board of its mode and stars is counted again. The wider ones add up such boards."""

    def name(mode: str | None, stars: int | None) -> str:
        board = global_board_name(gone.rules_key, period, gone.day, mode, stars)
        return league_board_name(board, gone.by_bot)

    mode, last_day = gone.terms.mode, period.last_day(gone.day)
    kinds = product({TERMS[key].mode for key in ON_GLOBAL_BOARDS}, range(1, MAX_STARS + 1))
    narrowest = {name(*kind): kind for kind in kinds}
    stored = Tally.objects.filter(player=gone.player_id, board__in=narrowest)
    sums = {narrowest[tally.board]: Sum.of_tally(tally) for tally in stored}
    alike = others.filter(
        day__range=(period.first_day(gone.day), last_day or date.max),
        terms_key__in=keys_where(lambda terms: terms.on_global_boards and terms.mode is mode),
        stars=gone.stars,
    )
    if remaining := _sum_of(alike, gone.stars):
        sums[mode, gone.stars] = remaining

    for only_mode, only_stars in product((None, mode), (None, gone.stars)):
        tally = Tally(
            board=name(only_mode, only_stars), last_day=last_day, player_id=gone.player_id
        )
        for (its_mode, its_stars), part in sums.items():
            if only_mode in (None, its_mode) and only_stars in (None, its_stars):
                add_to(tally, part)
        if tally.wins:
            yield tally


def _sum_of(results: QuerySet[Result], stars_each: int) -> Sum | None:
    found = results.aggregate(wins=Count("*"), latest=Max("finished_at"))
    if not found["wins"]:
        return None
    fastest, shortest = (
        results.order_by(figure, "finished_at", "pk").values_list(figure, "finished_at", "pk")[0]
        for figure in ("time_ms", "moves")
    )
    return Sum(found["wins"], found["wins"] * stars_each, found["latest"], fastest, shortest)
