"""The measurements, one for each row of the table in docs/contributors/solver.md."""

import os
import re
import resource
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from statistics import mean, median, quantiles
from typing import NamedTuple, TypeVar

from platformdirs import user_cache_path

from benchmarks.solver.players import careful_play, careless_play
from game.engine.deals import deal_board
from game.engine.formats.boards import write_board
from game.engine.variants import MEDIUM, RULE_SETS
from game.solver import Verdict, draw_winnable, find_hint, grade_board, prove, solve, solve_short

Result = TypeVar("Result")

MANAGE = Path(__file__).parents[2] / "manage.py"
DEALS = 32_000
PAR_DEALS = range(1, 101)
HINT_DEALS = range(1, 201)
IMPOSSIBLE_DEAL = 11982
HARD_DEALS = ((94717719, 4), (6825625742, 4), (384243, 2))
REPEATS = 9
DRAWS = 30
GRADED_DEALS = 200
GRADED_VARIANT_DEALS = 15

# Python keeps its bytecode, as it does after a usual install. Without, each start takes seconds.
ENVIRONMENT = os.environ | {
    "PYTHONDONTWRITEBYTECODE": "",
    "PYTHONPYCACHEPREFIX": os.fspath(user_cache_path("freecell-arena") / "benchmark-bytecode"),
    "FREECELL_SOLVER_QUIET": "1",
}


class Row(NamedTuple):
    work: str
    ours: str
    peer: str
    target: str
    met: bool


def timed(work: Callable[..., Result], *arguments: object) -> tuple[float, Result]:
    start = time.process_time()
    result = work(*arguments)
    return time.process_time() - start, result


def run(command: str | list[str], text: str = "") -> tuple[float, str]:
    """A program's CPU time, start-up included, and its output."""
    words = command.split() if isinstance(command, str) else command
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    output = subprocess.run(
        words, input=text, stdout=subprocess.PIPE, text=True, env=ENVIRONMENT, check=False
    ).stdout
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, output


def fc_solve(options: str, number: int) -> tuple[float, str]:
    return run(f"fc-solve {options} -", write_board(deal_board(number, MEDIUM), MEDIUM))


def many_deals(first: int, cells: int, presets: list[str], impossible: int, target: float) -> Row:
    last = first + DEALS - 1
    ours = [sys.executable, os.fspath(MANAGE), "solve", "--summary", f"--cells={cells}"]
    run([*ours, "--deals=1"])  # Warms the bytecode.
    seconds, summary = run([*ours, f"--deals={first}-{last}"])
    command = f"freecell-solver-range-parallel-solve {first} {last} 1000000 --freecells-num {cells}"
    peer_seconds, preset = min((run(f"{command} -l {preset}")[0], preset) for preset in presets)
    exact = f" {impossible} impossible, 0 unknown" in summary
    return Row(
        f"Deals {first:,} to {last:,}, {cells} cells",
        f"{DEALS / seconds:,.0f} a second: {peer_seconds / seconds:.2f}×",  # noqa: RUF001
        f"{DEALS / peer_seconds:,.0f} a second (`-l {preset}`)",
        f"{target:g}×, {impossible} impossible, none unknown",  # noqa: RUF001
        exact and peer_seconds / seconds >= target,
    )


def proof() -> Row:
    options = "--method soft-dfs -to 01ABCDE -sp r:tf"
    board = deal_board(IMPOSSIBLE_DEAL, MEDIUM)
    ours, whole, start_up = [], [], []
    for _ in range(REPEATS):
        seconds, outcome = timed(prove, board, MEDIUM)
        ours.append(seconds)
        whole.append(fc_solve(options, IMPOSSIBLE_DEAL)[0])
        start_up.append(fc_solve(f"{options} --max-iters 1", IMPOSSIBLE_DEAL)[0])
    peer = median(whole) - median(start_up)
    return Row(
        f"Proving {IMPOSSIBLE_DEAL} impossible, start-up aside",
        f"{median(ours) * 1000:.0f} ms",
        f"{peer * 1000:.0f} ms",
        "Faster",
        outcome.verdict is Verdict.IMPOSSIBLE and median(ours) < peer,
    )


def hard_deals() -> Row:
    reports, verdicts = [], set()
    for number, cells in HARD_DEALS:
        rules = replace(MEDIUM, cells=cells)
        seconds, outcome = timed(solve, deal_board(number, rules), rules)
        reports.append(f"{number} with {cells} cells is {outcome.verdict} in {seconds:.1f} s")
        verdicts.add(outcome.verdict)
    return Row("Hard deals", "; ".join(reports), "", "Decided", Verdict.UNKNOWN not in verdicts)


def par() -> Row:
    times, lengths, peer_times, peer_lengths = [], [], [], []
    for number in PAR_DEALS:
        seconds, outcome = timed(solve_short, deal_board(number, MEDIUM), MEDIUM)
        times.append(seconds)
        lengths.append(len(outcome.moves))
        seconds, output = fc_solve("-l ve -m", number)
        peer_times.append(seconds)
        peer_lengths.append(len(re.findall("^Move ", output, re.MULTILINE)))
    return Row(
        f"Par, deals 1 to {PAR_DEALS[-1]}",
        f"{mean(lengths):.2f} moves at {mean(times) * 1000:.0f} ms",
        f"{mean(peer_lengths):.2f} at {mean(peer_times) * 1000:.0f} ms (`-l ve`)",
        "80.5, in no more time",
        all(lengths) and mean(lengths) <= 80.5 and mean(times) <= mean(peer_times),
    )


def hints() -> Row:
    reports, worst_p99 = [], 0.0
    for name, play in (("careful", careful_play), ("careless", careless_play)):
        found = [timed(find_hint, state) for number in HINT_DEALS for state in play(number, MEDIUM)]
        times = [seconds * 1000 for seconds, _ in found]
        verdicts = [hint.verdict for _, hint in found]
        p99 = quantiles(times, n=100)[-1]
        worst_p99 = max(worst_p99, p99)
        reports.append(
            f"{name} play, {len(found):,} positions ({verdicts.count(Verdict.IMPOSSIBLE)} lost, "
            f"{verdicts.count(Verdict.UNKNOWN)} unknown): median {median(times):.0f} ms, "
            f"p99 {p99:.0f} ms, worst {max(times):.0f} ms"
        )
    return Row("A hint, 4 cells", "; ".join(reports), "", "p99 under 100 ms", worst_p99 < 100)


def hint_memory() -> Row:
    _, output = run([sys.executable, "-m", "benchmarks.solver.memory"])
    megabytes = float(output)
    work = "Memory of a search that fills a hint's allowance"
    return Row(work, f"{megabytes:.0f} MB", "", "256 MB", megabytes <= 256)


def drawing() -> Row:
    means = {
        key: mean(timed(draw_winnable, rules)[0] for _ in range(DRAWS))
        for key, rules in RULE_SETS.items()
    }
    slowest = max(means, key=lambda key: means[key])
    return Row(
        f"Drawing a proven deal, mean of {DRAWS}",
        f"{means[MEDIUM.key] * 1000:.0f} ms; for the slowest rule set, `{slowest}`, "
        f"{means[slowest] * 1000:.0f} ms",
        "",
        "Under 2 s for each",
        means[slowest] < 2,
    )


def grading() -> Row:
    times = {
        key: [
            timed(grade_board, deal_board(number, rules), rules)[0] * 1000
            for number in range(1, 1 + (GRADED_DEALS if rules == MEDIUM else GRADED_VARIANT_DEALS))
        ]
        for key, rules in RULE_SETS.items()
    }
    slowest, classic = max(times, key=lambda key: median(times[key])), times[MEDIUM.key]
    return Row(
        f"A grade, deals 1 to {GRADED_DEALS}; for other rule sets, 1 to {GRADED_VARIANT_DEALS}",
        f"Median {median(classic):.0f} ms, worst {max(classic):.0f} ms; for the slowest rule set, "
        f"`{slowest}`, median {median(times[slowest]):.0f} ms; worst of all "
        f"{max(map(max, times.values())):,.0f} ms",
        "",
        "Median under 300 ms for each",
        median(times[slowest]) < 300,
    )


ROWS: dict[str, Callable[[], Row]] = {
    "four-cells": partial(many_deals, 1, 4, ["lg", "cm"], impossible=1, target=2.7),
    "middle-deals": partial(many_deals, 500_001, 4, ["lg", "cm"], impossible=2, target=2.7),
    "late-deals": partial(many_deals, 968_001, 4, ["lg", "cm"], impossible=0, target=2.7),
    "three-cells": partial(many_deals, 1, 3, ["lg"], impossible=199, target=2.7),
    "hard-deals": hard_deals,
    "proof": proof,
    "par": par,
    "hints": hints,
    "memory": hint_memory,
    "drawing": drawing,
    "grading": grading,
}
