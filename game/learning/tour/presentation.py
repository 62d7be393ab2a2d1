"""A player's tour under one rule set, as the API and the export show it."""

from collections import defaultdict
from itertools import chain
from typing import NamedTuple, TypedDict

from django.db.models import QuerySet

from accounts.models import User
from common.sql import fetch_rows
from game.engine.deals import FIRST_DEAL
from game.engine.rules import Rules
from game.engine.scoring import MAX_STARS
from game.learning.tour.models import LAST_TOUR_DEAL, Bookmark, Go, Mark
from game.learning.tour.recording import TOURING
from game.learning.tour.surveys import impossible_deals
from game.play.models import Game, Status

_WINS = (Mark.WON, Mark.SECOND_HAND)


class TourBestJson(TypedDict):
    value: int
    deal: int
    game: str


class TourJson(TypedDict):
    """`map` has a character for each deal, from deal 1: `.` unplayed, `l` lost, `w` won, `s` won
    offline, sent in or carried on, and `x` proven impossible.

    `won`, `lost` and `three_stars` count deals, and not games. `bookmark` and `first_unwon` are
    null when no deal is left for them. Deals before `start` were won elsewhere, the player says.
    """

    rules: str
    map: str
    start: int
    bookmark: int | None
    first_unwon: int | None
    open_game: str | None
    won: int
    lost: int
    three_stars: int
    longest_run: int
    best_time_ms: TourBestJson | None
    fewest_moves: TourBestJson | None


class TourPlace(NamedTuple):
    """`deal` is the one to play next, or None when the tour is complete."""

    deal: int | None
    won: int


def place_in_tour(player: User | None, rules: Rules) -> TourPlace:
    """For a page that only leads to the tour: two queries, and none for a visitor."""
    goes, bookmark = _stored(player, rules)
    passed = {number for (number,) in fetch_rows(goes.filter(mark__in=_WINS).values_list("number"))}
    won = len(passed)
    passed.update(impossible_deals(rules))
    ahead = chain(
        *(range(first, LAST_TOUR_DEAL + 1) for first in (bookmark.number, bookmark.start))
    )
    return TourPlace(next((number for number in ahead if number not in passed), None), won)


def tour_json(player: User | None, rules: Rules) -> TourJson:
    goes, bookmark = _stored(player, rules)
    deals = _deals_by_mark(goes)
    deals[Mark.IMPOSSIBLE] = impossible_deals(rules)
    marks = _drawn(deals)
    at = _first_to_win(marks, bookmark.number)
    return {
        "rules": rules.key,
        "map": marks,
        "start": bookmark.start,
        "bookmark": at,
        "first_unwon": _first_to_win(marks, bookmark.start),
        "open_game": _open_game(player, rules, at) if player and at else None,
        "won": sum(map(marks.count, _WINS)),
        "lost": marks.count(Mark.LOST),
        "three_stars": goes.filter(mark=Mark.WON, stars=MAX_STARS)
        .values("number")
        .distinct()
        .count(),
        "longest_run": _longest_run(marks),
        "best_time_ms": _best(goes, "time_ms"),
        "fewest_moves": _best(goes, "moves"),
    }


def _stored(player: User | None, rules: Rules) -> tuple[QuerySet[Go], Bookmark]:
    if player is None:
        return Go.objects.none(), Bookmark()
    theirs = {"player": player, "rules_key": rules.key}
    return Go.objects.filter(**theirs), Bookmark.objects.filter(**theirs).first() or Bookmark()


def _deals_by_mark(goes: QuerySet[Go]) -> dict[str, list[int]]:
    deals = defaultdict(list)
    for mark, number in fetch_rows(goes.values_list("mark", "number")):
        deals[mark].append(number)
    return deals


def _drawn(deals: dict[str, list[int]]) -> str:
    marks = [Mark.UNPLAYED.value] * LAST_TOUR_DEAL
    for mark in Mark.values:
        for number in deals.get(mark, ()):
            marks[number - FIRST_DEAL] = mark
    return "".join(marks)


def _first_to_win(marks: str, number: int) -> int | None:
    found = (marks.find(mark, number - FIRST_DEAL) for mark in (Mark.UNPLAYED, Mark.LOST))
    return min((index + FIRST_DEAL for index in found if index >= 0), default=None)


def _longest_run(marks: str) -> int:
    """Of deals won whose numbers follow each other. An impossible one breaks none."""
    possible = marks.replace(Mark.IMPOSSIBLE, "").replace(Mark.LOST, Mark.UNPLAYED)
    return max(map(len, possible.split(Mark.UNPLAYED)))


def _best(goes: QuerySet[Go], figure: str) -> TourBestJson | None:
    known = goes.filter(**{f"{figure}__isnull": False}).order_by(figure, "number")
    best = known.values_list(figure, "number", "game").first()
    return {"value": best[0], "deal": best[1], "game": best[2]} if best else None


def _open_game(player: User, rules: Rules, number: int) -> str | None:
    """The latest on that deal in which a move was made, for another device to go on with."""
    games = Game.objects.filter(
        player=player,
        deal__rules_key=rules.key,
        deal__number=number,
        terms_key__in=TOURING,
        status=Status.PLAYING,
        moves__gt=0,
    )
    return games.order_by("-active_at").values_list("pk", flat=True).first()
