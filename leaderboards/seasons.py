"""The daily season: a month of one difficulty's dailies, scored by place."""

from collections import defaultdict
from collections.abc import Collection
from datetime import datetime

from accounts.locks import lock_player_ids
from common.batches import take_steps
from common.sql import fetch_rows
from game.races.core.points import points_for
from game.races.dailies.schedule import utc_day
from game.races.models import Phase, Race
from leaderboards.board_names import end_of_month, league_board_name, season_board_name, span_named
from leaderboards.boards import daily_board
from leaderboards.models import DailyPoints, SeasonTally, StaleDaily
from leaderboards.recording import announce_boards

DAYS_COUNTED = 20
PLAYERS_PER_STEP = 25

# By player: the season's board, and the points on it.
Earnings = dict[int, tuple[str, int]]


def score_if_stale(race: Race, now: datetime) -> None:
    """Nothing says when someone makes their first move, so an open daily is counted each time."""
    marks = dict(StaleDaily.objects.filter(race_id=race.pk).values_list("pk", "entrants"))
    entrants = race.games.filter(moves__gt=0).count()
    if race.phase(now) is Phase.FINISHED:
        # Until it holds, in case another worker was writing from an older reading.
        while score_daily(race):
            pass
    elif set(marks.values()) == {entrants}:
        return
    else:
        score_daily(race)
        StaleDaily.objects.create(race_id=race.pk, entrants=entrants)
    StaleDaily.objects.filter(pk__in=marks).delete()


def score_daily(race: Race) -> bool:
    """Stores the points that differ, in steps. False if there were none."""
    earned = _earnings(race)
    players = sorted(_misscored(race, earned))

    def step() -> bool:
        _store(race, lock_player_ids(players[:PLAYERS_PER_STEP]), earned)
        del players[:PLAYERS_PER_STEP]
        return bool(players)

    if not players:
        return False
    take_steps(step)
    announce_boards([race.rules_key])
    return True


def is_misscored(race: Race) -> bool:
    return bool(_misscored(race, _earnings(race)))


def season_tallies(points: Collection[tuple[int, str, int]]) -> list[SeasonTally]:
    """From each day's player, board and points."""
    days = defaultdict(list)
    for player_id, board, earned in points:
        days[player_id, board].append(earned)
    return [
        SeasonTally(
            board=board,
            last_day=end_of_month(span_named(board)[2]),
            player_id=player_id,
            points=sum(sorted(earned)[-DAYS_COUNTED:]),
            days=min(len(earned), DAYS_COUNTED),
        )
        for (player_id, board), earned in days.items()
    ]


def _earnings(race: Race) -> Earnings:
    earned: Earnings = {}
    for bots, board in _boards_of(race).items():
        ranks = daily_board(race.rules, utc_day(race.starts_at), bots=bots).ranks()
        entered = race.games.filter(moves__gt=0, player__is_active=True, player__is_bot=bots)
        entrants = max(entered.count(), len(ranks)) if ranks else 0
        earned |= {player: (board, points_for(rank, entrants)) for player, rank in ranks.items()}
    return earned


def _misscored(race: Race, earned: Earnings) -> set[int]:
    rows = DailyPoints.objects.filter(race_id=race.pk).values_list("player", "board", "points")
    stored = {player: (board, points) for player, board, points in fetch_rows(rows)}
    return {player for player, _ in stored.items() ^ earned.items()}


def _store(race: Race, players: Collection[int], earned: Earnings) -> None:
    DailyPoints.objects.filter(race_id=race.pk, player__in=players).delete()
    rows = [
        DailyPoints(race_id=race.pk, player_id=player, board=board, points=points)
        for player in players
        if player in earned
        for board, points in [earned[player]]
    ]
    # There are no conflicts. This way no ids come back, for each of which every move would wait.
    DailyPoints.objects.bulk_create(rows, ignore_conflicts=True)
    theirs = {"player__in": players, "board__in": _boards_of(race).values()}
    points = fetch_rows(
        DailyPoints.objects.filter(**theirs).values_list("player", "board", "points")
    )
    SeasonTally.objects.filter(**theirs).delete()
    SeasonTally.objects.bulk_create(season_tallies(points), ignore_conflicts=True)


def _boards_of(race: Race) -> dict[bool, str]:
    season = season_board_name(race.rules_key, utc_day(race.starts_at))
    return {bots: league_board_name(season, bots) for bots in (False, True)}
