"""The course of a game: where each action left it, undos and restarts included."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from game.engine.actions import parse_action
from game.engine.board import Board
from game.engine.errors import EngineError
from game.engine.rules import Rules
from game.engine.state import GameState
from game.reviews.analysis.lines import Line, way_back
from game.reviews.analysis.positions import Position


class Turn(NamedTuple):
    """A step that was played, or played again by `redo`."""

    seq: int
    before: Position
    step: Line
    after: Position

    @property
    def cost(self) -> int:
        """How much longer the shortest finish found is for this step. 0 without both finishes."""
        if self.before.finish is None or self.after.finish is None:
            return 0
        return len(self.step) + self.after.finish.length - self.before.finish.length


class Course:
    """Follows a log as far as it is legal."""

    def __init__(self, start: Board, rules: Rules, log: Iterable[str]) -> None:
        self.rules = rules
        self._known = {start: Position(0, start)}
        # Where the game stood after each number of actions, from 0.
        self.stops = [self._known[start]]
        self.turns: list[Turn] = []
        # The turns that stood when the game ended.
        self.kept: list[Turn] = []
        self._led_to: dict[int, Turn | None] = {}
        self._abandoned: list[Turn] = []

        state = GameState.begin(start, rules)
        for seq, text in enumerate(log, start=1):
            try:
                state = state.after(parse_action(text))
            except EngineError:
                break
            self.stops.append(self._known.setdefault(state.board, Position(seq, state.board)))
            self._track(seq, state)
        if state.won:
            self.stops[-1].offer(())

    @property
    def positions(self) -> list[Position]:
        return list(self._known.values())

    def lines_of_play(self) -> Iterator[list[Position]]:
        """The line that stood, then those taken back, latest first. Each runs from the start."""
        for last in (self.kept[-1] if self.kept else None, *reversed(self._abandoned)):
            line, turn = [], last
            while turn:
                line.append(turn.after)
                turn = self._led_to[turn.seq]
            yield [self.stops[0], *reversed(line)]

    def _track(self, seq: int, state: GameState) -> None:
        depth = len(state.undo_stack)
        if depth > len(self.kept):
            self._add_turn(Turn(seq, self.stops[-2], state.undo_stack[-1].step, self.stops[-1]))
        elif depth < len(self.kept):
            if self.kept[-1] is self.turns[-1]:
                self._abandoned.append(self.kept[-1])
            del self.kept[depth:]

    def _add_turn(self, turn: Turn) -> None:
        _, before, step, after = turn
        before.leads_to(after, step)
        if back := way_back(step, before.board, after.board, self.rules):
            after.leads_to(before, back)
        self._led_to[turn.seq] = self.kept[-1] if self.kept else None
        self.turns.append(turn)
        self.kept.append(turn)
