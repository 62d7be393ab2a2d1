import secrets
from datetime import datetime

from django.db import models
from django.db.models import F, Q

from accounts.models import User
from game.engine.rules import Rules
from game.engine.variants import DIFFICULTIES, RULE_SETS
from game.play.log.clock import countdown_ms
from game.play.models import PUBLIC_ID_LENGTH, Deal, Game, new_public_id, rule_set_choices
from game.play.terms import DAILY, QUICK, ROOM, TERMS, TERMS_KEY_LENGTH, Terms

ROOM_CODE_LENGTH = 6
ROOM_SIZE = 50
ROOM_NAME_LENGTH = 40
NICKNAME_LENGTH = 20


def new_room_code() -> str:
    """Short enough to read aloud. With no vowels it spells no word."""
    return "".join(secrets.choice("23456789BCDFGHJKMNPQRSTVWXZ") for _ in range(ROOM_CODE_LENGTH))


class Room(models.Model):
    """Where players who share a code gather, for one race after another."""

    code = models.CharField(primary_key=True, max_length=ROOM_CODE_LENGTH, default=new_room_code)
    name = models.CharField(max_length=ROOM_NAME_LENGTH, blank=True)
    rules_key = models.CharField(max_length=24, choices=rule_set_choices)
    daily = models.BooleanField(default=False, help_text="Races the daily, not a fresh deal.")
    listed = models.BooleanField(default=False, help_text="Anyone may follow its races.")
    open_boards = models.BooleanField(default=False, help_text="Its watchers see the cards.")
    locked = models.BooleanField(default=False, help_text="Nobody new may join.")
    removed = models.ManyToManyField(User, blank=True, related_name="rooms_removed_from")
    created_at = models.DateTimeField(db_index=True)
    score_reset_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=Q(daily=False) | Q(rules_key__in=list(DIFFICULTIES)),
                name="only_difficulties_have_dailies",
            )
        ]

    def __str__(self) -> str:
        return self.code

    def get_absolute_url(self) -> str:
        return f"/rooms/{self.code}"

    @property
    def rules(self) -> Rules:
        return RULE_SETS[self.rules_key]


class Member(models.Model):
    room = models.ForeignKey(Room, models.CASCADE, related_name="members", db_index=False)
    player = models.ForeignKey(User, models.CASCADE, related_name="memberships")
    chair = models.PositiveSmallIntegerField(help_text="Numbered, so that no room can overfill.")
    nickname = models.CharField(max_length=NICKNAME_LENGTH, blank=True)
    appointed = models.BooleanField(default=False, help_text="The room was handed over to them.")
    ready = models.BooleanField(default=False)
    idempotency_key = models.CharField(
        max_length=128, blank=True, help_text="That opened the room."
    )
    seen_at = models.DateTimeField()
    back_at = models.DateTimeField(null=True, blank=True, help_text="When they last came back.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["room", "player"], name="one_chair_per_member"),
            models.UniqueConstraint(fields=["room", "chair"], name="one_member_per_chair"),
            models.CheckConstraint(condition=Q(chair__lt=ROOM_SIZE), name="rooms_have_a_size"),
        ]

    def __str__(self) -> str:
        return f"Chair {self.chair} in {self.room_id}"

    @property
    def precedence(self) -> tuple[bool, int]:
        """The lowest owns the room."""
        return not self.appointed, self.pk


class Kind(models.TextChoices):
    """A race's kind is the key of its terms."""

    DAILY = DAILY.key
    ROOM = ROOM.key
    QUICK = QUICK.key


# Only a live race is ever ended. Indexes hold this condition, so queries use it as it stands.
UNDER_WAY = Q(("ended_at__isnull", True), *(~Q(kind=kind) for kind in Kind if not TERMS[kind].live))


class Phase(models.TextChoices):
    COUNTDOWN = "countdown"
    RACING = "racing"
    FINISHED = "finished"


class Race(models.Model):
    """One deal, open to many players between two moments."""

    id = models.CharField(
        primary_key=True, max_length=PUBLIC_ID_LENGTH, default=new_public_id, editable=False
    )
    kind = models.CharField(max_length=TERMS_KEY_LENGTH, choices=Kind)
    rules_key = models.CharField(max_length=24, choices=rule_set_choices)
    deal = models.ForeignKey(Deal, models.PROTECT, related_name="races")
    room = models.ForeignKey(Room, models.SET_NULL, null=True, blank=True, related_name="races")
    daily = models.ForeignKey(
        "self",
        models.CASCADE,
        null=True,
        blank=True,
        related_name="+",
        help_text="The daily that a room is racing together.",
    )
    private = models.BooleanField(default=False, help_text="Its room was unlisted at the start.")
    open_boards = models.BooleanField(default=False, help_text="As its room's was at the start.")
    starts_at = models.DateTimeField()
    closes_at = models.DateTimeField()
    ended_at = models.DateTimeField(
        null=True, blank=True, help_text="Set once, along with the ratings. A daily just closes."
    )

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["starts_at", "rules_key"],
                condition=Q(kind=Kind.DAILY),
                name="one_daily_per_day_and_difficulty",
            ),
            models.UniqueConstraint(
                fields=["deal"], condition=Q(daily__isnull=True), name="a_deal_is_raced_once"
            ),
            models.UniqueConstraint(
                fields=["room"], condition=Q(ended_at__isnull=True), name="one_open_race_per_room"
            ),
            models.CheckConstraint(
                condition=Q(closes_at__gt=F("starts_at")), name="races_close_after_they_start"
            ),
        ]
        indexes = [
            models.Index(fields=["starts_at"], condition=UNDER_WAY, name="race_under_way"),
            models.Index(fields=["closes_at"], condition=UNDER_WAY, name="race_closing"),
            models.Index(
                fields=["rules_key", "ended_at"], condition=Q(kind=Kind.QUICK), name="race_rated"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.get_kind_display()} {self.rules_key} of {self.starts_at:%Y-%m-%d}"

    def get_absolute_url(self) -> str:
        return f"/races/{self.id}"

    @property
    def rules(self) -> Rules:
        return RULE_SETS[self.rules_key]

    @property
    def terms(self) -> Terms:
        return TERMS[self.kind]

    @property
    def game_terms(self) -> Terms:
        """A room's go at the daily is each racer's attempt, which outlasts the room's race."""
        return DAILY if self.daily_id else self.terms

    @property
    def games(self) -> models.QuerySet[Game]:
        if self.daily_id:
            return Game.objects.filter(seat__race=self, race_id=self.daily_id)
        return Game.objects.filter(race_id=self.pk)

    def phase(self, now: datetime) -> Phase:
        if self.ended_at or (not self.terms.live and now >= self.closes_at):
            return Phase.FINISHED
        return Phase.COUNTDOWN if countdown_ms(self.starts_at, now) else Phase.RACING


class Seat(models.Model):
    """A game's entry in a room's race or a quick race. It follows the game to a new owner."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="seat")
    race = models.ForeignKey(Race, models.CASCADE, related_name="seats")
    rated = models.BooleanField(default=False, help_text="Decided at the start, for good.")
    nickname = models.CharField(max_length=NICKNAME_LENGTH, blank=True, help_text="In the room.")
    final_home = models.PositiveSmallIntegerField(
        null=True, blank=True, help_text="Cards home when it left the race, if the game played on."
    )

    def __str__(self) -> str:
        return str(self.pk)


class Sentiment(models.TextChoices):
    HELLO = "hello"
    GOOD_LUCK = "good_luck"
    WELL_PLAYED = "well_played"
    SO_CLOSE = "so_close"
    THANKS = "thanks"
    ONE_MORE = "one_more"


class Reaction(models.Model):
    """The latest thing that a player said, in a room or at another gathering."""

    topic = models.CharField(max_length=48)
    player = models.ForeignKey(User, models.CASCADE, related_name="reactions")
    sentiment = models.CharField(max_length=16, choices=Sentiment)
    made_at = models.DateTimeField()

    class Meta:
        indexes = [models.Index(fields=["topic", "made_at"], name="recent_reactions")]

    def __str__(self) -> str:
        return self.get_sentiment_display()


class Ticket(models.Model):
    """A player waiting for a quick race. Pairing uses it up."""

    player = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="ticket")
    rules_key = models.CharField(max_length=24, choices=rule_set_choices)
    rating = models.IntegerField()
    taken_at = models.DateTimeField()
    seen_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Ticket {self.pk} for {self.rules_key}"


class Ghost(models.Model):
    """A run that was chosen to go along beside a game."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="ghosts", db_index=False)
    run = models.ForeignKey(
        Game, models.CASCADE, null=True, blank=True, related_name="+", help_text="None: the pacer."
    )

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "run"], name="a_run_haunts_once")]

    def __str__(self) -> str:
        return f"{self.run_id or 'The pacer'} beside {self.game_id}"


class Ladder(models.Model):
    """The ratings of one difficulty. Whoever changes any of them holds this row's lock."""

    rules_key = models.CharField(primary_key=True, max_length=24, choices=rule_set_choices)
    stale_since = models.DateTimeField(
        null=True, blank=True, help_text="The races that ended from then on must be rated again."
    )

    def __str__(self) -> str:
        return self.rules_key


class Rating(models.Model):
    """An account's standing at one difficulty, as of its last rated race."""

    player = models.ForeignKey(User, models.CASCADE, related_name="ratings", db_index=False)
    rules_key = models.CharField(max_length=24, choices=rule_set_choices)
    mu = models.FloatField(help_text="openskill's estimate of skill.")
    sigma = models.FloatField(help_text="Its uncertainty.")
    rating = models.IntegerField(help_text="The estimate on the scale that players see.")
    races = models.PositiveIntegerField(default=0)
    provisional = models.BooleanField(default=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "rules_key"], name="one_rating_per_rules")
        ]
        indexes = [models.Index(fields=["rules_key", "-rating", "player"], name="rating_order")]

    def __str__(self) -> str:
        return f"{self.rating}{'?' if self.provisional else ''}"


class RatingChange(models.Model):
    """What one race did to one rating."""

    race = models.ForeignKey(Race, models.PROTECT, related_name="rating_changes", db_index=False)
    player = models.ForeignKey(User, models.CASCADE, related_name="rating_changes", db_index=False)
    rules_key = models.CharField(max_length=24, choices=rule_set_choices)
    place = models.PositiveSmallIntegerField(help_text="Among the rated racers. Ties share one.")
    before = models.IntegerField()
    after = models.IntegerField()
    provisional = models.BooleanField()
    mu = models.FloatField(help_text="Afterwards, as are `sigma` and `races`.")
    sigma = models.FloatField()
    races = models.PositiveIntegerField()
    racers = models.PositiveSmallIntegerField(help_text="How many were rated, deleted ones too.")
    at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["race", "player"], name="a_race_rates_once")]
        indexes = [models.Index(fields=["player", "rules_key", "at"], name="rating_history")]

    def __str__(self) -> str:
        return f"{self.before} to {self.after}"
