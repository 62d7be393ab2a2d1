"""Today's dailies as the API and the pages show them. Nothing here gives a deal away."""

from datetime import datetime
from typing import TypedDict

from django.db.models import Count, Q

from accounts.models import User
from game.play.models import Status
from game.races.dailies import DAY, ensure_dailies, midnight, utc_day
from game.races.models import Race
from game.races.standings import playing_now


class Attempt(TypedDict):
    id: str
    status: str


class DailyJson(TypedDict):
    difficulty: str
    race: str
    date: str
    closes_at: str
    players: int
    playing: int
    winners: int
    game: Attempt | None


class TodayJson(TypedDict):
    date: str
    next_at: str
    dailies: list[DailyJson]


def today_json(viewer: User | None, now: datetime) -> TodayJson:
    today = utc_day(now)
    return {
        "date": today.isoformat(),
        "next_at": (midnight(today) + DAY).isoformat(),
        "dailies": [daily_json(race, viewer, now) for race in ensure_dailies(today)],
    }


def daily_json(race: Race, viewer: User | None, now: datetime) -> DailyJson:
    counts = race.games.aggregate(
        players=Count("pk"),
        playing=Count("pk", filter=playing_now(now)),
        winners=Count("pk", filter=Q(status=Status.WON)),
    )
    attempt = race.games.filter(player=viewer).first() if viewer else None
    return {
        "difficulty": race.rules_key,
        "race": race.pk,
        "date": race.starts_at.date().isoformat(),
        "closes_at": race.closes_at.isoformat(),
        "players": counts["players"],
        "playing": counts["playing"],
        "winners": counts["winners"],
        "game": {"id": attempt.pk, "status": attempt.status} if attempt else None,
    }
