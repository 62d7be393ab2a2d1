from django.db import models
from django.db.models import Q

from accounts.models import User
from game.engine.scoring import MAX_STARS
from game.play.models import PUBLIC_ID_LENGTH, Game
from game.play.terms import DAILY, PRACTICE, TERMS, TERMS_KEY_LENGTH, Terms, terms_choices
from game.races.core.orders import DAILY_WINS

# Stands for no time at all. Unlike NULL, it sorts last and compares on every database.
NO_TIME = 2**62
NOT_PRACTICE = ~Q(terms_key=PRACTICE.key)

# Each board's one order, which is also its index. The player breaks ties.
DAILY_ORDERS = {
    "stars": DAILY_WINS,
    "time": ("time_ms", "-stars", "moves", "finished_at"),
    "moves": ("moves", "-stars", "time_ms", "finished_at"),
}
TALLY_ORDERS = {
    "stars": ("-stars", "time_ms", "stars_at"),
    "time": ("time_ms", "time_at"),
    "moves": ("moves", "moves_at"),
}
DEAL_ORDER = ("second_hand", "moves", "moves_at")
AVERAGE_ORDER = ("figure", "finished_at")
SEASON_ORDER = ("-points", "days")
STREAK_ORDERS = {"current": ("-length", "last_day"), "best": ("-best", "best_day")}


class Result(models.Model):
    """A verified win that may be shown: a flagged one has no result until it is cleared."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="result")
    player = models.ForeignKey(User, models.CASCADE, related_name="results", db_index=False)
    by_bot = models.BooleanField(default=False)
    rules_key = models.CharField(max_length=24)
    deal_number = models.BigIntegerField(null=True, blank=True)
    terms_key = models.CharField("terms", max_length=TERMS_KEY_LENGTH, choices=terms_choices)
    second_hand = models.BooleanField(default=False, help_text="Not played here from the deal.")
    race_id = models.CharField(max_length=PUBLIC_ID_LENGTH, null=True, blank=True)  # noqa: DJ001
    day = models.DateField()
    stars = models.PositiveSmallIntegerField()
    time_ms = models.PositiveBigIntegerField(help_text="NO_TIME if paused or played elsewhere.")
    moves = models.PositiveIntegerField()
    finished_at = models.DateTimeField()

    class Meta:
        constraints = [
            models.CheckConstraint(condition=Q(stars__range=(1, MAX_STARS)), name="result_stars"),
            models.UniqueConstraint(fields=["race_id", "player"], name="one_result_per_race"),
        ]
        indexes = [
            *(
                models.Index(
                    fields=["race_id", "by_bot", *fields, "player"],
                    condition=Q(terms_key=DAILY.key),
                    name=f"result_by_{order}",
                )
                for order, fields in DAILY_ORDERS.items()
            ),
            *(
                models.Index(
                    fields=["rules_key", "by_bot", figure, "finished_at"],
                    condition=NOT_PRACTICE,
                    name=f"record_by_{figure}",
                )
                for figure in ("time_ms", "moves")
            ),
            models.Index(
                fields=["rules_key", "finished_at"],
                condition=Q(terms_key=PRACTICE.key),
                name="result_practised",
            ),
            models.Index(
                fields=["player", "terms_key", "day", "rules_key", "stars"], name="result_history"
            ),
        ]

    def __str__(self) -> str:
        return str(self.pk)

    @property
    def terms(self) -> Terms:
        return TERMS[self.terms_key]


class Tally(models.Model):
    """One player's row on one board, kept up to date so that ranking never adds up results."""

    board = models.CharField(max_length=64)
    last_day = models.DateField(null=True, blank=True, help_text="Of the board's period.")
    player = models.ForeignKey(User, models.CASCADE, related_name="tallies", db_index=False)
    second_hand = models.BooleanField(
        null=True, blank=True, help_text="On a deal's board, whether they have only such wins."
    )
    wins = models.PositiveIntegerField(default=0)
    stars = models.PositiveIntegerField(default=0)
    stars_at = models.DateTimeField()
    time_ms = models.PositiveBigIntegerField()
    time_at = models.DateTimeField()
    time_game = models.CharField(max_length=PUBLIC_ID_LENGTH)
    moves = models.PositiveIntegerField()
    moves_at = models.DateTimeField()
    moves_game = models.CharField(max_length=PUBLIC_ID_LENGTH)

    class Meta:
        verbose_name_plural = "tallies"
        constraints = [
            models.UniqueConstraint(fields=["board", "player"], name="one_row_per_player")
        ]
        indexes = [
            *(
                models.Index(fields=["board", *fields, "player"], name=f"tally_by_{order}")
                for order, fields in TALLY_ORDERS.items()
            ),
            models.Index(
                fields=["board", *DEAL_ORDER, "player"],
                condition=Q(second_hand__isnull=False),
                name="tally_on_deal",
            ),
            models.Index(fields=["player", "last_day"], name="tally_history"),
        ]

    def __str__(self) -> str:
        return self.board


class AverageFigures(models.Model):
    time_ms = models.PositiveBigIntegerField()
    over_par_sum = models.IntegerField(
        null=True, blank=True, help_text="Of the middle three. Empty while a par is missing."
    )
    deals = models.JSONField(help_text="The five, each as its game, time and moves over par.")
    finished_at = models.DateTimeField()

    class Meta:
        abstract = True


class Average(AverageFigures):
    """Five deals in a row that make an average."""

    last_game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="+")
    player = models.ForeignKey(User, models.CASCADE, related_name="averages", db_index=False)
    rules_key = models.CharField(max_length=24)
    day = models.DateField()

    class Meta:
        indexes = [models.Index(fields=["player", "rules_key", "day"], name="average_history")]

    def __str__(self) -> str:
        return str(self.pk)


class BestAverage(AverageFigures):
    """One player's row on one board of averages."""

    board = models.CharField(max_length=64)
    last_day = models.DateField(null=True, blank=True, help_text="Of the board's period.")
    player = models.ForeignKey(User, models.CASCADE, related_name="best_averages", db_index=False)
    figure = models.BigIntegerField(help_text="The one that the board ranks by.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["board", "player"], name="one_average_per_player")
        ]
        indexes = [
            models.Index(fields=["board", *AVERAGE_ORDER, "player"], name="average_ranked"),
            models.Index(fields=["player", "last_day"], name="best_average_history"),
        ]

    def __str__(self) -> str:
        return self.board


class StaleAverage(models.Model):
    """A game that was lost, or got its par, since its averages were worked out."""

    game = models.OneToOneField(Game, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return self.game_id


class DailyPoints(models.Model):
    """What a win of a daily earns towards its season."""

    race_id = models.CharField(max_length=PUBLIC_ID_LENGTH)
    player = models.ForeignKey(User, models.CASCADE, related_name="+", db_index=False)
    board = models.CharField(max_length=64)
    points = models.PositiveSmallIntegerField()

    class Meta:
        verbose_name_plural = "daily points"
        constraints = [
            models.UniqueConstraint(fields=["race_id", "player"], name="points_once_per_daily")
        ]
        indexes = [models.Index(fields=["player", "board"], name="points_in_season")]

    def __str__(self) -> str:
        return f"{self.points} in {self.race_id}"


class SeasonTally(models.Model):
    """One player's row on one season's board."""

    board = models.CharField(max_length=64)
    last_day = models.DateField()
    player = models.ForeignKey(User, models.CASCADE, related_name="season_tallies")
    points = models.PositiveIntegerField()
    days = models.PositiveSmallIntegerField(help_text="Those that count.")

    class Meta:
        verbose_name_plural = "season tallies"
        constraints = [
            models.UniqueConstraint(fields=["board", "player"], name="one_season_per_player")
        ]
        indexes = [models.Index(fields=["board", *SEASON_ORDER, "player"], name="season_ranked")]

    def __str__(self) -> str:
        return self.board


class StaleDaily(models.Model):
    """A reason to work out a daily's points again. There may be many, so that no writer waits."""

    race_id = models.CharField(max_length=PUBLIC_ID_LENGTH, db_index=True)
    entrants = models.PositiveIntegerField(
        null=True, blank=True, help_text="When last counted. An open daily keeps one such row."
    )

    class Meta:
        verbose_name_plural = "stale dailies"

    def __str__(self) -> str:
        return self.race_id


class Streak(models.Model):
    """A player's latest run of days with a daily won, which may have lapsed, and their longest."""

    player = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="streak")
    by_bot = models.BooleanField(default=False)
    length = models.PositiveIntegerField(default=0)
    last_day = models.DateField()
    best = models.PositiveIntegerField(default=0)
    best_day = models.DateField(help_text="When the longest run was first that long.")

    class Meta:
        indexes = [
            models.Index(fields=["by_bot", *fields, "player"], name=f"streak_by_{order}")
            for order, fields in STREAK_ORDERS.items()
        ]

    def __str__(self) -> str:
        return f"{self.length} days to {self.last_day}"


class Recount(models.Model):
    """How far a player's records have been derived from their games again."""

    player = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="+")
    reached = models.DateTimeField(
        null=True, help_text="The start of the earliest win recorded. Empty until all is cleared."
    )

    def __str__(self) -> str:
        return f"Recount of {self.player_id}"


# All that is derived from one player's games, with the boards' own rows first.
PLAYERS_ROWS: tuple[type[models.Model], ...] = (
    *(Tally, BestAverage, SeasonTally, Streak),
    *(Result, Average, DailyPoints),
)
