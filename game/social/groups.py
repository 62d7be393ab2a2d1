"""The sets of players that a leaderboard can be narrowed to."""

from typing import NamedTuple

from accounts.models import User
from common.refusals import RefusalError
from common.sql import fetch_rows
from game.social.clubs.roles import members_of
from game.social.friends.ties import ties_of
from game.social.models import Club, Stance


class Group(NamedTuple):
    # Tells it from every other group.
    key: str
    label: str
    player_ids: list[int]
    # Whether a visitor who is nobody could ask for the same.
    is_public: bool = False


def club_group(club: Club) -> Group:
    members = fetch_rows(members_of(club).values_list("player"))
    return Group(f"club/{club.pk}", club.name, [pk for (pk,) in members], not club.private)


def followed_group(viewer: User | None) -> Group:
    """With the viewer, who wants to know where they stand among them."""
    if viewer is None:
        raise RefusalError("not_authenticated", "Sign in to see those you follow.", status=401)
    followed = fetch_rows(ties_of(viewer, Stance.FOLLOWING).values_list("other"))
    return Group(
        f"following/{viewer.pk}", "those you follow", [viewer.pk, *(pk for (pk,) in followed)]
    )
