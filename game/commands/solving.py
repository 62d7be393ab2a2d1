"""Runs the solver over many deals on several threads, and keeps the answers in order."""

from argparse import ArgumentTypeError
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from itertools import chain, islice
from typing import NamedTuple, TypeVar

from game.commands.offline import deal_number
from game.engine.board import Board
from game.engine.rules import Rules
from game.solver import Outcome, Verdict, survey

Task = TypeVar("Task")
Answer = TypeVar("Answer")
Search = Callable[[Board, Rules], Outcome]

# Tasks queued for each thread, so that one slow deal does not leave the others idle.
_LOOKAHEAD = 16
# A survey is cut into enough batches to share out and to move a progress bar.
_FEWEST_BATCHES = 64
_LARGEST_BATCH = 500


@dataclass(frozen=True)
class Deals:
    """Deal numbers, kept as ranges since there may be billions."""

    ranges: list[range]

    @classmethod
    def parse(cls, text: str) -> "Deals":
        ranges = []
        for part in text.replace("\u2013", "-").split(","):
            first, dash, last = part.partition("-")
            ranges.append(range(deal_number(first), deal_number(last if dash else first) + 1))
            if not ranges[-1]:
                raise ArgumentTypeError(f"{part!r} runs backwards. Put the lower number first.")
        return cls(ranges)

    def __iter__(self) -> Iterator[int]:
        return chain.from_iterable(self.ranges)

    def __len__(self) -> int:
        return sum(map(len, self.ranges))


class Puzzle(NamedTuple):
    deal: int | None  # None for a board from a file
    start: Board


class Solved(NamedTuple):
    deal: int | None
    start: Board
    outcome: Outcome


class Tally(NamedTuple):
    """What a summary needs of one deal."""

    deal: int | None
    verdict: Verdict
    moves: int = 0


def solve_puzzles(
    puzzles: Iterable[Puzzle], rules: Rules, search: Search, jobs: int
) -> Iterator[Solved]:
    def solve_one(puzzle: Puzzle) -> Solved:
        return Solved(*puzzle, search(puzzle.start, rules))

    return in_order(solve_one, puzzles, jobs)


def survey_deals(deals: Deals, rules: Rules, jobs: int) -> Iterator[Tally]:
    """Verdicts alone, without the cost of building and replaying each solution."""

    def survey_batch(numbers: list[int]) -> list[Tally]:
        return list(map(Tally, numbers, survey(numbers, rules)))

    size = min(len(deals) // _FEWEST_BATCHES + 1, _LARGEST_BATCH)
    remaining = iter(deals)
    batches = iter(lambda: list(islice(remaining, size)), [])
    return chain.from_iterable(in_order(survey_batch, batches, jobs))


def in_order(work: Callable[[Task], Answer], tasks: Iterable[Task], jobs: int) -> Iterator[Answer]:
    """Like `Executor.map`, which would queue every task before it gave the first answer."""
    pending: deque[Future[Answer]] = deque()
    pool = ThreadPoolExecutor(jobs)
    try:
        for task in tasks:
            pending.append(pool.submit(work, task))
            if len(pending) >= _LOOKAHEAD * jobs:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)
