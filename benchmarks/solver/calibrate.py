"""Reads the signs of hardness in random winnable deals, and writes calibration.json.

    python -m benchmarks.solver.calibrate [RULE_SET ...]

The deals are seeded, so a run gives the same file again until the signs or the searches change.
"""

import argparse
import json
from itertools import islice
from random import Random

import numpy as np
from tqdm import tqdm

from game.engine.deals import FIRST_DEAL, LAST_DEAL, deal_board
from game.engine.rules import Rules
from game.engine.variants import RULE_SETS
from game.solver.scales import CALIBRATION_FILE, Scale, score
from game.solver.signs import SAY, Signs, read_signs

PERCENTILES = range(0, 101, 2)
# In some games a sign hardly varies, and its rare changes would then outweigh all else.
LEAST_SPREADS = Signs(losses=0.1, effort=0.5, cells=0.5, length=1)


def sample_size(rules: Rules) -> int:
    """Larger for the games that are played most, and smaller for those that take longest."""
    if rules.difficulty:
        return 1000
    return 400 if rules.decks == 1 else 300


def calibrate(rules: Rules) -> Scale:
    chance, size = Random(rules.key), sample_size(rules)
    boards = iter(lambda: deal_board(chance.randint(FIRST_DEAL, LAST_DEAL), rules), None)
    winnable = filter(None, (read_signs(board, rules) for board in boards))
    sample = list(tqdm(islice(winnable, size), rules.key, size, unit=" deals", disable=None))
    weights = (SAY / np.maximum(np.std(sample, axis=0), LEAST_SPREADS)).round(3).tolist()
    scores = [score(signs, weights) for signs in sample]
    return Scale(weights, np.percentile(scores, PERCENTILES).round(3).tolist())


def main() -> None:
    parser = argparse.ArgumentParser(description="Calibrates hardness for these rule sets, or all.")
    parser.add_argument("keys", nargs="*", metavar="RULE_SET")
    keys = parser.parse_args().keys or list(RULE_SETS)
    if unknown := [key for key in keys if key not in RULE_SETS]:
        parser.error(f"There is no rule set {unknown[0]!r}. Choose from {', '.join(RULE_SETS)}.")
    for key in keys:
        scale = calibrate(RULE_SETS[key])
        table = json.loads(CALIBRATION_FILE.read_bytes()) | {key: scale._asdict()}
        lines = (f'  "{each}": {json.dumps(table[each])}' for each in RULE_SETS if each in table)
        CALIBRATION_FILE.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


if __name__ == "__main__":
    main()
