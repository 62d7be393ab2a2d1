"""Solutions in our notation or in standard notation, as logs that `replay` can judge."""

from functools import partial
from itertools import groupby

from game.engine.actions import Action, Command, format_action, parse_action
from game.engine.board import Board
from game.engine.errors import MalformedError
from game.engine.formats.fc_solve import move_lines
from game.engine.formats.move_lists import listed_moves
from game.engine.formats.readings import best_reading
from game.engine.formats.standard import Written, parse_standard, require_standard, write_standard
from game.engine.formats.text import Line, blaming_encoding, json_object, split_lines
from game.engine.replay import replay
from game.engine.rules import Rules

__all__ = ["MAX_ACTIONS", "read_entries", "read_solution", "write_standard"]

MAX_ACTIONS = 5000


def read_solution(text: str, start: Board, rules: Rules) -> list[str]:
    """A log with one step for each written move, followed by any auto-play that it implies.

    An illegal move raises nothing: it is left in the log for `replay` to report under its own
    number. Raises MalformedError for text that is not a solution, or is too long.
    """
    with blaming_encoding(text):
        if (data := json_object(text)) is not None:
            return _log_from_json(data)
        entries = read_entries(text, rules)
    first_line, first = entries[0]
    for line, entry in entries:
        if isinstance(entry, Written) != isinstance(first, Written):
            raise line.error(
                "mixed_notations",
                f"this is not the notation that line {first_line.number} began with. "
                "Write every move as 3a, or every move as t3-c1; only the second has undo.",
            )
    if written := [entry for _, entry in entries if isinstance(entry, Written)]:
        return list(map(format_action, best_reading(written, start, rules)))
    actions = [(line, entry) for line, entry in entries if not isinstance(entry, Written)]
    return _log_from_actions(actions, start, rules)


def read_entries(text: str, rules: Rules) -> list[tuple[Line, Action | Written]]:
    """Each move or command as it is written, with its line. There is at least one."""
    parse = partial(_parse_entry, rules=rules)
    entries: list[tuple[Line, Action | Written]] = []
    for line, token in listed_moves(move_lines(split_lines(text), MAX_ACTIONS + 1), parse):
        entry = parse(token)
        if entry is None:
            raise line.error(
                "malformed_move",
                f"{token[:20]!r} is not a move. Moves are written 3a, 27, 8h, "
                "or t3-c1, t2-t7x3, t8-f.",
            )
        if isinstance(entry, Written):
            require_standard(rules)
        entries.append((line, entry))
        _require_few(len(entries))
    if not entries:
        raise MalformedError("empty_solution", "There are no moves here.")
    return entries


def _parse_entry(token: str, rules: Rules) -> Action | Written | None:
    try:
        return parse_standard(token, rules) or parse_action(token)
    except MalformedError:
        return None


def _require_few(count: int) -> None:
    if count > MAX_ACTIONS:
        raise MalformedError("too_many_moves", f"A solution has at most {MAX_ACTIONS:,} moves.")


def _log_from_actions(actions: list[tuple[Line, Action]], start: Board, rules: Rules) -> list[str]:
    by_move = [format_action(action) for _, action in actions]
    if Command.UNDO not in by_move:
        return by_move
    # A game's log has a step on each line, and there an undo takes back the whole line.
    by_line = [
        " ".join(format_action(action) for _, action in group)
        for _, group in groupby(actions, lambda entry: entry[0].number)
    ]
    return by_line if by_line != by_move and _is_legal(by_line, start, rules) else by_move


def _is_legal(log: list[str], start: Board, rules: Rules) -> bool:
    return replay(start, rules, log).fault is None


def _log_from_json(data: dict[str, object]) -> list[str]:
    """A line of `solve --json`, or a game or replay from the API."""
    entries = data.get("actions", data.get("moves"))
    if not isinstance(entries, list):
        raise MalformedError("malformed_solution", 'This JSON has no list "moves" or "actions".')
    if not entries:
        raise MalformedError("empty_solution", "There are no moves here.")
    _require_few(len(entries))
    log = []
    for number, entry in enumerate(entries, start=1):
        text = entry.get("action") if isinstance(entry, dict) else entry
        if not isinstance(text, str):
            raise MalformedError("malformed_solution", f"Move {number} is not a string.")
        try:
            log.append(format_action(parse_action(text)))
        except MalformedError as error:
            raise MalformedError(error.code, f"Move {number}: {error}") from None
    return log
