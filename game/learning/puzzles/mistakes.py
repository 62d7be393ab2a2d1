"""Learn from your mistakes: the key moves of a player's own review, to try again.

Nothing is stored, and no try is rated.
"""

from collections.abc import Sequence
from datetime import datetime
from enum import StrEnum
from typing import NamedTuple, TypedDict

from accounts.models import User
from common.refusals import NotFoundError, RefusalError
from game import solver
from game.engine.actions import parse_action
from game.engine.board import Board, BoardJson
from game.engine.moves import HOME, parse_move
from game.engine.referee import apply_move
from game.engine.rules import Rules, RulesJson
from game.engine.state import GameState
from game.learning.puzzles.generator.playouts import with_safe_cards_home
from game.learning.puzzles.judging import PROOF_BUDGET, Line, played_out
from game.play.deals.solver_gate import solver_turn
from game.play.refusals import NotYourGameError
from game.reviews.analysis.findings import KeyMove
from game.reviews.analysis.inquiry import LEAST_DETOUR, WIDE
from game.reviews.models import WorkStatus
from game.reviews.presentation import review_json
from game.reviews.reviewing import reviewable_ledger, standing_review


class NotReviewedError(RefusalError):
    def __init__(self) -> None:
        message = "Mistakes come from the game's review. Ask for that first, and let it finish."
        super().__init__("not_reviewed", message, status=409)


class TryVerdict(StrEnum):
    GOOD = "good"
    # The mistake itself.
    SAME = "same"
    LOSES = "loses"
    DETOUR = "detour"
    # The solver found neither a win nor a proof that there is none.
    UNKNOWN = "unknown"


class MistakeJson(KeyMove):
    """A key move of the review, with the `board` before it. `move` counts from 1."""

    move: int
    board: BoardJson


class MistakesJson(TypedDict):
    game: str
    rules: RulesJson
    mistakes: list[MistakeJson]


class TryJson(TypedDict):
    """`cost` is for a `detour`: about how many moves it adds to the shortest finish found."""

    verdict: TryVerdict
    cost: int | None


class Mistake(NamedTuple):
    key_move: KeyMove
    before: GameState
    # The length of the shortest finish that the review found from there.
    moves_left: int


class Mistakes(NamedTuple):
    game_id: str
    rules: Rules
    by_seq: dict[int, Mistake]

    def to_json(self) -> MistakesJson:
        return {
            "game": self.game_id,
            "rules": self.rules.to_json(),
            "mistakes": [
                {**key_move, "move": before.moves + 1, "board": before.board.to_json()}
                for key_move, before, _ in self.by_seq.values()
            ],
        }


def mistakes_in(game_id: str, player: User | None, now: datetime) -> Mistakes:
    ledger = reviewable_ledger(game_id, player, now)
    if not ledger.game.belongs_to(player):
        raise NotYourGameError
    review = standing_review(ledger)
    if review is None or review.status != WorkStatus.DONE:
        raise NotReviewedError
    found = review_json(review, ledger)
    key_moves = {each["seq"]: each for each in found["key_moves"]}
    state, by_seq = GameState.begin(ledger.state.start, ledger.state.rules), {}
    for seq, entry in enumerate(ledger.entries[: max(key_moves, default=0)], start=1):
        if seq in key_moves:
            moves_left = found["positions"][seq - 1]["moves_left"] or 0
            by_seq[seq] = Mistake(key_moves[seq], state, moves_left)
        state = state.after(parse_action(entry.action))
    return Mistakes(game_id, state.rules, by_seq)


def judge_try(game_id: str, seq: int, texts: Sequence[str], player: User, now: datetime) -> TryJson:
    """In place of a losing move, any that keeps the win is good. A detour needs a shorter way."""
    _, rules, by_seq = mistakes_in(game_id, player, now)
    if seq not in by_seq:
        raise NotFoundError("mistake")
    key_move, before, moves_left = by_seq[seq]
    line = played_out(before.board, texts, rules)
    if any(move.target != HOME for move in line.moves[:-1]):
        message = "A try is one move. Only moves to a foundation may come before it."
        raise RefusalError("one_move_only", message, status=422)
    if _alike(line.end, apply_move(before.board, parse_move(key_move["better"]), rules), rules):
        return {"verdict": TryVerdict.GOOD, "cost": None}
    if _alike(line.end, played_out(before.board, key_move["played"].split(), rules).end, rules):
        return {"verdict": TryVerdict.SAME, "cost": None}
    with solver_turn(player.pk):
        return _searched(line, rules, moves_left if key_move["kind"] == "detour" else None)


def _searched(line: Line, rules: Rules, to_match: int | None) -> TryJson:
    """`to_match` is the length of finish that a good try keeps to, if length matters."""
    found = solver.solve(line.end, rules, PROOF_BUDGET)
    if found.verdict is not solver.Verdict.WINNABLE:
        is_lost = found.verdict is solver.Verdict.IMPOSSIBLE
        return {"verdict": TryVerdict.LOSES if is_lost else TryVerdict.UNKNOWN, "cost": None}
    if to_match is not None:
        # With the effort that the review gave the move that was played.
        short = solver.solve_short(line.end, rules, solver.Budget(WIDE)).moves or found.moves
        if (cost := len(line.moves) + len(short) - to_match) >= LEAST_DETOUR:
            return {"verdict": TryVerdict.DETOUR, "cost": cost}
    return {"verdict": TryVerdict.GOOD, "cost": None}


def _alike(one: Board, other: Board, rules: Rules) -> bool:
    """Which cell or empty column a card went to makes no difference, and nor does a safe card."""
    one, other = with_safe_cards_home(one, rules), with_safe_cards_home(other, rules)
    return sorted(one.columns) == sorted(other.columns) and one.foundations == other.foundations
