"""Games and replays as the API shows them, within the guard."""

from datetime import datetime
from typing import TypedDict

from accounts.models import User
from config.api.shapes import Day
from game.engine.board import BoardJson
from game.engine.rules import RulesJson
from game.engine.scoring import MAX_HINTS
from game.play.clock import ms_between
from game.play.guard import guard_on_game
from game.play.ledger import Ledger
from game.play.models import Mode, Status
from game.play.refusals import GuardedError
from game.solver import Verdict

REPLAY_VERSION = 1


class Rejection(TypedDict):
    seq: int
    action: str
    reason: str
    message: str


class Summary(TypedDict):
    id: str
    username: str
    mode: Mode
    rules: RulesJson
    deal: int | None
    day: Day
    status: Status
    stars: int | None
    moves: int
    time_ms: int | None
    par: int | None


class GameJson(Summary):
    deal_verdict: Verdict | None
    race: str | None
    seq: int
    guarded: bool
    start: BoardJson | None
    board: BoardJson | None
    actions: list[str] | None
    hints_left: int
    paused: bool
    starts_in_ms: int
    elapsed_ms: int
    time_limit_ms: int | None
    remaining_ms: int | None
    flagged: bool
    flag_reason: str | None
    verdict: Verdict | None
    rejection: Rejection | None


class TimedAction(TypedDict):
    action: str
    at_ms: int


class ReplayJson(Summary):
    version: int
    start: BoardJson
    actions: list[TimedAction]


def game_json(ledger: Ledger, viewer: User | None, now: datetime) -> GameJson:
    game, state, deadline = ledger.game, ledger.state, ledger.deadline
    guarded = guard_on_game(ledger, viewer, now) is not None
    own = game.belongs_to(viewer)
    starts_in_ms = ledger.starts_in_ms(now)
    visible = not guarded or (own and not starts_in_ms)
    return {
        **_summary(ledger, guarded),
        "deal_verdict": _verdict(game.deal.verdict),
        "race": game.race_id,
        "seq": ledger.seq,
        "guarded": guarded,
        "start": state.start.to_json() if visible else None,
        "board": state.board.to_json() if visible else None,
        "actions": [entry.action for entry in ledger.entries] if visible else None,
        "hints_left": MAX_HINTS - state.hints if game.allows_hints else 0,
        "paused": state.paused,
        "starts_in_ms": starts_in_ms,
        "elapsed_ms": ledger.elapsed_ms(now),
        "time_limit_ms": game.time_limit_ms,
        "remaining_ms": ms_between(now, deadline) - starts_in_ms if deadline else None,
        "flagged": game.flagged,
        "flag_reason": game.flag_reason if own and game.flagged else None,
        "verdict": _verdict(game.verdict),
        "rejection": game.rejection if visible else None,
    }


def replay_json(ledger: Ledger, viewer: User | None, now: datetime) -> ReplayJson:
    reason = guard_on_game(ledger, viewer, now)
    if reason and (ledger.starts_in_ms(now) or not ledger.game.belongs_to(viewer)):
        raise GuardedError(reason)
    return {
        "version": REPLAY_VERSION,
        **_summary(ledger, guarded=reason is not None),
        "start": ledger.state.start.to_json(),
        "actions": [{"action": entry.action, "at_ms": entry.at_ms} for entry in ledger.entries],
    }


def _verdict(stored: str) -> Verdict | None:
    return Verdict(stored) if stored else None


def _summary(ledger: Ledger, guarded: bool) -> Summary:
    game = ledger.game
    return {
        "id": game.pk,
        "username": game.player.username,
        "mode": Mode(game.mode),
        "rules": ledger.state.rules.to_json(),
        "deal": None if guarded else game.deal.number,
        "day": game.day.isoformat(),
        "status": Status(ledger.status),
        "stars": game.stars,
        "moves": ledger.state.moves,
        "time_ms": game.time_ms,
        "par": game.deal.par,
    }
