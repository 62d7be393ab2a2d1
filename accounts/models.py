from typing import Any, ClassVar

from django.contrib.auth import models as auth
from django.db import models
from django.db.models import Case, Q, Value, When
from django.db.models.functions import Lower
from django.utils.encoding import iri_to_uri

from accounts.name_columns import NameKeyField
from accounts.names import ID_LENGTH, MAX_NAME_LENGTH, new_player_id, validate_name
from accounts.spelling import name_key, normalised

NAME_TAKEN = "That name, or one that looks just like it, is taken."

BOT_OR_BANNED = Q(is_bot=True) | Q(is_active=False)


class Fate(models.TextChoices):
    MERGED = "merged"
    DELETED = "deleted"


class UserManager(auth.UserManager["User"]):
    def named(self, username: str) -> models.QuerySet["User"]:
        """The player of that name, however it is typed. Of two, the exact spelling is first."""
        exact = Q(username=username)
        found = self.filter(exact | Q(name_key=name_key(username)))
        return found.order_by(Case(When(exact, then=0), default=1))

    def with_email(self, email: str) -> models.QuerySet["User"]:
        listed = self.exclude(email="").alias(lowered=Lower("email"))
        return listed.filter(lowered=Lower(Value(email)))

    def get_by_natural_key(self, username: str | None) -> "User":
        if player := self.named(username or "").first():
            return player
        raise self.model.DoesNotExist


class User(auth.AbstractUser):
    """A player. A guest has a made-up name and no password, and lives in a cookie or a token."""

    username = models.CharField(
        max_length=MAX_NAME_LENGTH,
        unique=True,
        validators=[validate_name],
        error_messages={"unique": NAME_TAKEN},
    )
    # Null only where an earlier release let two names be alike: both keep working.
    name_key = NameKeyField(unique=True, null=True, default="", editable=False)
    skeleton = NameKeyField(unique=True, null=True, default="", editable=False)
    public_id = models.CharField(
        "public id", max_length=ID_LENGTH, unique=True, default=new_player_id, editable=False
    )
    # No reset goes to this one. It becomes `email` when its link is followed.
    unconfirmed_email = models.EmailField(blank=True, default="", db_default="", editable=False)
    is_guest = models.BooleanField(default=False)
    is_bot = models.BooleanField(default=False, help_text="Declared by its owner, for good.")
    # Both are for guests only.
    key_digest = models.CharField(max_length=64, null=True, unique=True, editable=False)  # noqa: DJ001
    last_visit = models.DateField(null=True, editable=False)
    # Set only while a backlog takes their rows away, after which this one goes too.
    fate = models.CharField(max_length=7, choices=Fate, null=True, editable=False)  # noqa: DJ001

    objects: ClassVar[UserManager] = UserManager()

    REQUIRED_FIELDS: ClassVar[list[str]] = []

    class Meta:
        indexes = [
            models.Index(Lower("email"), condition=~Q(email=""), name="user_by_email"),
            models.Index(fields=["id"], condition=BOT_OR_BANNED, name="user_bot_or_banned"),
        ]
        constraints = [
            models.CheckConstraint(
                condition=Q(is_guest=False) | Q(is_staff=False), name="guests_are_not_staff"
            ),
            models.CheckConstraint(
                condition=Q(is_guest=False) | Q(is_bot=False), name="bots_have_accounts"
            ),
        ]

    def get_absolute_url(self) -> str:
        return iri_to_uri(f"/players/{self.username}")

    @classmethod
    def normalize_username(cls, username: Any) -> Any:
        return normalised(username) if isinstance(username, str) else username


class FormerName(models.Model):
    player = models.ForeignKey(User, models.CASCADE, related_name="former_names")
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    name_key = models.TextField(db_index=True)
    skeleton = models.TextField(db_index=True)
    held_until = models.DateTimeField()

    def __str__(self) -> str:
        return self.name


class Backlog(models.Model):
    """A player whose rows have yet to follow a merge, a ban or their deletion."""

    player = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="backlog")
    heir = models.ForeignKey(
        User, models.SET_NULL, null=True, related_name="+", help_text="The account a guest joined."
    )
    touched_at = models.DateTimeField(help_text="Its latest step.")

    def __str__(self) -> str:
        return f"Backlog of {self.player_id}"


class PersonalToken(models.Model):
    """Marks a token as one made for a program. Others come from signing in, and can do anything."""

    credential = models.OneToOneField(
        "knox.AuthToken", models.CASCADE, related_name="personal", editable=False
    )
    name = models.CharField(max_length=60)
    may_play = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.name


class SocketTicket(models.Model):
    digest = models.CharField(max_length=128, primary_key=True)
    credential = models.ForeignKey("knox.AuthToken", models.CASCADE, related_name="+")
    expires_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"Ticket until {self.expires_at}"
