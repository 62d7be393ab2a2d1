"""Replays a log from its deal, as far as it is legal."""

from collections.abc import Iterable
from typing import NamedTuple

from game.engine.actions import parse_action
from game.engine.board import Board
from game.engine.errors import EngineError
from game.engine.rules import Rules
from game.engine.state import GameState


class Fault(NamedTuple):
    seq: int  # from 1
    action: str
    error: EngineError

    def __str__(self) -> str:
        return f"Move {self.seq} ({self.action[:40]}): {self.error}"


class Replay(NamedTuple):
    state: GameState  # after the last legal action
    fault: Fault | None


def replay(start: Board, rules: Rules, log: Iterable[str]) -> Replay:
    return play_on(GameState.begin(start, rules), log, first_seq=1)


def play_on(state: GameState, log: Iterable[str], first_seq: int) -> Replay:
    for seq, action in enumerate(log, start=first_seq):
        try:
            state = state.after(parse_action(action))
        except EngineError as error:
            return Replay(state, Fault(seq, action, error))
    return Replay(state, None)
