"""The fitted weights of the score, as `benchmarks/solver/tune.py` writes them."""

import json
import random
from functools import cache
from pathlib import Path
from typing import Literal

from game.engine.rules import Rules
from game.engine.variants import HARD, MEDIUM

WEIGHTS_FILE = Path(__file__).with_name("weights.json")

# For the first best-first search, for those that follow if it fails, and for the beam.
Purpose = Literal["fast", "retry", "short"]
Weights = dict[str, int]


def weights_for(rules: Rules, purpose: Purpose) -> Weights:
    """Rule sets that have none of their own play much like classic FreeCell, and get its."""
    fitted = _fitted()
    own = fitted[purpose].get(rules.key)
    if purpose == "retry":
        # A deal that needs a retry is short of room, as those of Hard are.
        return own or fitted["fast"].get(rules.key) or fitted[purpose][HARD.key]
    return own or fitted[purpose][MEDIUM.key]


def variations(weights: Weights, count: int) -> list[Weights]:
    """Seeded variations of the weights. A deal that traps one search seldom traps the next."""
    noise = random.Random(0)

    def varied(term: str, weight: int) -> int:
        if term == "crowding" or not weight:
            return weight
        return round(noise.gauss(weight, 4 + abs(weight) / 4))

    return [{term: varied(term, w) for term, w in weights.items()} for _ in range(count)]


@cache
def _fitted() -> dict[str, dict[str, Weights]]:
    return json.loads(WEIGHTS_FILE.read_bytes())
