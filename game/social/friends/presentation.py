"""Other players, as the one who follows, blocks or looks for them sees them."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from datetime import datetime, timedelta
from typing import Literal, TypedDict

from django.db.models import Exists, OuterRef, Subquery

from accounts.models import User
from game.play.models import Game, Status
from game.play.terms import Mode
from game.races.dailies.schedule import dailies_of, easiest_first, utc_day
from game.races.ghosts.runs import recorded_runs
from game.social.friends.presence import hiding_among, playing_among
from game.social.models import Stance

GHOST_WITHIN = timedelta(days=30)


class PersonJson(TypedDict):
    player: str
    username: str
    bot: bool


class AcquaintanceJson(PersonJson):
    """`stance` is the caller's towards them."""

    stance: Stance | None


class FriendsDailyJson(TypedDict):
    """`played` is any attempt that is over and not on the board. `ghost` is a game to race."""

    difficulty: str
    status: Literal["playing", "won", "played"]
    time_ms: int | None
    stars: int | None
    ghost: str | None


class FriendJson(PersonJson):
    """`playing` is the mode that they are playing now, and `ghost` their latest win to race.

    `dailies` are today's. Of someone who hides their presence, it has only the wins.
    """

    follows_you: bool
    playing: Mode | None
    dailies: list[FriendsDailyJson]
    ghost: str | None


def person_json(player: User) -> PersonJson:
    return {"player": player.public_id, "username": player.username, "bot": player.is_bot}


def acquaintances_json(players: Sequence[User], viewer: User | None) -> list[AcquaintanceJson]:
    ties = viewer.ties.filter(other__in=players) if viewer else ()
    stances = {tie.other_id: Stance(tie.stance) for tie in ties}
    return [{**person_json(player), "stance": stances.get(player.pk)} for player in players]


def friends_json(friends: Sequence[User], viewer: User, now: datetime) -> list[FriendJson]:
    ids = [friend.pk for friend in friends]
    followers = viewer.ties_to.filter(player__in=ids, stance=Stance.FOLLOWING)
    follow_back = set(followers.values_list("player", flat=True))
    playing, dailies, ghosts = playing_among(ids, now), _dailies(ids, now), _ghosts(ids, now)
    return [
        {
            **person_json(friend),
            "follows_you": friend.pk in follow_back,
            "playing": playing[friend.pk].mode if friend.pk in playing else None,
            "dailies": dailies[friend.pk],
            "ghost": ghosts.get(friend.pk),
        }
        for friend in friends
    ]


def _dailies(player_ids: Collection[int], now: datetime) -> dict[int, list[FriendsDailyJson]]:
    races = {race.pk: race for race in easiest_first(list(dailies_of(utc_day(now))))}
    attempts = Game.objects.filter(race_id__in=races, player__in=player_ids).annotate(
        is_run=Exists(recorded_runs().filter(pk=OuterRef("pk")))
    )
    hiding, found = hiding_among(player_ids), defaultdict[int, list[FriendsDailyJson]](list)
    for game in sorted(attempts, key=lambda game: list(races).index(str(game.race_id))):
        is_won = game.status == Status.WON and not game.flagged
        if is_won or game.player_id not in hiding:
            is_open = game.status == Status.PLAYING
            found[game.player_id].append(
                {
                    "difficulty": races[str(game.race_id)].rules_key,
                    "status": "won" if is_won else "playing" if is_open else "played",
                    "time_ms": game.time_ms if is_won else None,
                    "stars": game.stars if is_won else None,
                    "ghost": game.pk if game.is_run else None,
                }
            )
    return found


def _ghosts(player_ids: Collection[int], now: datetime) -> dict[int, str | None]:
    runs = recorded_runs().filter(player=OuterRef("pk"), started_at__gt=now - GHOST_WITHIN)
    latest = Subquery(runs.order_by("-started_at").values("pk")[:1])
    players = User.objects.filter(pk__in=player_ids).annotate(run=latest)
    return dict(players.values_list("pk", "run"))
