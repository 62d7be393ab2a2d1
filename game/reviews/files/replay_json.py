"""Reads an exported replay. Every version that was ever written must stay readable."""

from typing import Any

from game.engine.actions import format_action, parse_action
from game.engine.board import Board
from game.engine.deals import deal_board
from game.engine.errors import MalformedError
from game.engine.formats.board_json import board_from_json
from game.engine.formats.solutions import MAX_ACTIONS
from game.engine.rules import Rules
from game.engine.scoring import MAX_HINTS
from game.engine.variants import RULE_SETS
from game.reviews.files.record import Record

LATEST_VERSION = 1
# A full log still takes its hints, and the action that ends it.
MOST_ACTIONS = MAX_ACTIONS + MAX_HINTS + 1
LONGEST_GAME_MS = 50 * 365 * 24 * 3600 * 1000


def read_replay(data: dict[str, Any]) -> Record:
    """Raises MalformedError or IllegalError unless `data` is a whole and legal game."""
    _require_known_version(data.get("version"))
    rules = _rules(data.get("rules"))
    number = data.get("deal")
    if number is not None and not _is_integer(number):
        raise _malformed('"deal" is a whole number, or null.')
    record = Record(rules, number, _start(data.get("start"), number, rules), _actions(data))

    state, moves = record.played_out(), data.get("moves")
    if _is_integer(moves) and moves != state.moves:
        raise MalformedError(
            "incomplete_replay", f"The replay states {moves} moves, but it holds {state.moves}."
        )
    if data.get("status") == "won" and not state.won:
        raise MalformedError("incomplete_replay", "The replay states a win, but stops short of it.")
    return record


def _require_known_version(version: Any) -> None:
    if not _is_integer(version) or version < 1:
        raise _malformed('A replay states its "version", a whole number from 1.')
    if version > LATEST_VERSION:
        raise MalformedError(
            "future_version",
            f"This replay is version {str(version)[:12]}, from a later release. "
            f"This server reads up to version {LATEST_VERSION}.",
        )


def _rules(stated: Any) -> Rules:
    key = stated.get("key") if isinstance(stated, dict) else None
    if not isinstance(key, str):
        raise _malformed('A replay names its rules, as "rules": {"key": "medium"}.')
    if key not in RULE_SETS:
        raise MalformedError("unknown_variant", f"This server has no rule set {key[:40]!r}.")
    return RULE_SETS[key]


def _start(stated: Any, number: int | None, rules: Rules) -> Board:
    if number is None:
        if stated is None:
            raise _malformed('A replay needs its "start" board, or its "deal" number.')
        return board_from_json(stated, rules)
    dealt = deal_board(number, rules)
    if stated is not None and board_from_json(stated, rules) != dealt:
        raise MalformedError("conflicting_deal", f'The "start" board is not deal {number}.')
    return dealt


def _actions(data: dict[str, Any]) -> list[tuple[str, int]]:
    entries = data.get("actions")
    if not isinstance(entries, list):
        raise _malformed('A replay has a list of "actions".')
    if not entries:
        raise MalformedError("empty_solution", "There are no moves here.")
    if len(entries) > MOST_ACTIONS:
        raise MalformedError("too_many_moves", f"A replay has at most {MOST_ACTIONS:,} actions.")
    actions, earliest_ms = [], 0
    for seq, entry in enumerate(entries, start=1):
        if not isinstance(entry, dict) or not isinstance(entry.get("action"), str):
            raise _malformed(f'Write action {seq} as {{"action": "t1-c1", "at_ms": 1500}}.')
        at_ms = entry.get("at_ms", earliest_ms)
        if not _is_integer(at_ms) or not earliest_ms <= at_ms <= LONGEST_GAME_MS:
            raise _malformed(
                f'Action {seq}: "at_ms" is a whole number from {earliest_ms} to {LONGEST_GAME_MS}.'
            )
        try:
            actions.append((format_action(parse_action(entry["action"])), at_ms))
        except MalformedError as error:
            raise MalformedError(error.code, f"Action {seq}: {error}") from None
        earliest_ms = at_ms
    return actions


def _is_integer(value: Any) -> bool:
    return type(value) is int


def _malformed(message: str) -> MalformedError:
    return MalformedError("malformed_replay", message)
