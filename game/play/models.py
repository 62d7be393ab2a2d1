import json
from datetime import date

from django.db import models
from django.db.models import Q

from accounts.models import User
from common.ids import random_id
from game.engine.board import Board
from game.engine.deals import FIRST_DEAL, LAST_DEAL, deal_board
from game.engine.rules import Rules
from game.engine.scoring import MAX_STARS
from game.engine.variants import RULE_SETS
from game.play.terms import PRACTICE, TERMS, TERMS_KEY_LENGTH, Terms, keys_where, terms_choices

PUBLIC_ID_LENGTH = 12


def new_public_id() -> str:
    return random_id(PUBLIC_ID_LENGTH)


def rule_set_choices() -> dict[str, str]:
    return {
        key: rules.name if not rules.difficulty else key.title() for key, rules in RULE_SETS.items()
    }


class Deal(models.Model):
    """A starting board under one rule set: a number, or a layout that somebody pasted."""

    rules_key = models.CharField(max_length=24, choices=rule_set_choices)
    number = models.BigIntegerField(null=True, blank=True)
    layout = models.TextField(blank=True, help_text="The board as JSON, when there is no number.")
    pooled = models.BooleanField(default=False, help_text="Proven, and not yet shown to anyone.")
    shelf = models.PositiveSmallIntegerField(
        null=True, blank=True, help_text="The grade that it was pooled for, if any."
    )
    verdict = models.CharField(max_length=10, blank=True)
    solution = models.TextField(blank=True, help_text="The shortest that the solver has found.")
    par = models.PositiveSmallIntegerField(null=True, blank=True)
    analysed = models.BooleanField(default=False, help_text="The search for par has been made.")
    fewest_cells = models.PositiveSmallIntegerField(null=True, blank=True)
    hardness = models.PositiveSmallIntegerField(
        null=True, blank=True, help_text="Empty until the deal has been graded in full."
    )
    grade = models.PositiveSmallIntegerField(null=True, blank=True)
    guard = models.CharField(
        max_length=TERMS_KEY_LENGTH,
        choices=terms_choices,
        blank=True,
        help_text="The terms that it was drawn for, whose guard applies.",
    )
    guarded_until = models.DateTimeField(
        null=True, blank=True, help_text="If empty, for as long as its game is open."
    )
    fingerprinted = models.BooleanField(db_default=False, default=False)
    unrelated = models.BooleanField(
        db_default=False, default=False, help_text="Pasted, and known to come from no guarded deal."
    )

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=Q(number__range=(FIRST_DEAL, LAST_DEAL), number__isnull=False, layout="")
                | Q(number__isnull=True) & ~Q(layout=""),
                name="deal_is_numbered_or_pasted",
            ),
            models.CheckConstraint(
                condition=Q(pooled=False) | Q(verdict="winnable"), name="pooled_deals_are_proven"
            ),
            models.UniqueConstraint(fields=["rules_key", "number"], name="one_deal_per_number"),
            models.UniqueConstraint(
                fields=["rules_key", "layout"],
                condition=Q(number__isnull=True),
                name="one_deal_per_layout",
            ),
        ]
        indexes = [
            models.Index(fields=["rules_key"], condition=Q(pooled=True), name="deal_pool"),
            models.Index(fields=["id"], condition=Q(analysed=False), name="deal_awaiting_par"),
            models.Index(fields=["id"], condition=Q(hardness=None), name="deal_awaiting_grade"),
            models.Index(fields=["number"], name="deal_by_number"),
            models.Index(
                fields=["guarded_until"], condition=Q(fingerprinted=True), name="deal_fingerprinted"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.number or 'Pasted board'} ({self.rules_key})"

    @property
    def rules(self) -> Rules:
        return RULE_SETS[self.rules_key]

    @property
    def board(self) -> Board:
        if self.number is None:
            return Board.from_json(json.loads(self.layout))
        return deal_board(self.number, self.rules)


class Fingerprint(models.Model):
    """Leads from a pasted board to a guarded deal that it may come from."""

    key = models.BigIntegerField(db_index=True)
    deal = models.ForeignKey(Deal, models.CASCADE, related_name="fingerprints")

    def __str__(self) -> str:
        return str(self.key)


class Status(models.TextChoices):
    PLAYING = "playing"
    VERIFYING = "verifying"
    WON = "won"
    LOST = "lost"
    REJECTED = "rejected"


class Origin(models.TextChoices):
    """Where a game's moves came from. Only a game that was played here from its deal is timed."""

    PLAYED = "played", "Played"
    CARRIED = "carried", "Carried on"
    SUBMITTED = "submitted", "Submitted"
    IMPORTED = "imported", "Imported"
    WATCHED = "watched", "Imported to watch"


# These arrive whole, for a worker to judge.
SENT_IN = (Origin.SUBMITTED, Origin.IMPORTED, Origin.WATCHED)

# Only looked at, so neither a loss nor history. Entering a race is already taking part.
UNTOUCHED = Q(moves=0, status__in=(Status.PLAYING, Status.LOST)) & ~Q(
    terms_key__in=keys_where(lambda terms: terms.live)
)
OPEN_ONE_AT_A_TIME = Q(
    status=Status.PLAYING, terms_key__in=keys_where(lambda terms: terms.one_at_a_time)
)


class Game(models.Model):
    """One player's go at a deal. Its log is the truth; the figures here are derived from it."""

    id = models.CharField(
        primary_key=True, max_length=PUBLIC_ID_LENGTH, default=new_public_id, editable=False
    )
    player = models.ForeignKey(User, models.CASCADE, related_name="games", db_index=False)
    deal = models.ForeignKey(Deal, models.PROTECT, related_name="games")
    terms_key = models.CharField("terms", max_length=TERMS_KEY_LENGTH, choices=terms_choices)
    # Races belong to a higher app, so this is only a name here.
    race_id = models.CharField(max_length=PUBLIC_ID_LENGTH, null=True, blank=True)  # noqa: DJ001
    idempotency_key = models.CharField(max_length=128, blank=True)
    origin = models.CharField(max_length=16, choices=Origin, default=Origin.PLAYED)
    private = models.BooleanField(default=False, help_text="Raced in an unlisted room.")
    adopted_from = models.BigIntegerField(
        db_default=0, default=0, help_text="The guest who played it, and then signed in."
    )

    on_signal = models.BooleanField(default=False, help_text="Made ahead, and hidden until then.")
    awaited = models.BooleanField(
        db_default=False, default=False, help_text="The race sweeper has yet to see it end."
    )
    started_at = models.DateTimeField()
    closes_at = models.DateTimeField(null=True, blank=True, help_text="Lost then, paused or not.")
    time_limit_ms = models.PositiveIntegerField(null=True, blank=True)
    seen_before_ms = models.PositiveBigIntegerField(
        default=0, help_text="How much earlier its player saw the deal, in another attempt."
    )
    clock_stepped = models.BooleanField(default=False, help_text="So its time is not known.")
    runs_out_at = models.DateTimeField(null=True, blank=True, help_text="By the time limit.")

    status = models.CharField(max_length=9, choices=Status, default=Status.PLAYING)
    seq = models.PositiveIntegerField(default=0)
    moves = models.PositiveIntegerField(default=0)
    cards_home = models.PositiveSmallIntegerField(default=0)
    active_at = models.DateTimeField(help_text="The last action, which in the end is the finish.")

    stars = models.PositiveSmallIntegerField(null=True, blank=True)
    time_ms = models.PositiveBigIntegerField(null=True, blank=True)
    was_paused = models.BooleanField(default=False)
    flag_reason = models.CharField(max_length=200, blank=True)
    verdict = models.CharField(max_length=10, blank=True, help_text="Where a submission stopped.")
    rejection = models.JSONField(null=True, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["race_id", "player"], name="one_attempt_per_race"),
            models.UniqueConstraint(
                fields=["player", "terms_key"],
                condition=OPEN_ONE_AT_A_TIME,
                name="one_open_game_at_a_time",
            ),
            models.UniqueConstraint(
                fields=["player", "idempotency_key"],
                condition=~Q(idempotency_key=""),
                name="one_game_per_idempotency_key",
            ),
            models.CheckConstraint(condition=Q(status__in=Status.values), name="known_status"),
            models.CheckConstraint(
                condition=Q(status=Status.WON, stars__isnull=False, stars__range=(1, MAX_STARS))
                | ~Q(status=Status.WON) & Q(stars__isnull=True, time_ms__isnull=True),
                name="only_wins_are_scored",
            ),
            models.CheckConstraint(
                condition=Q(origin=Origin.PLAYED) | Q(terms_key=PRACTICE.key),
                name="ranked_games_are_played",
            ),
        ]
        indexes = [
            models.Index(fields=["player", "-started_at"], name="game_history"),
            models.Index(fields=["started_at", "id"], name="game_list"),
            models.Index(fields=["closes_at"], condition=Q(status="playing"), name="game_closing"),
            models.Index(
                fields=["runs_out_at"], condition=Q(status="playing"), name="game_running_out"
            ),
            models.Index(fields=["id"], condition=Q(status="verifying"), name="game_verifying"),
            models.Index(fields=["status"], condition=Q(awaited=True), name="game_awaited"),
        ]

    def __str__(self) -> str:
        return self.id

    def get_absolute_url(self) -> str:
        return f"/games/{self.id}"

    def belongs_to(self, player: User | None) -> bool:
        return player is not None and player.pk == self.player_id

    @property
    def day(self) -> date:
        """A game belongs to the UTC day on which it began."""
        return self.started_at.date()

    @property
    def terms(self) -> Terms:
        return TERMS[self.terms_key]

    @property
    def is_timed(self) -> bool:
        return self.origin == Origin.PLAYED and not self.clock_stepped

    @property
    def ranked_time_ms(self) -> int | None:
        """A win that was paused sets no time."""
        return None if self.was_paused else self.time_ms

    @property
    def flagged(self) -> bool:
        return bool(self.flag_reason)


class LogEntry(models.Model):
    """One action of a game. Entries are only ever added."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="log", db_index=False)
    seq = models.PositiveIntegerField()
    action = models.TextField()
    at_ms = models.PositiveBigIntegerField(help_text="Since the deal was revealed.")
    advice = models.TextField(blank=True, help_text="A hint's move, then the line it came from.")

    class Meta:
        verbose_name_plural = "log entries"
        constraints = [
            models.UniqueConstraint(fields=["game", "seq"], name="one_action_per_seq"),
            models.CheckConstraint(condition=Q(seq__gte=1), name="seq_starts_at_one"),
        ]

    def __str__(self) -> str:
        return f"{self.seq}. {self.action}"
