"""The ways to play, as values. A game stores the key of its terms, and code asks the terms."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import timedelta
from enum import StrEnum

from django.db.models import TextChoices

from game.engine.actions import Action, Command
from game.engine.errors import IllegalError

TERMS_KEY_LENGTH = 24


class Mode(TextChoices):
    """What the API and the boards' filters call a way to play. Two terms may share one."""

    DAILY = "daily"
    RACE = "race"
    SOLO = "solo"
    PRACTICE = "practice"
    STREAK = "streak", "Win streak"
    TOURNAMENT = "tournament"


class Restart(StrEnum):
    """What the table's Restart does."""

    REWINDS = "rewinds"
    OPENS_PRACTICE = "opens_practice"


class Counts(StrEnum):
    """The leaderboard that gives a win its rank. A daily's counts on the global boards too."""

    DAILY = "daily"
    GLOBAL = "global"
    DEAL = "deal"
    # Its first deals are picked for being easy, so its wins set no global best.
    LADDER = "ladder"
    # Anyone may arrange one, with easy deals and no rivals, so its wins set no global time.
    TOURNAMENT = "tournament"


class GhostSource(StrEnum):
    """The runs that go along beside a game unasked."""

    RIVALS = "rivals"
    OWN_BEST = "own_best"


@dataclass(frozen=True, kw_only=True)
class Guard:
    """Keeps a deal from everyone until its race closes or, with no race, until its game ends."""

    reason: str
    opens_to_winners: bool = False
    opens_to_losers: bool = False
    # Other players' games stay guarded, and the contest says which watchers are shown their cards.
    opens_to_watchers: bool = False


@dataclass(frozen=True, kw_only=True)
class Terms:
    key: str
    name: str
    mode: Mode

    # What the player may do.
    hints: bool = True
    undo: bool = True
    pause: bool = False
    # Whether the table shows one. The log has its times either way.
    clock: bool = True
    light: bool = False
    restart: Restart = Restart.REWINDS
    own_time_limit: bool = False
    own_deal: bool = False
    # Beginning another resigns the open one.
    one_at_a_time: bool = False
    # From a start signal that all share, for a pack of 52 cards.
    time_allowed: timedelta | None = None
    ghosts: GhostSource | None = None
    # Its games' `race_id` names one of a tournament's rounds, and not a race.
    in_rounds: bool = False

    guard: Guard | None = None

    counts: Counts = Counts.GLOBAL
    rated: bool = False
    # Every deal, even one that is skipped, is one of an average's five.
    averaged: bool = False

    @property
    def ranked(self) -> bool:
        return self.counts is not Counts.DEAL

    @property
    def on_global_boards(self) -> bool:
        """And so in its player's record and bests."""
        return self.counts in (Counts.DAILY, Counts.GLOBAL)

    def race_named_by(self, race_id: str | None) -> str | None:
        """The race that a game's `race_id` leads to, if any."""
        return None if self.in_rounds else race_id

    @property
    def live(self) -> bool:
        """Whether everyone starts together, in a race that ends when they are done."""
        return self.time_allowed is not None

    def require_allowed(self, action: Action) -> None:
        if action is Command.HINT and not self.hints:
            raise IllegalError("no_hints", f"A {self.name} allows no hints.")
        if action is Command.PAUSE and not self.pause:
            raise IllegalError("no_pause", f"A {self.name} cannot be paused.")
        if action in (Command.UNDO, Command.RESTART) and not self.undo:
            raise IllegalError("no_undo", f"In a {self.name}, no move can be taken back.")


DAILY = Terms(
    key="daily",
    name="daily",
    mode=Mode.DAILY,
    ghosts=GhostSource.RIVALS,
    guard=Guard(
        reason="This is a daily deal. It opens to you when you have won it, or when the daily "
        "closes.",
        opens_to_winners=True,
    ),
    counts=Counts.DAILY,
)
ROOM = Terms(
    key="room",
    name="room race",
    mode=Mode.RACE,
    time_allowed=timedelta(minutes=10),
    guard=Guard(
        reason="This deal is being raced in a room. It opens when the race ends.",
        opens_to_watchers=True,
    ),
)
QUICK = Terms(
    key="quick",
    name="quick race",
    mode=Mode.RACE,
    hints=False,
    time_allowed=timedelta(minutes=10),
    guard=Guard(
        reason="This deal is being raced for ratings. It opens to everyone when the race ends."
    ),
    rated=True,
)
SOLO = Terms(
    key="solo",
    name="solo",
    mode=Mode.SOLO,
    pause=True,
    restart=Restart.OPENS_PRACTICE,
    own_time_limit=True,
    one_at_a_time=True,
    guard=Guard(reason="This deal is being played for a ranking. It opens when that game ends."),
    averaged=True,
)
PRACTICE = Terms(
    key="practice",
    name="practice",
    mode=Mode.PRACTICE,
    pause=True,
    light=True,
    restart=Restart.OPENS_PRACTICE,
    own_time_limit=True,
    own_deal=True,
    ghosts=GhostSource.OWN_BEST,
    counts=Counts.DEAL,
)
STREAK = Terms(
    key="streak",
    name="win streak",
    mode=Mode.STREAK,
    hints=False,
    undo=False,
    clock=False,
    guard=SOLO.guard,
    counts=Counts.LADDER,
)
TOURNAMENT = Terms(
    key="tournament",
    name="tournament game",
    mode=Mode.TOURNAMENT,
    hints=False,
    in_rounds=True,
    guard=Guard(
        reason="This deal is being played in a tournament. It opens to you when you have finished "
        "it, and other entrants' games when you have finished every deal. All open at the end.",
        opens_to_winners=True,
        opens_to_losers=True,
        opens_to_watchers=True,
    ),
    counts=Counts.TOURNAMENT,
)
TOURNAMENT_WITH_HINTS = replace(TOURNAMENT, key="tournament-hints", hints=True)

TERMS = {
    terms.key: terms
    for terms in (DAILY, ROOM, QUICK, SOLO, PRACTICE, STREAK, TOURNAMENT, TOURNAMENT_WITH_HINTS)
}


def keys_where(test: Callable[[Terms], object]) -> list[str]:
    """For asking the terms in a query."""
    return [key for key, terms in TERMS.items() if test(terms)]


def terms_choices() -> dict[str, str]:
    return {key: terms.name.capitalize() for key, terms in TERMS.items()}


RANKED = keys_where(lambda terms: terms.ranked)
ON_GLOBAL_BOARDS = keys_where(lambda terms: terms.on_global_boards)
AVERAGED = keys_where(lambda terms: terms.averaged)
