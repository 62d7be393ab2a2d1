"""A tournament as a calendar's event, and its standings as a spreadsheet's rows."""

from collections.abc import Iterator
from datetime import datetime
from typing import Any

from icalendar import Calendar, Event

from common.batches import BATCH_ROWS
from game.play.models import Status
from game.tournaments.models import Tournament
from game.tournaments.standings import EntrantGameJson, EntrantScoreJson, whole_field, with_games

ICALENDAR = "text/calendar"


def calendar_of(tournament: Tournament, site: str, now: datetime) -> bytes:
    """One event, even of a weekly series: a later week may yet be moved or cancelled."""
    link, deals = site + tournament.get_absolute_url(), tournament.deals
    event, calendar = Event(), Calendar()
    about = f"{deals} deal{'s' * (deals > 1)} of FreeCell ({tournament.get_rules_key_display()})."
    facts = {
        "uid": link,
        "dtstamp": now,
        "dtstart": tournament.starts_at,
        "dtend": tournament.ends_at,
        "summary": str(tournament),
        "description": f"{about}\n{link}",
        "url": link,
        "status": "CANCELLED" if tournament.called_off else "CONFIRMED",
        # A window to play in, which should not mark a whole week as busy.
        "transp": "TRANSPARENT",
    }
    for name, value in facts.items():
        event.add(name, value)
    calendar.add("prodid", "-//FreeCell Arena//Tournaments//EN")
    calendar.add("version", "2.0")
    calendar.add_component(event)
    return calendar.to_ical()


def standings_columns(tournament: Tournament) -> list[str]:
    each_deal = [
        f"deal_{number}{figure}"
        for number in range(1, tournament.deals + 1)
        for figure in ("", "_stars", "_time_ms")
    ]
    return [*EntrantScoreJson.__annotations__, *each_deal]


def standings_rows(tournament: Tournament, now: datetime) -> Iterator[list[dict[str, Any]]]:
    field = whole_field(tournament)
    for first in range(0, len(field), BATCH_ROWS):
        rows = with_games(tournament, field[first : first + BATCH_ROWS], now).values()
        yield [{**row, **dict(_cells(row["games"]))} for row in rows]


def _cells(games: list[EntrantGameJson | None]) -> Iterator[tuple[str, Any]]:
    for number, game in enumerate(games, start=1):
        if game is None:
            continue
        yield f"deal_{number}", "flagged" if game["flagged"] else game["status"]
        if game["status"] == Status.WON and not game["flagged"]:
            yield f"deal_{number}_stars", game["stars"]
            yield f"deal_{number}_time_ms", game["time_ms"]
