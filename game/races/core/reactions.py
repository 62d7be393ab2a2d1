"""The few things that players can say to each other. A fixed set needs no moderator.

A room, or any other gathering, names itself by the topic that wakes its sockets, decides who may
react, and puts `recent_reactions` in its snapshots. `races/reactions.js` shows them.
"""

from datetime import datetime, timedelta
from typing import TypedDict

from django.db import transaction
from rest_framework import serializers

from accounts.locks import lock_player
from accounts.models import User
from common.api.inputs import Input
from game.live.wakeups import announce
from game.races.models import Reaction, Sentiment

SHOWN_FOR = timedelta(seconds=10)
MOST_SHOWN = 8


class ReactionInput(Input):
    reaction = serializers.ChoiceField(Sentiment.values)


class ReactionJson(TypedDict):
    """A player's latest, for ten seconds. Each has a new `id`."""

    id: int
    player: str
    username: str
    reaction: Sentiment


@transaction.atomic
def react(topic: str, player: User, now: datetime, reaction: str) -> None:
    """Takes the player's lock. The route that calls it spends `Limit.REACTIONS`."""
    lock_player(player.pk)
    player.reactions.all().delete()
    player.reactions.create(topic=topic, sentiment=reaction, made_at=now)
    announce(topic)


def recent_reactions(topic: str, now: datetime) -> list[ReactionJson]:
    """The oldest first."""
    shown = Reaction.objects.filter(
        topic=topic, made_at__gt=now - SHOWN_FOR, player__is_active=True
    )
    latest = shown.order_by("-pk")[:MOST_SHOWN]
    rows = latest.values_list("pk", "player__public_id", "player__username", "sentiment")
    return [
        {"id": pk, "player": player, "username": username, "reaction": Sentiment(sentiment)}
        for pk, player, username, sentiment in reversed(list(rows))
    ]


def purge_reactions(now: datetime) -> None:
    Reaction.objects.filter(made_at__lte=now - SHOWN_FOR).delete()
