"""What a losing step gave up, seen beside a win from the position before it."""

from collections.abc import Iterable, Iterator
from typing import Literal, NotRequired, TypedDict

from game.engine.actions import Step
from game.engine.autoplay import is_safe
from game.engine.board import Board
from game.engine.cards import Card
from game.engine.foundations import wanted_cards
from game.engine.moves import HOME, Area, Move
from game.engine.options import exposed_cards
from game.engine.reasons.gains import HORIZON
from game.engine.reasons.lines import Played, first_at, pile_at, play_out
from game.engine.rules import Rules


class Loss(TypedDict):
    """What a losing move cost."""

    code: Literal[
        "home_too_soon",
        "fills_cell",
        "fills_column",
        "buries",
        "takes_place",
        "blocks",
        "no_win",
    ]
    card: NotRequired[str]
    other: NotRequired[str]
    count: NotRequired[int]


def loss_of(step: Step, win: Iterable[Move], board: Board, rules: Rules) -> Loss:
    """`step` is proven to lose from `board`, and `win` wins from it."""
    return next(
        _losses(list(play_out(step, board, rules)), list(play_out(win, board, rules)), rules)
    )


def _losses(step: list[Played], win: list[Played], rules: Rules) -> Iterator[Loss]:
    """All that are true, with the most telling first."""
    first, after = step[0], step[-1].after
    target = first.move.target
    # If the win opens with the same move, the fault lies in the cards that went home after it.
    if first.move == win[0].move or target == HOME:
        yield from _sent_too_soon(step, win, rules)

    buried = _buried(after, win, rules)
    cells, columns = after.cells.count(None), after.columns.count(())
    if target.area is Area.CELL and cells < first.before.cells.count(None):
        yield _filling("fills_cell", cells, buried)
    if target.area is Area.COLUMN and columns < first.before.columns.count(()):
        yield _filling("fills_column", columns, buried)

    pile = pile_at(after, target)
    if first.onto and len(pile) > len(under := pile_at(first.before, target)):
        for card in buried:
            if card in under:
                yield {"code": "buries", "card": str(card), "count": pile[::-1].index(card)}
        if (use := first_at(target, win[:HORIZON])) and use.card != first.card:
            if use.move.target == target:
                yield {"code": "takes_place", "card": str(first.onto), "other": str(use.card)}
            else:
                yield {"code": "blocks", "card": str(first.onto)}

    yield from _sent_too_soon(step, win, rules)
    yield {"code": "no_win"}


def _filling(code: Literal["fills_cell", "fills_column"], left: int, buried: list[Card]) -> Loss:
    loss: Loss = {"code": code, "count": left}
    if buried:
        loss["card"] = str(buried[0])
    return loss


def _sent_too_soon(step: list[Played], win: list[Played], rules: Rules) -> Iterator[Loss]:
    for sent in step:
        if sent.move.target == HOME and not is_safe(sent.card, sent.before, rules):
            for use in win:
                if use.onto == sent.card:
                    yield {"code": "home_too_soon", "card": str(sent.card), "other": str(use.card)}


def _buried(board: Board, win: list[Played], rules: Rules) -> list[Card]:
    """The cards that the foundations wait for and cannot reach, as the win sends them home."""
    wanted = set(wanted_cards(board, rules)) - {card for _, card in exposed_cards(board)}
    return [each.card for each in win if each.move.target == HOME and each.card in wanted]
