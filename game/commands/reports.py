"""The ways in which `solve` prints its answers."""

import json
import textwrap
from collections import Counter, defaultdict
from collections.abc import Iterable

from game.commands.offline import counted
from game.commands.solving import Solved, Tally
from game.engine.formats.standard import write_standard
from game.engine.rules import Rules
from game.solver import Verdict

_WIDTH = 80


def as_json(solved: Solved) -> str:
    deal, _, outcome = solved
    moves = list(map(str, outcome.moves))
    return json.dumps({"deal": deal, "verdict": outcome.verdict, "moves": moves})


def as_text(solved: Solved) -> str:
    moves = " ".join(map(str, solved.outcome.moves))
    return "\n".join([_title(solved), *textwrap.wrap(moves, _WIDTH, break_on_hyphens=False)])


def as_standard(solved: Solved, rules: Rules) -> str:
    return f"{_title(solved)}\n{write_standard(solved.start, rules, solved.outcome.moves)}"


def summary(tallies: Iterable[Tally], with_mean: bool) -> str:
    totals: Counter[Verdict] = Counter()
    not_won = defaultdict(list)
    moves = 0
    for tally in tallies:
        totals[tally.verdict] += 1
        moves += tally.moves
        if tally.deal and tally.verdict is not Verdict.WINNABLE:
            not_won[tally.verdict].append(tally.deal)

    counts = ", ".join(f"{totals[verdict]} {verdict}" for verdict in Verdict)
    lines = [f"{counted(totals.total(), 'deal')}: {counts}"]
    if with_mean and totals[Verdict.WINNABLE]:
        lines.append(f"Mean moves: {moves / totals[Verdict.WINNABLE]:.2f}")
    lines += (
        f"{verdict.capitalize()}: {','.join(map(str, deals))}"
        for verdict, deals in sorted(not_won.items())
    )
    return "\n".join(lines)


def _title(solved: Solved) -> str:
    deal, _, outcome = solved
    length = f" in {counted(len(outcome.moves), 'move')}" if outcome.moves else ""
    return f"{f'Deal {deal}' if deal else 'Board'}: {outcome.verdict}{length}"
