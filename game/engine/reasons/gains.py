"""Why the first move of a line is a good one."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Literal, NotRequired, TypedDict

from game.engine.autoplay import finishing_moves, is_safe
from game.engine.board import Board
from game.engine.moves import HOME, Area, Move, Place
from game.engine.options import top_run
from game.engine.reasons.lines import Played, first_at, pile_at, play_out
from game.engine.rules import Rules

# No more of a line is looked at, so a reason cannot give a solution away.
HORIZON = 8
# A goal this near is a better reason than a free cell.
_SOON = 3


class Reason(TypedDict):
    """Why a move is good. `moves` counts along the solver's line, from this move as the first."""

    code: Literal[
        "finishes",
        "safe_home",
        "frees",
        "empties_column",
        "frees_cell",
        "leads_home",
        "makes_place",
        "uncovers",
        "builds",
        "keeps_win",
    ]
    card: NotRequired[str]
    other: NotRequired[str]
    column: NotRequired[int]
    moves: NotRequired[int]
    count: NotRequired[int]


def reason_for(line: Iterable[Move], board: Board, rules: Rules) -> Reason:
    """`line` is a win from `board`, or the start of one."""
    return next(_reasons(list(play_out(islice(line, HORIZON), board, rules)), rules))


def _reasons(line: list[Played], rules: Rules) -> Iterator[Reason]:
    """All that are true, with the most telling first."""
    first = line[0]
    source, target, _ = first.move
    if finishing_moves(first.after, rules) is not None:
        yield {"code": "finishes"}
    if target == HOME and is_safe(first.card, first.before, rules):
        yield {"code": "safe_home", "card": str(first.card)}

    enabled = list(_enabled(line))
    goals = [goal for played in enabled for goal in _goals(played, line)]
    yield from (goal for goal in goals if goal["moves"] <= _SOON)
    if source.area is Area.CELL and target.area is not Area.CELL:
        yield {"code": "frees_cell", "count": first.after.cells.count(None)}
    yield from goals
    for played in enabled[1:]:
        if played.move.target == HOME:
            yield {"code": "leads_home", "card": str(played.card), "moves": played.number}

    if first.uncovered and (later := first_at(source, line[1:])):
        if later.move.source == source:
            yield {"code": "uncovers", "card": str(first.uncovered)}
        else:
            yield {"code": "makes_place", "card": str(first.uncovered), "other": str(later.card)}
    if first.onto:
        run = top_run(pile_at(first.after, target), rules)
        yield {"code": "builds", "card": str(run[0]), "count": len(run)}
    yield {"code": "keeps_win"}


def _enabled(line: list[Played]) -> Iterator[Played]:
    """The first move, and each that uses a pile which it, or another of these, has changed."""
    changed: set[Place | str] = set()
    for played in line:
        source, target, _ = played.move
        piles: set[Place | str] = {source, played.card.suit if target == HOME else target}
        if not changed or piles & changed:
            changed |= piles
            yield played


def _goals(played: Played, line: list[Played]) -> Iterator[Reason]:
    """What a move achieves by taking its column lower than it has yet been."""
    source, target, _ = played.move
    left = len(pile_at(played.after, source))
    heights = (len(pile_at(earlier.before, source)) for earlier in line[: played.number])
    if source.area is not Area.COLUMN or left >= min(heights):
        return
    if played.uncovered:
        later = first_at(source, line[played.number :])
        if later and later.move.target == HOME:
            yield {"code": "frees", "card": str(played.uncovered), "moves": played.number}
    elif played.onto or target.area is not Area.COLUMN:
        yield {"code": "empties_column", "column": source.slot + 1, "moves": played.number}
