"""The fitted weights of the score, as `benchmarks/solver/tune.py` writes them."""

import json
from functools import cache
from pathlib import Path
from typing import Literal

from game.engine.rules import Rules
from game.engine.variants import RULE_SETS

WEIGHTS_FILE = Path(__file__).with_name("weights.json")

Purpose = Literal["fast", "short"]
Weights = dict[str, int]

_CLASSIC_BY_CELLS = ("onecell", "onecell", "twocell", "hard", "medium", "easy")


def weights_for(rules: Rules, purpose: Purpose) -> list[Weights]:
    """The sets that take turns. Rules that have none of their own get classic FreeCell's."""
    key = rules.key
    if key in _CLASSIC_BY_CELLS or key not in RULE_SETS:
        key = _CLASSIC_BY_CELLS[min(rules.cells, len(_CLASSIC_BY_CELLS) - 1)]
    fitted = _fitted()[purpose]
    return fitted.get(key, fitted["medium"])


@cache
def _fitted() -> dict[str, dict[str, list[Weights]]]:
    return json.loads(WEIGHTS_FILE.read_bytes())
