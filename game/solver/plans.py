"""Which searches are made on a position, in what order, and for how long."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate, count, takewhile
from typing import NamedTuple

import numpy as np

from game.engine.rules import Build, Rules
from game.solver.encoding import encode_games, fitted_games
from game.solver.kernel.layout import Array
from game.solver.kernel.turns import TURN, Plan
from game.solver.weights import variations, weights_for

FIRST_QUOTA = 220
EARLY_RESTARTS = 13
EARLY_GROWTH = 1.25
LATE_GROWTH = 1.5
RETRIES = 23
# A win that all the restarts miss may lie deep in one crowd, so one search hardly minds crowds.
PATIENT_CROWDING_SHARE = 0.1
# A try at a proof is wasted on a position that can be won, which a small budget cannot afford.
LEAST_TO_REFUTE = 100_000


class Turn(NamedTuple):
    """A TURN record."""

    quota: int
    game: int = 0
    refutes: bool = False


def solving_plan(rules: Rules, positions: int) -> Plan:
    """Short searches under varied weights, a try at a quick proof, longer ones, then the rest."""
    games = _solving_games(rules)
    early = restarts(rules, positions // 2)[:EARLY_RESTARTS]
    late = restarts(rules, positions // 8)[EARLY_RESTARTS:]
    patient = [Turn(positions // 4, len(games) - 1)] if late else []
    turns = [*early, *_refutation(rules, positions), *late, *patient, Turn(positions)]
    return Plan(games, np.array(turns, TURN), positions)


def proving_plan(rules: Rules, positions: int) -> Plan:
    turns = [*_refutation(rules, positions), Turn(positions)]
    return Plan(fitted_games(rules, "fast"), np.array(turns, TURN), positions)


def glancing_plan(rules: Rules, positions: int) -> Plan:
    return Plan(fitted_games(rules, "fast"), np.array([Turn(positions)], TURN), positions)


def restarts(rules: Rules, positions: int) -> list[Turn]:
    """As many ever longer searches as fit within these positions."""
    spent = takewhile(lambda total: total <= positions, accumulate(_quotas(rules)))
    turns = zip(spent, _quotas(rules), strict=False)
    return [Turn(quota, turn % (1 + RETRIES)) for turn, (_, quota) in enumerate(turns)]


@lru_cache(maxsize=64)
def _solving_games(rules: Rules) -> Array:
    first, retry = weights_for(rules, "fast"), weights_for(rules, "retry")
    patient = retry | {"crowding": round(retry["crowding"] * PATIENT_CROWDING_SHARE)}
    return encode_games(rules, [first, *variations(retry, RETRIES), patient])


def _quotas(rules: Rules) -> Iterator[int]:
    quota: float = FIRST_QUOTA * rules.decks**2
    for turn in count(1):
        yield int(quota)
        quota *= EARLY_GROWTH if turn < EARLY_RESTARTS else LATE_GROWTH


def has_sketches(rules: Rules) -> bool:
    """A sketch holds one deck, knows a card's parents by one kind, and moves a card at a time."""
    return rules.decks == 1 and rules.build != Build.OTHER_SUIT and not rules.unlimited_runs


def _refutation(rules: Rules, positions: int) -> list[Turn]:
    is_worthwhile = has_sketches(rules) and positions >= LEAST_TO_REFUTE
    return [Turn(positions // 2, refutes=True)] if is_worthwhile else []
