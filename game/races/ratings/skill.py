"""Ratings from quick races, by openskill's Plackett-Luce model."""

from collections.abc import Sequence

from django.db.models import F, Q, QuerySet

from accounts.models import User
from game.play.models import Game, Status
from game.races.core.orders import ranked
from game.races.models import Ladder, Race, Rating, RatingChange, Seat
from game.races.ratings.scale import FIRST_RATING, POINTS_PER_MU, model, points_of

PROVISIONAL_RACES = 5


def rating_of(player: User, rules_key: str) -> Rating:
    """Unsaved, if the player has yet to be rated at this difficulty."""
    return Rating.objects.filter(player=player, rules_key=rules_key).first() or Rating(
        player=player, rules_key=rules_key, mu=model.mu, sigma=model.sigma, rating=FIRST_RATING
    )


def lock_ladder(rules_key: str) -> Ladder:
    return Ladder.objects.select_for_update().get_or_create(rules_key=rules_key)[0]


def rate_race(race: Race) -> None:
    """Rates an ended race from its racers' ratings before it, in place of any earlier rating of it.

    The caller holds the ladder's lock.
    """
    # A doubtful win earns nothing, and costs the others nothing.
    games = list(
        race.games.filter(seat__rated=True, flag_reason="", clock_stepped=False)
        .filter(status__in=(Status.WON, Status.LOST), player__is_active=True)
        .order_by("player")
    )
    former = {change.player_id: change for change in race.rating_changes.filter(player__fate=None)}
    before = [_standing_before(race, game.player_id) for game in games]
    if _only_lost_a_racer(former, games):
        changes = [_carried_over(former[was.player_id], was) for was in before]
    else:
        changes = _rated(before, _places(race, games)) if len(games) > 1 else []
    race.rating_changes.all().delete()
    for change in changes:
        change.race, change.at = race, race.ended_at or race.closes_at
    RatingChange.objects.bulk_create(changes)
    for player_id in {*former, *(change.player_id for change in changes)}:
        _copy_latest(player_id, race.rules_key)


def _history(player_id: int, rules_key: str) -> QuerySet[RatingChange]:
    changes = RatingChange.objects.filter(player=player_id, rules_key=rules_key)
    return changes.order_by("at", "race")


def _standing_before(race: Race, player_id: int) -> RatingChange:
    earlier = Q(at__lt=race.ended_at) | Q(at=race.ended_at, race__lt=race.pk)
    return _history(player_id, race.rules_key).filter(earlier).last() or RatingChange(
        player_id=player_id,
        rules_key=race.rules_key,
        mu=model.mu,
        sigma=model.sigma,
        after=FIRST_RATING,
        races=0,
    )


def _rated(before: Sequence[RatingChange], places: Sequence[int]) -> list[RatingChange]:
    teams = [[model.rating(was.mu, was.sigma)] for was in before]
    skills = model.rate(teams, ranks=list(map(float, places)))
    return [
        _following(was, skill.mu, skill.sigma, place, racers=len(before))
        for was, place, (skill,) in zip(before, places, skills, strict=True)
    ]


def _only_lost_a_racer(former: dict[int, RatingChange], games: Sequence[Game]) -> bool:
    is_short = any(change.racers > len(former) for change in former.values())
    return is_short and former.keys() == {game.player_id for game in games}


def _carried_over(change: RatingChange, was: RatingChange) -> RatingChange:
    """A deleted rival's rating is gone, but the points that were won or lost to them stand."""
    mu = was.mu + (change.after - change.before) / POINTS_PER_MU
    return _following(was, mu, min(change.sigma, was.sigma), change.place, change.racers)


def _following(was: RatingChange, mu: float, sigma: float, place: int, racers: int) -> RatingChange:
    return RatingChange(
        player_id=was.player_id,
        rules_key=was.rules_key,
        place=place,
        racers=racers,
        mu=mu,
        sigma=sigma,
        before=was.after,
        after=points_of(mu),
        races=was.races + 1,
        provisional=was.races + 1 < PROVISIONAL_RACES,
    )


def _copy_latest(player_id: int, rules_key: str) -> None:
    latest = (
        _history(player_id, rules_key)
        .values("mu", "sigma", "races", "provisional", rating=F("after"))
        .last()
    )
    if latest:
        Rating.objects.update_or_create(dict(latest), player_id=player_id, rules_key=rules_key)
    else:
        Rating.objects.filter(player=player_id, rules_key=rules_key).delete()


def unrate_new_bot(player: User) -> None:
    """Whoever turns bot in mid-race was paired with people, and takes no points from them."""
    if player.is_bot:
        with_people = Seat.objects.filter(race__ended_at=None, game__player__is_bot=False)
        own = Seat.objects.filter(game__player=player, race__in=with_people.values("race"))
        own.update(rated=False)


def _places(race: Race, games: Sequence[Game]) -> list[int]:
    """As the standings show them, less the racers who are not rated."""
    shown = dict(ranked(race).values_list("pk", "rank"))
    return [1 + sum(shown[other.pk] < shown[game.pk] for other in games) for game in games]
