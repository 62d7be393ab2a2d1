"""Fills an empty SQLite database with long histories, whose logs all replay.

Of ten games, one is a daily, one a rated race, four are solos and four practice, of which one is
lost. A player has ten a day, each on a deal of its own. One game in a hundred has been reviewed.
"""

from collections.abc import Iterator
from datetime import datetime, timedelta
from itertools import count, islice
from typing import NamedTuple

from django.db import connection, transaction

from accounts.models import User
from common import server_time
from game.engine.deals import deal_board
from game.engine.moves import HOME
from game.engine.variants import MEDIUM
from game.moderation.models import Case
from game.play.models import Deal, Game, LogEntry, Status
from game.races.dailies.schedule import DAY, midnight
from game.races.models import Race, Seat
from game.races.ratings.skill import rate_race
from game.reviews.models import Review, WorkStatus
from game.solver import solve
from leaderboards.recording import record_wins

_DAYS_GAMES = ("daily", "quick", *("solo", "practice") * 4)
_MS_PER_ACTION = 2000


class Occasion(NamedTuple):
    """A deal that every player meets at the same moment."""

    deal: Deal
    terms_key: str
    at: datetime
    race: Race | None
    steps: list[str]


@transaction.atomic
def seed(password: str, accounts: dict[str, int], guests: dict[str, int]) -> None:
    """Both give each name's number of games. The first two accounts race each other."""
    occasions = list(_occasions(max(accounts.values())))
    racers = list(accounts)[:2]
    for name, games in (accounts | guests).items():
        player = User.objects.create_user(name, password=password, is_guest=name in guests)
        _play(player, occasions[:games][::-1], races=name in racers)
    for race in Race.objects.filter(kind="quick").order_by("ended_at"):
        rate_race(race)
    User.objects.create_superuser("Moderator", password=password)
    # As a cheat's would, the doubted win holds every one of its player's bests.
    latest = Game.objects.filter(player__username=racers[0]).latest("started_at")
    Case.objects.create(game=latest, opened_at=server_time.now(), signals="Suspiciously good.")


def _occasions(wanted: int) -> Iterator[Occasion]:
    """The latest first. It is also the quickest to win."""
    yesterday = midnight(server_time.now().date()) - DAY
    solved = sorted(islice(_solved_deals(), wanted), key=lambda pair: len(pair[1]))
    for index, (deal, steps) in enumerate(solved):
        age, turn = divmod(index, len(_DAYS_GAMES))
        terms_key, day = _DAYS_GAMES[turn], yesterday - age * DAY
        at, race = day + timedelta(hours=20 - turn), None
        common = {"kind": terms_key, "rules_key": MEDIUM.key, "deal": deal}
        if terms_key == "daily":
            race = Race.objects.create(**common, starts_at=day, closes_at=day + DAY)
        elif terms_key == "quick":
            end = at + timedelta(minutes=10)
            race = Race.objects.create(**common, starts_at=at, closes_at=end, ended_at=end)
        yield Occasion(deal, terms_key, at, race, steps)


def _solved_deals() -> Iterator[tuple[Deal, list[str]]]:
    for number in count(1000):
        steps: list[str] = []
        for move in solve(deal_board(number, MEDIUM), MEDIUM).moves:
            # A player takes most of a game's moves one at a time, and auto-play ends it.
            is_automatic = move.target == HOME and len(steps) >= 90
            steps.append(f"{steps.pop()} {move}" if is_automatic else str(move))
        if steps:
            yield Deal.objects.create(rules_key=MEDIUM.key, number=number, analysed=True), steps


def _play(player: User, occasions: list[Occasion], races: bool) -> None:
    played = [_game(player, occasion, index, races) for index, occasion in enumerate(occasions)]
    games = Game.objects.bulk_create(game for game, _ in played)
    with connection.cursor() as cursor:
        cursor.executemany(
            f"INSERT INTO {LogEntry._meta.db_table} (game_id, seq, action, at_ms, advice) "
            "VALUES (%s, %s, %s, %s, '')",
            [
                (game.id, seq, action, seq * _MS_PER_ACTION)
                for game, log in played
                for seq, action in enumerate(log, start=1)
            ],
        )
    Seat.objects.bulk_create(
        Seat(game=game, race_id=game.race_id, rated=True) for game in games if game.terms.rated
    )
    Review.objects.bulk_create(map(_review, games[5::100]))
    wins = [game for game in games if game.status == Status.WON]
    for start in range(0, len(wins), 500):
        record_wins(wins[start : start + 500])


def _game(player: User, occasion: Occasion, index: int, races: bool) -> tuple[Game, list[str]]:
    deal, terms_key, at, race, steps = occasion
    if terms_key == "quick" and not races:
        terms_key, race = "solo", None
    is_won = index % len(_DAYS_GAMES) > 0
    steps = steps if is_won else steps[:1]
    log = steps if is_won else [*steps, "resign"]
    moves, time_ms = " ".join(steps).split(), len(log) * _MS_PER_ACTION
    game = Game(
        player=player,
        deal=deal,
        terms_key=terms_key,
        race_id=race.pk if race else None,
        started_at=at,
        closes_at=race.closes_at if race else None,
        active_at=at + timedelta(milliseconds=time_ms),
        status=Status.WON if is_won else Status.LOST,
        seq=len(log),
        moves=len(moves),
        cards_home=sum(move.endswith("-f") for move in moves),
        stars=3 if is_won else None,
        time_ms=time_ms if is_won else None,
    )
    return game, log


def _review(game: Game) -> Review:
    positions = [{"verdict": "winnable", "moves_left": left} for left in range(game.seq, -1, -1)]
    findings = {"positions": positions, "key_moves": [], "losing_seq": None, "lost_within": None}
    return Review(game=game, status=WorkStatus.DONE, touched_at=game.active_at, findings=findings)
