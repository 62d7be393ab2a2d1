"""Reads whatever a person pastes to watch: an exported replay, or a published solution."""

from contextlib import suppress
from typing import NamedTuple, TypeVar

from game.engine.board import Board
from game.engine.deals import deal_board
from game.engine.errors import IllegalError, MalformedError
from game.engine.formats.boards import read_board
from game.engine.formats.directions import Direction
from game.engine.formats.solutions import read_solution
from game.engine.formats.text import blaming_encoding, json_object, split_lines
from game.engine.formats.titles import deal_numbers, stated_rules
from game.engine.rules import Rules
from game.engine.variants import MEDIUM, find_rules
from game.reviews.files.record import Record
from game.reviews.files.replay_json import read_replay
from game.reviews.files.tagged import read_as_written, read_tags

Fact = TypeVar("Fact")


class Setting(NamedTuple):
    """What the person says about the game, beside the text. Any of it may be left to the text."""

    rules: Rules | None = None
    number: int | None = None
    # As text, since how it reads depends on the rules.
    board: str | None = None
    lines: Direction | None = None


def read_record(text: str, given: Setting) -> Record:
    """A legal game. Raises MalformedError or IllegalError, whose message names the cause."""
    with blaming_encoding(text):
        data = json_object(text)
        if data is None or not data.keys() & {"version", "start", "rules"}:
            return _likeliest(_read_solutions(text, given))
        record = read_replay(data)
    _agreed("rule set", record.rules, given.rules)
    _agreed("deal", record.start, _board_of(given, record.rules))
    return record


def _read_solutions(text: str, given: Setting) -> list[Record]:
    """The moves on each deal that the text may mean, likeliest first."""
    if not any(line.tokens or line.comment[1:2].isdigit() for line in split_lines(text)):
        raise MalformedError("empty_solution", "There are no moves here.")
    tags = read_tags(text)
    named = tags.get("variant"), tags.get("difficulty")
    rules = _agreed("rule set", find_rules(*named) if any(named) else None, given.rules) or MEDIUM
    rules = stated_rules(given.board or "", stated_rules(text, rules))

    tagged_number = next(iter(deal_numbers(f"Deal {tags.get('deal')}")), None)
    tagged = Setting(rules, tagged_number, tags.get("board"), Direction.COLUMNS)
    start = _agreed("deal", _board_of(tagged, rules), _board_of(given, rules))
    deals: list[tuple[int | None, Board]]
    if start:
        deals = [(tagged_number or given.number, start)]
    else:
        deals = [(number, deal_board(number, rules)) for number in deal_numbers(text)]

    is_exact = tags.get("auto-play", "").lower() == "none"
    records = []
    for number, start in deals or [(None, _first_board(text, rules))]:
        log = read_as_written(text, start, rules) if is_exact else None
        log = log or read_solution(text, start, rules)
        records.append(Record(rules, number, start, [(action, 0) for action in log]))
    return records


def _likeliest(records: list[Record]) -> Record:
    """The first, unless its moves are illegal and win another."""
    first, *others = records
    try:
        first.played_out()
    except IllegalError:
        for other in others:
            with suppress(IllegalError):
                if other.played_out().won:
                    return other
        raise
    return first


def _agreed(what: str, in_text: Fact | None, given: Fact | None) -> Fact | None:
    if in_text and given and in_text != given:
        raise MalformedError(
            "conflicting_deal",
            f"The text names its own {what}, and you chose another. Leave the choice empty.",
        )
    return in_text or given


def _board_of(setting: Setting, rules: Rules) -> Board | None:
    if setting.number is not None:
        return deal_board(setting.number, rules)
    try:
        return read_board(setting.board, rules, setting.lines) if setting.board else None
    except MalformedError as error:
        raise MalformedError(error.code, f"In the board: {error}") from None


def _first_board(text: str, rules: Rules) -> Board:
    """fc-solve's output may show the deal, though it never numbers it."""
    try:
        return read_board(text, rules)
    except MalformedError:
        raise MalformedError(
            "missing_deal", "The text does not say which deal it is. Give its number or its board."
        ) from None
