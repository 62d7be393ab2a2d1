"""A game in progress: what its log adds up to."""

from typing import NamedTuple

from game.engine.actions import Action, Command, Step
from game.engine.board import Board
from game.engine.errors import IllegalError
from game.engine.moves import HOME
from game.engine.referee import apply_moves
from game.engine.rules import Rules
from game.engine.scoring import MAX_HINTS, stars_for


class Taken(NamedTuple):
    """A step that can be undone."""

    before: Board
    step: Step


class GameState(NamedTuple):
    rules: Rules
    start: Board
    board: Board
    undo_stack: tuple[Taken, ...] = ()
    redo_stack: tuple[Step, ...] = ()
    moves: int = 0
    # Those of `moves` that were not to a foundation, and so cannot have been automatic.
    table_moves: int = 0
    undos: int = 0
    hints: int = 0
    restarts: int = 0
    paused: bool = False
    # Resigned, or out of time.
    lost: bool = False

    @classmethod
    def begin(cls, start: Board, rules: Rules) -> "GameState":
        return cls(rules, start, start)

    @property
    def won(self) -> bool:
        return self.board.is_won

    @property
    def stars(self) -> int:
        """What a win earns, given the assists so far."""
        return stars_for(self.undos + self.hints + self.restarts)

    def after(self, action: Action) -> "GameState":
        """The state that follows. Raises IllegalError, whose code names the broken rule."""
        if self.won or self.lost:
            raise IllegalError("game_over", "The game is over.")
        if isinstance(action, tuple) and not self.paused:
            return self._after_step(action, redo_stack=())
        if action in (Command.RESIGN, Command.TIMEOUT):
            return self._replace(lost=True, paused=False)
        if action is Command.RESUME:
            if not self.paused:
                raise IllegalError("not_paused", "The game is not paused.")
            return self._replace(paused=False)
        if self.paused or isinstance(action, tuple):
            raise IllegalError("paused", "The game is paused. Resume it first.")
        return self._after_command(action)

    def _after_step(self, step: Step, redo_stack: tuple[Step, ...]) -> "GameState":
        return self._replace(
            board=apply_moves(self.board, step, self.rules),
            undo_stack=(*self.undo_stack, Taken(self.board, step)),
            redo_stack=redo_stack,
            moves=self.moves + len(step),
            table_moves=self.table_moves + (step[0].target != HOME),
        )

    def _after_command(self, command: Command) -> "GameState":
        match command:
            case Command.UNDO:
                return self._undone()
            case Command.REDO:
                if not self.redo_stack:
                    raise IllegalError("nothing_to_redo", "There is nothing to redo.")
                return self._after_step(self.redo_stack[-1], self.redo_stack[:-1])
            case Command.RESTART:
                return self._replace(
                    board=self.start, undo_stack=(), redo_stack=(), restarts=self.restarts + 1
                )
            case Command.HINT:
                if self.hints >= MAX_HINTS:
                    raise IllegalError("no_hints_left", f"A game allows {MAX_HINTS} hints.")
                return self._replace(hints=self.hints + 1)
            case _:
                return self._replace(paused=True)

    def _undone(self) -> "GameState":
        if not self.undo_stack:
            raise IllegalError("nothing_to_undo", "There is nothing to undo.")
        before, step = self.undo_stack[-1]
        return self._replace(
            board=before,
            undo_stack=self.undo_stack[:-1],
            redo_stack=(*self.redo_stack, step),
            undos=self.undos + 1,
        )
