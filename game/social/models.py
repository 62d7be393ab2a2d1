import secrets

from django.db import models
from django.db.models import Q

from accounts.models import User
from common.ids import random_id

SLUG_LENGTH = 10
CLUB_NAME_LENGTH = 40
INVITE_LENGTH = 24


def new_slug() -> str:
    """Nothing of the name, so that an address gives away no private club and survives a rename."""
    return random_id(SLUG_LENGTH)


def new_invite() -> str:
    """Of the shape that the log hides."""
    return secrets.token_hex(INVITE_LENGTH // 2)


class Club(models.Model):
    """A closed club has no members and is shown to nobody. It stays for the rows that name it."""

    slug = models.CharField(primary_key=True, max_length=SLUG_LENGTH, default=new_slug)
    name = models.CharField(max_length=CLUB_NAME_LENGTH)
    name_fixed = models.BooleanField(default=False, help_text="A moderator chose the name.")
    private = models.BooleanField(default=False, help_text="Only its members know of it.")
    invite = models.CharField(max_length=INVITE_LENGTH, default=new_invite)
    created_at = models.DateTimeField()
    closed_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return f"/clubs/{self.slug}"


class Role(models.TextChoices):
    """From the least to the most trusted."""

    MEMBER = "member"
    ADMIN = "admin"
    OWNER = "owner"

    def outranks(self, other: "Role") -> bool:
        return Role.values.index(self) > Role.values.index(other)


class Membership(models.Model):
    """One row for each player who is in a club, or ever was."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="memberships", db_index=False)
    player = models.ForeignKey(User, models.CASCADE, related_name="club_memberships")
    role = models.CharField(max_length=6, choices=Role, default=Role.MEMBER)
    joined_at = models.DateTimeField(help_text="The latest time.")
    left_at = models.DateTimeField(null=True, blank=True)
    barred_invite = models.CharField(
        max_length=INVITE_LENGTH, blank=True, help_text="The club's link when they were removed."
    )
    idempotency_key = models.CharField(max_length=128, blank=True, help_text="That made the club.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["club", "player"], name="one_membership_per_club"),
            models.UniqueConstraint(
                fields=["club"], condition=Q(role=Role.OWNER), name="one_owner_per_club"
            ),
            models.CheckConstraint(
                condition=Q(left_at=None) | Q(role=Role.MEMBER), name="past_members_have_no_office"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.get_role_display()} of {self.club_id}"


class Invitation(models.Model):
    """Lets one player into a club without its link."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="invitations", db_index=False)
    player = models.ForeignKey(User, models.CASCADE, related_name="club_invitations")
    made_at = models.DateTimeField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["club", "player"], name="one_invitation_per_club")
        ]

    def __str__(self) -> str:
        return f"Invitation to {self.club_id}"


class Stance(models.TextChoices):
    FOLLOWING = "following"
    BLOCKING = "blocking"


class Tie(models.Model):
    """One player follows another, or blocks them. It goes one way."""

    player = models.ForeignKey(User, models.CASCADE, related_name="ties", db_index=False)
    other = models.ForeignKey(User, models.CASCADE, related_name="ties_to")
    stance = models.CharField(max_length=9, choices=Stance)
    made_at = models.DateTimeField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "other"], name="one_tie_each_way"),
            models.CheckConstraint(condition=~Q(player=models.F("other")), name="no_tie_to_self"),
        ]

    def __str__(self) -> str:
        return f"{self.player_id} {self.stance} {self.other_id}"


class Privacy(models.Model):
    """A player with no row has the defaults."""

    player = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="privacy")
    hide_presence = models.BooleanField(default=False)
    refuse_strangers = models.BooleanField(default=False)

    class Meta:
        verbose_name_plural = "privacy"

    def __str__(self) -> str:
        return f"Privacy of {self.player_id}"


class Notice(models.Model):
    """Something that a player was told. It holds no words and no names: its kind makes them."""

    player = models.ForeignKey(User, models.CASCADE, related_name="notices", db_index=False)
    kind = models.CharField(max_length=32)
    subject = models.CharField(max_length=32, help_text="The id of what it is about.")
    occasion = models.CharField(max_length=64, blank=True, help_text="Tells repeats apart.")
    sender = models.ForeignKey(User, models.CASCADE, null=True, related_name="notices_sent")
    figures = models.JSONField(default=dict)
    told_at = models.DateTimeField(db_index=True)
    unread = models.BooleanField(default=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["subject", "kind", "occasion", "player"], name="each_notice_once"
            )
        ]
        indexes = [models.Index(fields=["player", "-id"], name="inbox")]

    def __str__(self) -> str:
        return f"{self.kind} about {self.subject}"
