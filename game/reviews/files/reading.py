"""Reads whatever a person pastes to watch: an exported replay, or a published solution."""

import re
from typing import NamedTuple, TypeVar

from game.engine.board import Board
from game.engine.deals import deal_board
from game.engine.errors import MalformedError
from game.engine.formats.boards import read_board
from game.engine.formats.solutions import read_solution
from game.engine.formats.text import json_object, split_lines
from game.engine.rules import Rules
from game.engine.variants import MEDIUM, find_rules
from game.reviews.files.record import Record
from game.reviews.files.replay_json import read_replay
from game.reviews.files.tagged import read_as_written, read_tags

Fact = TypeVar("Fact")

_NUMBER = r"(\d{1,3}(?:[, \xa0\u202f]\d{3}){1,3}|\d{1,12})(?![^\W_])"
# "Game #617", "deal no. 11,982", a line that opens "#617", or `"deal": 617` from `solve --json`.
_TITLE = re.compile(
    rf"(?:\b(?:game|deal)(?: number| no\b)?[ \xa0\t.:#\"]{{0,6}}|^[^\w\n#]{{0,8}}#){_NUMBER}",
    re.IGNORECASE | re.MULTILINE,
)
_JSON_OPENING = re.compile(r'^\ufeff?[ \t]{0,20}\{\s{0,40}"', re.MULTILINE)


class Setting(NamedTuple):
    """What the person says about the game, beside the text. Any of it may be left to the text."""

    rules: Rules | None = None
    number: int | None = None
    # As text, since how it reads depends on the rules.
    board: str | None = None


def read_record(text: str, given: Setting) -> Record:
    """A legal game. Raises MalformedError or IllegalError, whose message names the cause."""
    text = _from_first_brace(text)
    data = json_object(text)
    if data is not None and data.keys() & {"version", "start", "rules"}:
        record = read_replay(data)
        _agreed("rule set", record.rules, given.rules)
        _agreed("deal", record.start, _board_of(given.number, given.board, record.rules))
        return record
    record = _read_solution(text, given)
    record.played_out()
    return record


def _from_first_brace(text: str) -> str:
    """Blanks a title or a comment above JSON, keeping the lines' numbers."""
    match = _JSON_OPENING.search(text)
    return "\n" * text.count("\n", 0, match.start()) + text[match.start() :] if match else text


def _read_solution(text: str, given: Setting) -> Record:
    if not split_lines(text):
        raise MalformedError("empty_solution", "There are no moves here.")
    tags = read_tags(text)
    named = tags.get("variant"), tags.get("difficulty")
    rules = _agreed("rule set", find_rules(*named) if any(named) else None, given.rules) or MEDIUM

    tagged_number = _number_in(f"Deal {tags['deal']}") if "deal" in tags else None
    number = tagged_number or given.number
    start = _agreed(
        "deal",
        _board_of(tagged_number, tags.get("board"), rules),
        _board_of(given.number, given.board, rules),
    )
    if start is None:
        number = _number_in(text)
        start = _first_board(text, rules) if number is None else deal_board(number, rules)

    is_exact = tags.get("auto-play", "").lower() == "none"
    log = read_as_written(text, start, rules) if is_exact else None
    log = log or read_solution(text, start, rules)
    return Record(rules, number, start, [(action, 0) for action in log])


def _agreed(what: str, in_text: Fact | None, given: Fact | None) -> Fact | None:
    if in_text and given and in_text != given:
        raise MalformedError(
            "conflicting_deal",
            f"The text names its own {what}, and you chose another. Leave the choice empty.",
        )
    return in_text or given


def _board_of(number: int | None, layout: str | None, rules: Rules) -> Board | None:
    if number is not None:
        return deal_board(number, rules)
    try:
        return read_board(layout, rules) if layout else None
    except MalformedError as error:
        raise MalformedError(error.code, f"In the board: {error}") from None


def _number_in(text: str) -> int | None:
    numbers = sorted({int(re.sub(r"\D", "", digits)) for digits in _TITLE.findall(text)})
    if len(numbers) > 1:
        raise MalformedError(
            "conflicting_deal",
            f"The text names deal {numbers[0]} and deal {numbers[1]}. Give the deal's number.",
        )
    return numbers[0] if numbers else None


def _first_board(text: str, rules: Rules) -> Board:
    """fc-solve's output may show the deal, though it never numbers it."""
    try:
        return read_board(text, rules)
    except MalformedError:
        raise MalformedError(
            "missing_deal", "The text does not say which deal it is. Give its number or its board."
        ) from None
