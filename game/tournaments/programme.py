"""The server's own events. Each follows from its id, and is stored when somebody first joins."""

import re
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from game.engine.rules import Rules
from game.engine.variants import EASY, HARD, MEDIUM, RULE_SETS
from game.tournaments.models import Access, Tournament, TournamentKind

# A Monday.
_ORIGIN = datetime(2024, 1, 1, tzinfo=UTC)
# Shorter than a random id, so that the two never meet.
_ID = re.compile(r"([hw])(\d{4})(\d\d)(\d\d)(\d\d)", re.ASCII)
_BAKERS, _EIGHT_OFF, _SEA_TOWERS = (
    RULE_SETS[key] for key in ("bakers-game", "eight-off", "sea-towers")
)


class Series(NamedTuple):
    """Events that follow each other with no gap. Ids and stored events rest on these values."""

    kind: TournamentKind
    length: timedelta
    deals: int
    rotation: Sequence[Rules]
    # How many are on offer, beyond the one that is running.
    ahead: int

    def turn_at(self, moment: datetime) -> int:
        return (moment - _ORIGIN) // self.length

    def event(self, turn: int) -> Tournament:
        starts_at = _ORIGIN + turn * self.length
        return Tournament(
            id=f"{self.kind[0]}{starts_at:%Y%m%d%H}",
            kind=self.kind,
            access=Access.OPEN,
            rules_key=self.rotation[turn % len(self.rotation)].key,
            deals=self.deals,
            starts_at=starts_at,
            ends_at=starts_at + self.length,
            due_at=starts_at,
        )


# Seven does not divide 24, so each hour of the day gets every rule set in a week.
HOURLY = Series(
    TournamentKind.HOURLY,
    timedelta(hours=1),
    deals=3,
    rotation=(MEDIUM, EASY, _EIGHT_OFF, HARD, MEDIUM, _SEA_TOWERS, _BAKERS),
    ahead=3,
)
WEEKLY = Series(
    TournamentKind.WEEKLY,
    timedelta(weeks=1),
    deals=10,
    rotation=(MEDIUM, HARD, _EIGHT_OFF, EASY, _SEA_TOWERS),
    ahead=1,
)
_SERIES = {series.kind[0]: series for series in (HOURLY, WEEKLY)}


def on_offer(now: datetime) -> list[Tournament]:
    """Unsaved, whether or not they are stored too."""
    return [
        series.event(series.turn_at(now) + later)
        for series in _SERIES.values()
        for later in range(series.ahead + 1)
    ]


def event_called(tournament_id: str, now: datetime) -> Tournament | None:
    """One that is on offer, or that was."""
    if not (parts := _ID.fullmatch(tournament_id)):
        return None
    series, (year, month, day, hour) = _SERIES[parts[1]], map(int, parts.groups()[1:])
    try:
        turn = series.turn_at(datetime(year, month, day, hour, tzinfo=UTC))
    except ValueError:
        return None
    event = series.event(turn) if 0 <= turn <= series.turn_at(now) + series.ahead else None
    return event if event and event.pk == tournament_id else None


def store(tournament: Tournament) -> None:
    """Saves an event of the programme, unless somebody else just has."""
    if tournament._state.adding:
        Tournament.objects.bulk_create([tournament], ignore_conflicts=True)
