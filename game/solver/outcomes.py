"""What a search may spend, and what it finds."""

from dataclasses import dataclass
from enum import StrEnum

from game.engine.moves import Move

MEGABYTE = 10**6


class Verdict(StrEnum):
    WINNABLE = "winnable"
    # Only after a complete search.
    IMPOSSIBLE = "impossible"
    # The budget ran out.
    UNKNOWN = "unknown"


@dataclass(frozen=True, slots=True)
class Budget:
    """A search gives up when it has expanded this many positions, or filled this much memory."""

    positions: int = 2_000_000
    memory_bytes: int = 256 * MEGABYTE


@dataclass(frozen=True, slots=True)
class Outcome:
    verdict: Verdict
    # If winnable, every move to the end of the game, as replayed by the engine.
    moves: tuple[Move, ...] = ()
    # How many positions were expanded.
    positions: int = 0
