"""Games and replays as the API shows them, within the guard."""

from datetime import datetime
from functools import cache
from typing import TypedDict, cast

from accounts.models import User
from common.api.shapes import Day, Moment
from game.engine.board import BoardJson
from game.engine.rules import RulesJson
from game.engine.scoring import MAX_HINTS
from game.play.deals.guard import guard_on_game, is_outsider, sees_guarded_board
from game.play.log.clock import ms_between
from game.play.log.ledger import Ledger
from game.play.models import Origin, Status
from game.play.refusals import GuardedError
from game.play.terms import Counts, GhostSource, Mode, Restart, Terms
from game.solver import Verdict

REPLAY_VERSION = 1


class Rejection(TypedDict):
    seq: int
    action: str
    reason: str
    message: str


class Summary(TypedDict):
    id: str
    player: str
    username: str
    mode: Mode
    origin: Origin
    rules: RulesJson
    deal: int | None
    race: str | None
    day: Day
    started_at: Moment
    status: Status
    stars: int | None
    moves: int
    time_ms: int | None
    par: int | None
    grade: int | None
    flagged: bool


class TermsJson(TypedDict):
    """What the player may do, and where a win counts."""

    key: str
    name: str
    mode: Mode
    hints: bool
    undo: bool
    pause: bool
    clock: bool
    light: bool
    restart: Restart
    own_time_limit: bool
    one_at_a_time: bool
    live: bool
    ghosts: GhostSource | None
    ranked: bool
    counts: Counts
    rated: bool
    averaged: bool


class GameJson(Summary):
    terms: TermsJson
    deal_verdict: Verdict | None
    seq: int
    guarded: bool
    guard_reason: str | None
    start: BoardJson | None
    board: BoardJson | None
    actions: list[str] | None
    hints_left: int
    paused: bool
    starts_in_ms: int
    elapsed_ms: int
    time_limit_ms: int | None
    remaining_ms: int | None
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


@cache
def terms_json(terms: Terms) -> TermsJson:
    return cast(TermsJson, {name: getattr(terms, name) for name in TermsJson.__annotations__})


def game_json(
    ledger: Ledger, viewer: User | None, now: datetime, actions_after: int = 0
) -> GameJson:
    game, state, deadline = ledger.game, ledger.state, ledger.deadline
    reason = guard_on_game(ledger, viewer, now)
    guarded = reason is not None
    own = game.belongs_to(viewer)
    starts_in_ms = ledger.starts_in_ms(now)
    visible = not guarded or sees_guarded_board(ledger, viewer, now)
    summary = summary_json(ledger, guarded)
    if guarded and summary["race"] and is_outsider(game, viewer):
        summary["race"] = None
    return {
        **summary,
        "deal_verdict": _verdict(game.deal.verdict),
        "terms": terms_json(game.terms),
        "seq": ledger.seq,
        "guarded": guarded,
        "guard_reason": reason,
        "start": state.start.to_json() if visible else None,
        "board": state.board.to_json() if visible else None,
        "actions": [entry.action for entry in ledger.entries[actions_after:]] if visible else None,
        "hints_left": MAX_HINTS - state.hints if game.terms.hints else 0,
        "paused": state.paused,
        "starts_in_ms": starts_in_ms,
        "elapsed_ms": ledger.elapsed_ms(now),
        "time_limit_ms": game.time_limit_ms,
        "remaining_ms": ms_between(now, deadline) - starts_in_ms if deadline else None,
        "flag_reason": game.flag_reason if own and game.flagged else None,
        "verdict": _verdict(game.verdict),
        "rejection": game.rejection if visible else None,
    }


def replay_json(ledger: Ledger, viewer: User | None, now: datetime) -> ReplayJson:
    reason = guard_on_game(ledger, viewer, now)
    if reason and not sees_guarded_board(ledger, viewer, now):
        raise GuardedError(reason)
    return shown_replay_json(ledger, guarded=reason is not None)


def shown_replay_json(ledger: Ledger, guarded: bool) -> ReplayJson:
    """For a viewer whom the guard lets see the cards."""
    return {
        "version": REPLAY_VERSION,
        **summary_json(ledger, guarded),
        "start": ledger.state.start.to_json(),
        "actions": [{"action": entry.action, "at_ms": entry.at_ms} for entry in ledger.entries],
    }


def _verdict(stored: str) -> Verdict | None:
    return Verdict(stored) if stored else None


def summary_json(ledger: Ledger, guarded: bool) -> Summary:
    """For a viewer who may know of the game's race."""
    game = ledger.game
    return {
        "id": game.pk,
        "player": game.player.public_id,
        "username": game.player.username,
        "mode": game.terms.mode,
        "origin": Origin(game.origin),
        "rules": ledger.state.rules.to_json(),
        "deal": None if guarded else game.deal.number,
        "race": game.terms.race_named_by(game.race_id),
        "day": game.day.isoformat(),
        "started_at": game.started_at.isoformat(),
        "status": Status(ledger.status),
        "stars": game.stars,
        "moves": ledger.state.moves,
        "time_ms": game.time_ms,
        "par": game.deal.par,
        "grade": None if guarded else game.deal.grade,
        "flagged": game.flagged,
    }
