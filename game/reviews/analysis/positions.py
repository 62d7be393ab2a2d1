"""The distinct positions of a game, and how what is known of one spreads to the others."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain
from typing import NamedTuple

from game.engine.board import Board
from game.engine.moves import Move
from game.reviews.analysis.lines import Line
from game.solver import Verdict


class Finish(NamedTuple):
    """A way to win. Neighbours share its tail, so a long game stays small in memory."""

    length: int
    first: Line
    rest: "Finish | None" = None

    def moves(self) -> Iterator[Move]:
        return chain.from_iterable(part.first for part in self._parts())

    def _parts(self) -> Iterator["Finish"]:
        part: Finish | None = self
        while part:
            yield part
            part = part.rest


@dataclass(eq=False, slots=True)
class Position:
    # The first action after which the game stood here.
    first_seq: int
    board: Board
    finish: Finish | None = None
    impossible: bool = False
    # The largest budget that a search from here has had.
    effort: int = 0
    # A wide search for a short finish has found one, so `finish` is a fair estimate.
    measured: bool = False
    # The positions one step away, and that step.
    ahead: dict["Position", Line] = field(default_factory=dict, repr=False)
    behind: dict["Position", Line] = field(default_factory=dict, repr=False)

    @property
    def verdict(self) -> Verdict:
        if self.finish:
            return Verdict.WINNABLE
        return Verdict.IMPOSSIBLE if self.impossible else Verdict.UNKNOWN

    def leads_to(self, other: "Position", step: Line) -> None:
        self.ahead[other] = other.behind[self] = step

    def offer(self, line: Line) -> bool:
        """Keeps a winning line if it is the shortest yet. Whatever leads here can use it too."""
        if not self._improve(Finish(len(line), line)):
            return False
        improved = deque([self])
        while improved:
            position = improved.popleft()
            rest = position.finish
            assert rest
            for earlier, step in position.behind.items():
                if earlier._improve(Finish(len(step) + rest.length, step, rest)):
                    improved.append(earlier)
        return True

    def condemn(self) -> None:
        """Records a proof that there is no win from here, nor from anywhere this leads."""
        lost = [self]
        while lost:
            position = lost.pop()
            position.impossible = True
            lost += (later for later in position.ahead if not later.impossible)

    def _improve(self, finish: Finish) -> bool:
        if self.finish and self.finish.length <= finish.length:
            return False
        self.finish = finish
        return True
