"""What a club's people are told. Each sentence names the club as it is called now."""

from collections.abc import Callable

from game.social.inbox.kinds import Kind, Wording, register
from game.social.models import Club, Notice, Role

_OFFICES = {Role.MEMBER: "an ordinary member", Role.ADMIN: "an admin", Role.OWNER: "the owner"}


def _about_a_club(code: str, sentence: Callable[[Notice, Club], str], linked: bool = True) -> Kind:
    def word(notice: Notice, club: Club) -> Wording:
        is_there = linked and not club.closed_at
        return Wording(sentence(notice, club), club.get_absolute_url() if is_there else None)

    return register(code, Club.objects.all(), word)


INVITED = _about_a_club(
    "club_invitation", lambda notice, club: f"{notice.sender} invited you to join {club}."
)
APPOINTED = _about_a_club(
    "club_role", lambda notice, club: f"You are now {_OFFICES[notice.figures['role']]} of {club}."
)
REMOVED = _about_a_club(
    "club_removed",
    # They are no longer told what a private club calls itself.
    lambda _, club: f"You were removed from {'a private club' if club.private else club}.",
    linked=False,
)
RENAMED = _about_a_club("club_renamed", lambda _, club: f"A moderator renamed your club to {club}.")
CLOSED = _about_a_club("club_closed", lambda _, club: f"The club {club} was closed.")
