"""The fitted weights of the score, as `benchmarks/solver/tune.py` writes them."""

import json
import random
from functools import cache
from pathlib import Path
from typing import Literal

from game.engine.rules import Rules
from game.engine.variants import MEDIUM

WEIGHTS_FILE = Path(__file__).with_name("weights.json")

Purpose = Literal["fast", "short"]
Weights = dict[str, int]


def weights_for(rules: Rules, purpose: Purpose) -> Weights:
    """Rule sets that have none of their own play much like classic FreeCell, and get its."""
    fitted = _fitted()[purpose]
    return fitted.get(rules.key, fitted[MEDIUM.key])


def variations(weights: Weights, count: int) -> list[Weights]:
    """The weights, then seeded variations. A deal that traps one search seldom traps the next."""
    noise = random.Random(0)

    def varied(term: str, weight: int) -> int:
        if term == "crowding":
            return weight
        return round(noise.gauss(weight, 4 + abs(weight) / 4))

    others = [{term: varied(term, w) for term, w in weights.items()} for _ in range(count - 1)]
    return [weights, *others]


@cache
def _fitted() -> dict[str, dict[str, Weights]]:
    return json.loads(WEIGHTS_FILE.read_bytes())
