"""The parts of other pages that show clubs, follows and the inbox."""

from typing import Any

from django import template
from django.db.models.functions import Lower

from accounts.models import User
from accounts.sessions import player_of
from game.social.clubs.roles import clubs_of, visible_clubs
from game.social.friends.presentation import person_json
from game.social.friends.ties import stance_of
from game.social.inbox.bell import bell_of

register = template.Library()

register.filter("bell", bell_of)


@register.inclusion_tag("players/ties.html", takes_context=True)
def ties_with(context: template.Context, player: User) -> dict[str, Any]:
    viewer = player_of(context["request"])
    clubs = visible_clubs(viewer).filter(pk__in=clubs_of(player).values("pk"))
    is_own = viewer == player
    return {
        "player": player,
        "person": person_json(player),
        "is_own": is_own,
        "stance": None if is_own else stance_of(viewer, player),
        "clubs": clubs.order_by(Lower("name")),
    }
