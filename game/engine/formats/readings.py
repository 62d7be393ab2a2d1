"""Finds what a solution in standard notation means, since it leaves out sizes and auto-play."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from game.engine.actions import Step
from game.engine.autoplay import is_safe, sweep
from game.engine.board import Board
from game.engine.cards import Card
from game.engine.errors import IllegalError
from game.engine.formats.standard import Written, meanings
from game.engine.moves import HOME
from game.engine.referee import apply_move, apply_moves
from game.engine.rules import Build, Rules

# How many moves one reading may try beyond its likeliest line. It bounds the time on any input.
_SPARE_TRIES = 4000

AutoPlay = Callable[[Card, Board, Rules], bool]


class _Trail(NamedTuple):
    """A line of play, as its last step and the line before it."""

    step: Step
    earlier: "_Trail | None"


class _Attempt(NamedTuple):
    wins: bool
    moves_read: int
    trail: _Trail | None


def best_reading(written: Sequence[Written], start: Board, rules: Rules) -> list[Step]:
    """Steps that win if any reading does. Else those that get furthest, to an illegal move."""
    best = _Attempt(False, -1, None)
    for auto_play, opening in _readings(written, start, rules):
        attempt = _follow(written, start, rules, auto_play, opening)
        # An opening is a step that nobody wrote, and would put an illegal move's number out.
        if opening and attempt.moves_read < len(written):
            continue
        best = max(best, attempt, key=lambda each: (each.wins, each.moves_read))
        if best.wins:
            break
    steps, trail = [], best.trail
    while trail:
        step, trail = trail
        steps.append(step)
    return steps[::-1]


def _readings(
    written: Sequence[Written], start: Board, rules: Rules
) -> Iterator[tuple[AutoPlay | None, Step]]:
    """Each auto-play that the writer may have had, and what it did before the first move."""
    habits: list[AutoPlay | None] = [is_safe, None]
    if sum(move.target == HOME for move in written) >= rules.pack_size - start.cards_home:
        habits.reverse()
    is_classic = rules.build is Build.ALTERNATE_COLOURS and rules.decks == 1 and rules.fixed_base
    if is_classic:
        habits.append(_is_safe_for_raymond)
    for habit in habits:
        yield habit, ()
    for habit in filter(None, habits):
        if opening := tuple(sweep(start, rules, habit)):
            yield habit, opening


def _is_safe_for_raymond(card: Card, board: Board, rules: Rules) -> bool:
    """Raymond's wider rule, which FreeCell Pro and others play by."""
    heights = dict(zip(rules.foundation_suits, map(len, board.foundations), strict=True))
    own = heights.pop(card.suit)
    return is_safe(card, board, rules) or all(
        height >= own - (2 if Card(card.rank, suit).is_red == card.is_red else 1)
        for suit, height in heights.items()
    )


def _follow(
    written: Sequence[Written],
    start: Board,
    rules: Rules,
    auto_play: AutoPlay | None,
    opening: Step,
) -> _Attempt:
    """Plays every run size side by side, likeliest first. A wrong guess soon turns illegal."""

    @lru_cache(maxsize=256)
    def settle(board: Board) -> tuple[Board, Step]:
        moves = tuple(sweep(board, rules, auto_play)) if auto_play else ()
        return apply_moves(board, moves, rules), moves

    lines = {apply_moves(start, opening, rules): _Trail(opening, None) if opening else None}
    spare = _SPARE_TRIES
    for moves_read, token in enumerate(written):
        tries = [(board, move) for board in lines for move in meanings(token, board, rules)]
        del tries[spare + 1 :]
        spare -= len(tries) - 1
        reached: dict[Board, _Trail | None] = {}
        for board, move in tries:
            try:
                after, followed = settle(apply_move(board, move, rules))
            except IllegalError:
                continue
            reached.setdefault(after, _Trail((move, *followed), lines[board]))
        if not reached:
            board, move = tries[0]
            return _Attempt(False, moves_read, _Trail((move,), lines[board]))
        lines = reached
    last = max(lines, key=lambda board: board.is_won)
    return _Attempt(last.is_won, len(written), lines[last])
