"""What the boards' routes answer."""

from typing import TypedDict

from common.api.pagination import Page
from common.api.shapes import Moment
from game.play.models import Origin
from leaderboards.runs import RunJson


class Ranked(TypedDict):
    rank: int
    player: str
    username: str


class ResultRow(Ranked):
    """One win. `time_ms` is null if it was paused, or played elsewhere."""

    stars: int
    time_ms: int | None
    moves: int
    game: str
    run: RunJson | None


class TallyRow(ResultRow):
    """Total stars, best time and fewest moves. `game` set the time, or by moves the moves."""

    wins: int


class DealRow(TallyRow):
    """A win of any `origin` but `played` ranks below all that are, and counts only as one."""

    origin: Origin


class AverageJson(TypedDict):
    """Five solo deals in a row. One that was not a clean win has null for its figures."""

    time_ms: int
    over_par: float | None
    games: list[str]
    times_ms: list[int | None]
    overs_par: list[int | None]
    finished_at: Moment


class AverageRow(Ranked, AverageJson):
    """A player's best average of 5."""


class SeasonRow(Ranked):
    """The points of a player's best days, and how many of those there are."""

    points: int
    days: int


class RatingRow(Ranked):
    rating: int
    races: int


class PuzzleRow(Ranked):
    """`attempts` and `solved` count rated first attempts."""

    rating: int
    attempts: int
    solved: int


class StreakRow(Ranked):
    """Days in a row with a daily won, or on the win streak board, games."""

    current: int
    best: int


class _Paged(TypedDict):
    previous: str | None
    total: int


class DailyLeaderboard(Page[ResultRow], _Paged):
    me: ResultRow | None


class TallyLeaderboard(Page[TallyRow], _Paged):
    me: TallyRow | None


class DealLeaderboard(Page[DealRow], _Paged):
    me: DealRow | None


class AverageLeaderboard(Page[AverageRow], _Paged):
    me: AverageRow | None


class SeasonLeaderboard(Page[SeasonRow], _Paged):
    me: SeasonRow | None


class RatingLeaderboard(Page[RatingRow], _Paged):
    me: RatingRow | None


class PuzzleLeaderboard(Page[PuzzleRow], _Paged):
    me: PuzzleRow | None


class StreakLeaderboard(Page[StreakRow], _Paged):
    me: StreakRow | None
