"""A game as a file holds it."""

from typing import NamedTuple

from game.engine.board import Board
from game.engine.errors import IllegalError
from game.engine.replay import replay
from game.engine.rules import Rules
from game.engine.state import GameState


class Record(NamedTuple):
    rules: Rules
    # None for a board that no number deals.
    number: int | None
    start: Board
    # Each action, with its time in milliseconds.
    actions: list[tuple[str, int]]

    def played_out(self) -> GameState:
        """Where the game ends. Raises IllegalError, naming the first move that cannot be made."""
        state, fault = replay(self.start, self.rules, (action for action, _ in self.actions))
        if fault:
            deal = f"deal {self.number}" if self.number else "this board"
            game = f"{self.rules.name} with {self.rules.cells} cells"
            raise IllegalError("illegal_move", f"{fault} That is on {deal}, in {game}.")
        return state
