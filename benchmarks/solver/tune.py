"""Fits the weights of the solver's score by CMA-ES, and writes them to weights.json.

    python -m benchmarks.solver.tune fast medium hard --seconds 120

Each generation plays fresh deals, all far above the range that the benchmarks use.
"""

import argparse
import json
import time
from collections.abc import Callable, Sequence
from functools import partial
from typing import get_args

import cma
import numpy as np
from tqdm import tqdm

from game.engine.cards import ACE
from game.engine.deals import deal_board
from game.engine.rules import Rules
from game.engine.variants import RULE_SETS
from game.solver import Budget, Verdict, survey
from game.solver.attempts import Solution, line_to
from game.solver.batches import search_numbered
from game.solver.encoding import EncodedBoard, encode_games
from game.solver.kernel import beam
from game.solver.kernel.layout import SCORE_TERMS, TERMS, Array, Record
from game.solver.kernel.moves import MOVE
from game.solver.kernel.turns import TURN, Plan
from game.solver.kernel.workspace import GAVE_UP, new_workspace
from game.solver.plans import Turn, restarts
from game.solver.weights import WEIGHTS_FILE, Purpose, Weights, variations, weights_for

FIRST_TUNING_DEAL = 10**7
POPULATION = 24
# Scaling all weights alike changes nothing, so their mean size is held here.
MEAN_WEIGHT = 15
# Taking up a position costs about as much as trying this many moves.
MOVES_PER_VISIT = 3
# And expanding one, with its visits, as this many.
MOVES_PER_POSITION = 10

Cost = Callable[[Weights], float]


def work(
    rules: Rules, numbers: Sequence[int], turns: Sequence[Turn], first: Weights, retry: Weights
) -> float:
    """The mean work for a verdict, counted in moves tried.

    The searches restart as those of `solve` do, so a slow deal counts for what it really costs.
    """
    ends, state = play_turns(rules, numbers, turns, [first, *variations(retry, turns[-1].game)])
    done = state["moves_tried"] + MOVES_PER_VISIT * state["visits"]
    # A deal that is still undecided will take about as much again.
    to_come = np.count_nonzero(ends == GAVE_UP) * sum(turn.quota for turn in turns)
    return (done + MOVES_PER_POSITION * to_come) / len(numbers)


def play_turns(
    rules: Rules, numbers: Sequence[int], turns: Sequence[Turn], weight_sets: Sequence[Weights]
) -> tuple[Array, Record]:
    """How each deal's searches ended, and the state that counts their work."""
    positions = sum(turn.quota for turn in turns)
    plan = Plan(encode_games(rules, weight_sets), np.array(turns, TURN), positions)
    space = new_workspace(plan.games[0], positions, Budget().memory_bytes)
    return search_numbered(numbers, rules, space, plan), space.state[0]


def detours(rules: Rules, starts: Sequence[EncodedBoard], width: int, weights: Weights) -> float:
    """The mean number of moves, other than to a foundation, that an unguided beam needs."""
    games, levels = encode_games(rules, [weights]), rules.pack_size
    total = 0
    for start in starts:
        space = beam.new_workspace(width, levels, 0)
        end = beam.search_beam(space, games, start.supports, np.empty(0, MOVE), width, levels)
        total += Solution(start, line_to(end, space.nodes)).detours if end else levels
    return total / len(starts)


def fresh_trial(purpose: Purpose, rules: Rules, deals: int, effort: int) -> Cost:
    first = int(np.random.default_rng().integers(FIRST_TUNING_DEAL, 2**30))
    numbers = range(first, first + deals)
    if purpose == "fast":
        turns, retry = restarts(rules, effort), weights_for(rules, "retry")
        return lambda weights: work(rules, numbers, turns, weights, retry)
    if purpose == "retry":
        (opening, *turns), fast = restarts(rules, effort), weights_for(rules, "fast")
        ends, _ = play_turns(rules, numbers, [opening], [fast])
        slow = [number for number, end in zip(numbers, ends, strict=True) if end == GAVE_UP]
        return partial(work, rules, slow, turns, fast)
    verdicts = survey(numbers, rules, Budget(positions=20_000))
    starts = [
        EncodedBoard(deal_board(number, rules), rules, rules.fixed_base or ACE)
        for number, verdict in zip(numbers, verdicts, strict=True)
        if verdict is Verdict.WINNABLE
    ]
    return partial(detours, rules, starts, effort)


def fit(purpose: Purpose, rules: Rules, options: argparse.Namespace) -> Weights:
    terms = SCORE_TERMS if purpose == "short" else TERMS

    def as_weights(vector: np.ndarray) -> Weights:
        scaled = vector * MEAN_WEIGHT / np.abs(vector).mean()
        return {term: round(weight) for term, weight in zip(terms, scaled.tolist(), strict=True)}

    current = weights_for(RULE_SETS[options.start_from or rules.key], purpose)
    start = np.array(list(as_weights(np.array([current.get(t, 0) for t in terms])).values()))
    # Under this much noise, the step size would drift if it were left to adapt.
    settings = {
        "AdaptSigma": False,
        "CMA_on": 0,
        "popsize": POPULATION,
        "CMA_stds": 4 + np.abs(start) / 4,
        "verbose": -9,
    }
    strategy = cma.CMAEvolutionStrategy(start, options.step, settings)
    means, stop = [], time.process_time() + options.seconds
    with tqdm(desc=rules.key, unit=" generations", mininterval=20) as progress:
        while time.process_time() < stop:
            cost = fresh_trial(purpose, rules, options.deals, options.effort)
            vectors = strategy.ask()
            costs = [cost(as_weights(vector)) for vector in vectors]
            strategy.tell(vectors, costs)
            strategy.sigma = options.step * (
                0.3 + 0.7 * (stop - time.process_time()) / options.seconds
            )
            means.append(strategy.mean.copy())
            progress.set_postfix(cost=np.median(costs), refresh=False)
            progress.update()
    # The costs are noisy, so the last generations together are better than the very last.
    return as_weights(np.mean(means[len(means) // 2 :], axis=0))


def save(purpose: Purpose, key: str, weights: Weights) -> None:
    fitted = json.loads(WEIGHTS_FILE.read_bytes())
    fitted[purpose][key] = weights
    WEIGHTS_FILE.write_text(json.dumps(fitted, indent=2) + "\n", encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description="Fits the weights of the solver's score.")
    parser.add_argument("purpose", choices=get_args(Purpose))
    parser.add_argument("keys", nargs="+", choices=RULE_SETS, metavar="RULE_SET")
    parser.add_argument("--seconds", type=float, default=120, help="CPU time for each rule set")
    parser.add_argument("--deals", type=int, default=100, help="deals in each generation")
    parser.add_argument("--effort", type=int, required=True, help="positions, or a beam's width")
    parser.add_argument("--step", type=float, default=1, help="how far the first trials stray")
    parser.add_argument("--start-from", choices=RULE_SETS, metavar="RULE_SET")
    options = parser.parse_args()
    for key in options.keys:
        save(options.purpose, key, fit(options.purpose, RULE_SETS[key], options))


if __name__ == "__main__":
    main()
