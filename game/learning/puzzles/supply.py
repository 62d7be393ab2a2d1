"""Where puzzles come from: the starters that are shipped, simulated play, and finished games."""

import hashlib
import json
from collections.abc import Iterator
from datetime import datetime
from itertools import islice

from game.engine.variants import DIFFICULTIES, MEDIUM
from game.learning.puzzles.generator.making import Maker
from game.learning.puzzles.generator.playouts import decisions_along
from game.learning.puzzles.generator.problems import Problem
from game.learning.puzzles.generator.starters import read_starters
from game.learning.puzzles.models import Puzzle
from game.learning.puzzles.rating import first_estimate
from game.play.deals.guard import guard_on, guard_on_game
from game.play.log.ledger import Ledger
from game.play.log.store import read_ledger
from game.play.models import PUBLIC_ID_LENGTH, Game, Origin, Status

# Workers keep this many that nobody has tried.
UNTRIED_WANTED = 500
# Each turn holds a worker for about a second.
MADE_PER_TURN = 10
_RECENT_GAMES = 200
_LONGEST_LOG = 1000


def stock_starters() -> None:
    """Two processes may do so at once: a puzzle's id follows from what it is."""
    if not Puzzle.objects.exists():
        Puzzle.objects.bulk_create(map(puzzle_for, read_starters()), ignore_conflicts=True)


def puzzle_for(problem: Problem, deal_id: int | None = None) -> Puzzle:
    """Unsaved."""
    board, card = problem.board.to_json(), str(problem.card or "")
    digest = hashlib.sha256(json.dumps([problem.rules.key, board, problem.goal, card]).encode())
    return Puzzle(
        id=digest.hexdigest()[:PUBLIC_ID_LENGTH],
        rules_key=problem.rules.key,
        board=board,
        goal=problem.goal,
        card=card,
        par=problem.par,
        solution=" ".join(map(str, problem.moves)),
        tricky=problem.tricky,
        deal_id=deal_id,
        **first_estimate(problem),
    )


def top_up(now: datetime, seed: int | None = None) -> None:
    """Makes a few of those that are missing: from finished games if it can, else by simulation."""
    stock_starters()
    wanted = min(MADE_PER_TURN, UNTRIED_WANTED - Puzzle.objects.filter(attempts=0).count())
    if wanted <= 0:
        return
    maker, made = Maker(seed), []
    for ledger in islice(_open_to_all(now), wanted):
        state = ledger.state
        moves = (move for played in state.undo_stack for move in played.step)
        if problem := maker.from_game(
            decisions_along(state.start, moves, state.rules), state.rules
        ):
            made.append(puzzle_for(problem, ledger.game.deal_id))
    simulated = maker.from_simulated_play(MEDIUM)
    made += map(puzzle_for, islice(simulated, wanted - len(made)))
    Puzzle.objects.bulk_create(made, ignore_conflicts=True)


def _open_to_all(now: datetime) -> Iterator[Ledger]:
    """Recent games that anyone may see, one for each deal that has given no puzzle yet."""
    recent = list(Game.objects.order_by("-started_at").values_list("pk", flat=True)[:_RECENT_GAMES])
    finished = Game.objects.filter(
        pk__in=recent,
        status__in=(Status.WON, Status.LOST),
        origin=Origin.PLAYED,
        moves__gt=0,
        seq__lte=_LONGEST_LOG,
        deal__rules_key__in=DIFFICULTIES,
        deal__number__isnull=False,
        deal__puzzle=None,
    )
    for game_id in dict(finished.order_by("?").values_list("deal", "pk")).values():
        ledger = read_ledger(game_id)
        if not (guard_on_game(ledger, None, now) or guard_on(ledger.game.deal, None, now)):
            yield ledger
