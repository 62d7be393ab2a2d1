"""A game as of one sequence number, and what may be added to it. Nothing here writes."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from common.refusals import RefusalError
from game.engine.actions import SERVER_COMMANDS, Action, Command, format_action, parse_action
from game.engine.errors import EngineError, IllegalError, MalformedError
from game.engine.replay import Fault, play_on
from game.engine.state import GameState
from game.play.log.clock import MILLISECOND, Clock, countdown_ms, ms_between
from game.play.models import Game, Status
from game.play.refusals import ConflictError, GameOverError

MAX_LOG_LENGTH = 5000


class Entry(NamedTuple):
    action: str
    at_ms: int
    advice: str = ""


@dataclass(frozen=True, slots=True)
class Ledger:
    # The row as it was read. `status` and `seq` here run ahead of it as actions are added.
    game: Game
    status: str
    entries: tuple[Entry, ...]
    state: GameState
    clock: Clock
    # The first illegal entry. Only a submission, or a log that was tampered with, has one.
    fault: Fault | None = None

    @classmethod
    def of(cls, game: Game, entries: Iterable[Entry]) -> "Ledger":
        state = GameState.begin(game.deal.board, game.deal.rules)
        dealt = cls(game, game.status, (), state, Clock.starting_at(game.seen_before_ms))
        return dealt.caught_up(game, entries)

    def caught_up(self, game: Game, later: Iterable[Entry]) -> "Ledger":
        """With the row as it was read again, and the entries that have been logged meanwhile."""
        later, state, clock, fault = tuple(later), self.state, self.clock, self.fault
        if fault is None:
            state, fault = play_on(state, (entry.action for entry in later), self.seq + 1)
        for entry in later:
            clock = clock.after(entry.action, entry.at_ms)
        return Ledger(game, game.status, self.entries + later, state, clock, fault)

    @property
    def seq(self) -> int:
        return len(self.entries)

    @property
    def is_open(self) -> bool:
        return self.status == Status.PLAYING

    @property
    def active_at(self) -> datetime:
        return self.game.started_at + self.clock.last_action_ms * MILLISECOND

    @property
    def runs_out_at(self) -> datetime | None:
        limit_ms = self.game.time_limit_ms
        if limit_ms is None or self.state.paused:
            return None
        return self.game.started_at + (limit_ms + self.clock.paused_ms) * MILLISECOND

    @property
    def deadline(self) -> datetime | None:
        """When an open game is lost, unless it is paused first."""
        if not self.is_open:
            return None
        return min(filter(None, (self.game.closes_at, self.runs_out_at)), default=None)

    def is_overdue(self, now: datetime) -> bool:
        deadline = self.deadline
        return deadline is not None and deadline <= now

    def starts_in_ms(self, now: datetime) -> int:
        """A race's games are made during its countdown. Zero once the start signal is given."""
        # A game that begins on request may seem early to a server whose clock is a little behind.
        if not self.game.on_signal or self.game.clock_stepped:
            return 0
        return countdown_ms(self.game.started_at, now)

    def require_started(self, now: datetime) -> None:
        """Until then, even the refusal of a move would say something about the board."""
        if self.starts_in_ms(now):
            raise RefusalError("not_started", "The race has not started yet.", status=409)

    def elapsed_ms(self, now: datetime) -> int:
        return self.clock.reading_at(self._at_ms(now)) if self.is_open else self.clock.last_reading

    def with_player_actions(self, first_seq: int, texts: Sequence[str], now: datetime) -> "Ledger":
        """Adds those of the actions that are not logged yet: all of them, or it raises."""
        self.require_no_gap(first_seq)
        ledger = self
        for seq, text in enumerate(texts, start=first_seq):
            try:
                action = parse_action(text)
                if seq <= self.seq:
                    self.require_logged(seq, action)
                elif not self.is_open or self.is_overdue(now):
                    raise GameOverError
                else:
                    if action is not Command.RESIGN:
                        self.require_started(now)
                    ledger._require_permitted(action)
                    ledger = ledger.with_action(action, now)
            except EngineError as error:
                raise action_refusal(error, seq, text) from None
        return ledger

    def with_action(self, action: Action, now: datetime, advice: str = "") -> "Ledger":
        state = self.state.after(action)
        entry = Entry(format_action(action), self._at_ms(now), advice)
        status = Status.VERIFYING if state.won else Status.LOST if state.lost else self.status
        clock = self.clock.after(entry.action, entry.at_ms)
        return Ledger(self.game, status, (*self.entries, entry), state, clock)

    def require_no_gap(self, seq: int) -> None:
        if seq > self.seq + 1:
            raise ConflictError(
                f"The next action is number {self.seq + 1}, not {seq}.", self.seq + 1
            )

    def require_logged(self, seq: int, action: Action) -> None:
        logged = self.entries[seq - 1].action
        if logged == format_action(action):
            return
        if logged == Command.TIMEOUT:
            raise GameOverError
        raise ConflictError(f"Action {seq} is already logged, as {logged}.", self.seq + 1)

    def _require_permitted(self, action: Action) -> None:
        if action in SERVER_COMMANDS:
            raise IllegalError("server_only", f"Only the server logs {action}.")
        self.game.terms.require_allowed(action)
        if self.seq >= MAX_LOG_LENGTH and action is not Command.RESIGN:
            raise IllegalError("log_full", f"A game has at most {MAX_LOG_LENGTH:,} actions.")

    def _at_ms(self, now: datetime) -> int:
        # Servers' clocks differ a little, and a log must never run backwards.
        return max(ms_between(self.game.started_at, now), self.clock.last_action_ms)


def action_refusal(error: EngineError, seq: int, text: str) -> RefusalError:
    code = "malformed_action" if isinstance(error, MalformedError) else "illegal_action"
    return RefusalError(
        code, error.message, status=422, seq=seq, action=text[:80], reason=error.code
    )
