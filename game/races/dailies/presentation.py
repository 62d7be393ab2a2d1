"""Dailies as the API and the pages show them. Nothing here gives a deal away."""

from datetime import datetime
from operator import itemgetter
from typing import TypedDict

from django.db.models import Count

from accounts.models import User
from common.api.shapes import Day, Moment
from game.play.models import Status
from game.races.core.crowds import kept_for_a_crowd
from game.races.core.orders import COUNTED, contenders
from game.races.core.standings import playing_now
from game.races.dailies.schedule import DAY, ensure_dailies, midnight, utc_day
from game.races.models import Race


class Attempt(TypedDict):
    id: str
    status: Status


class DailyJson(TypedDict):
    difficulty: str
    race: str
    date: Day
    closes_at: Moment
    players: int
    playing: int
    winners: int
    game: Attempt | None


class TodayJson(TypedDict):
    date: Day
    next_at: Moment
    dailies: list[DailyJson]


def today_json(viewer: User | None, now: datetime) -> TodayJson:
    today = utc_day(now)
    return {
        "date": today.isoformat(),
        "next_at": (midnight(today) + DAY).isoformat(),
        "dailies": [daily_json(race, viewer, now) for race in ensure_dailies(today)],
    }


def daily_json(race: Race, viewer: User | None, now: datetime) -> DailyJson:
    def count() -> dict[str, int]:
        return contenders(race).aggregate(
            players=Count("pk"),
            playing=Count("pk", filter=playing_now(now)),
            winners=Count("pk", filter=COUNTED),
        )

    counts = kept_for_a_crowd(f"counts/{race.pk}", count, itemgetter("players"))
    attempt = race.games.filter(player=viewer).first() if viewer else None
    return {
        "difficulty": race.rules_key,
        "race": race.pk,
        "date": race.starts_at.date().isoformat(),
        "closes_at": race.closes_at.isoformat(),
        "players": counts["players"],
        "playing": counts["playing"],
        "winners": counts["winners"],
        "game": {"id": attempt.pk, "status": Status(attempt.status)} if attempt else None,
    }
