"""Puts a board's signs of hardness on the scale of its rule set's winnable deals."""

import json
from bisect import bisect_right
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from game.engine.rules import Rules

# `benchmarks/solver/calibrate.py` writes it.
CALIBRATION_FILE = Path(__file__).with_name("calibration.json")


class Scale(NamedTuple):
    # For each sign, its say divided by its standard deviation.
    weights: list[float]
    # The score at evenly spaced percentiles, from 0 to 100.
    marks: list[float]

    def share_easier(self, signs: Sequence[float]) -> float:
        found, marks = score(signs, self.weights), self.marks
        above = bisect_right(marks, found)
        if above in (0, len(marks)):
            return above / len(marks)
        steps = above - (marks[above] - found) / (marks[above] - marks[above - 1])
        return steps / (len(marks) - 1)


def score(signs: Sequence[float], weights: Sequence[float]) -> float:
    return sum(sign * weight for sign, weight in zip(signs, weights, strict=True))


@cache
def scale_for(rules: Rules) -> Scale:
    return Scale(**json.loads(CALIBRATION_FILE.read_bytes())[rules.key])
