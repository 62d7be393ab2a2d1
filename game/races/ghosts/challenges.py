"""Racing one recorded run. Its page and its action both ask `offer_to`."""

from datetime import datetime
from typing import NamedTuple

from django.db import transaction

from accounts.locks import lock_player
from accounts.models import User
from game.play.deals.guard import guard_on
from game.play.log.playing import past_deadline
from game.play.models import Game, Status
from game.play.refusals import GuardedError
from game.play.starting import GameRequest, Started, start_practice
from game.races.dailies.schedule import dailies_of, enter_daily, utc_day
from game.races.ghosts.runs import run_to_beat
from game.races.models import Ghost, Race

MOST_CHOSEN = 3


class Offer(NamedTuple):
    """What accepting does. With none of these, it starts a practice game."""

    resumes: Game | None = None
    enters: Race | None = None
    refusal: str | None = None


def offer_to(viewer: User | None, run: Game, now: datetime) -> Offer:
    own = Game.objects.filter(player=viewer, deal=run.deal)
    unfinished = own.filter(status=Status.PLAYING).exclude(past_deadline(now))
    if attempt := unfinished.exclude(race_id=None).first():
        return Offer(resumes=attempt)
    daily = dailies_of(utc_day(now)).filter(deal=run.deal).first()
    if daily and not own.filter(race_id=daily.pk).exists():
        return Offer(enters=daily)
    if reason := guard_on(run.deal, viewer, now):
        return Offer(refusal=reason)
    return Offer(resumes=unfinished.filter(ghosts__run=run).first())


@transaction.atomic
def start_challenge(asked: GameRequest, game_id: str) -> Started:
    lock_player(asked.player.pk)
    run = run_to_beat(game_id)
    offer = offer_to(asked.player, run, asked.now)
    if offer.refusal:
        raise GuardedError(offer.refusal)
    if offer.resumes:
        started = Started(offer.resumes, created=False)
    else:
        started = (
            enter_daily(asked, offer.enters) if offer.enters else start_practice(asked, run.deal)
        )
    # An idempotency key may have named a game of another deal.
    if started.game.deal_id == run.deal_id and started.game.ghosts.count() < MOST_CHOSEN:
        Ghost.objects.get_or_create(game=started.game, run=run)
    return started
