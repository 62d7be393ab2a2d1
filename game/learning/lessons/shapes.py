"""What a lesson is made of. The browser plays this data, and knows no lesson by name."""

from collections.abc import Sequence
from typing import Literal, TypedDict

from game.engine.board import Board, BoardJson
from game.engine.cards import ACE, parse_card
from game.engine.formats.positions import foundation_pile
from game.engine.variants import MEDIUM

RULES = MEDIUM


class LessonGoal(TypedDict):
    """`home`: one of `cards` is home. `on`: the first of `cards` lies on the second."""

    kind: Literal["home", "on", "empty_cells", "empty_column", "won"]
    cards: list[str]


class LessonMistake(TypedDict):
    """A legal move that is answered and not made. `to` is a card, `cell`, `column` or `home`."""

    card: str
    to: str
    answer: str


class LessonTask(TypedDict):
    """Any line that is as short as `solution`, and has none of the `mistakes`, completes it."""

    text: str
    board: BoardJson
    goal: LessonGoal
    # The cards and piles that are marked.
    aims: list[str]
    solution: list[str]
    mistakes: list[LessonMistake]
    # The answer to any other move that does not help.
    nudge: str
    praise: str
    # Whether safe cards go home by themselves. The player's own setting never applies.
    autoplay: bool


class LessonOutline(TypedDict):
    slug: str
    title: str
    summary: str
    # Its picture in the list.
    cards: list[str]


class LessonContent(LessonOutline):
    # Whether the page says how many cards can move at once, which means nothing before runs.
    shows_limit: bool
    tasks: list[LessonTask]


def task(
    text: str,
    *,
    columns: str,
    goal: LessonGoal,
    solution: str,
    nudge: str,
    praise: str,
    cells: str = "",
    home: str = "",
    aims: str = "",
    mistakes: Sequence[tuple[str, str, str]] = (),
    autoplay: bool = False,
) -> LessonTask:
    """`columns` has `|` between piles, buried cards first. `home` is each foundation's top card."""
    held = tuple(map(parse_card, cells.split()))
    heights = {card.suit: card.rank for card in map(parse_card, home.split())}
    board = Board(
        tuple(tuple(map(parse_card, pile.split())) for pile in columns.split("|")),
        held + (None,) * (RULES.cells - len(held)),
        tuple(foundation_pile(suit, heights.get(suit, 0), ACE, RULES) for suit in RULES.suits),
    )
    return {
        "text": text,
        "board": board.to_json(),
        "goal": goal,
        "aims": aims.split() or goal["cards"],
        "solution": solution.split(),
        "mistakes": [{"card": card, "to": to, "answer": answer} for card, to, answer in mistakes],
        "nudge": nudge,
        "praise": praise,
        "autoplay": autoplay,
    }


def sent_home(cards: str) -> LessonGoal:
    return {"kind": "home", "cards": cards.split()}


def placed(card: str, on: str) -> LessonGoal:
    return {"kind": "on", "cards": [card, on]}


EMPTY_CELLS: LessonGoal = {"kind": "empty_cells", "cards": []}
EMPTY_COLUMN: LessonGoal = {"kind": "empty_column", "cards": []}
WON: LessonGoal = {"kind": "won", "cards": []}
