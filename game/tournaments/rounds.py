"""A tournament's deals. Each is drawn when it is first needed, or just before."""

import threading
from datetime import datetime
from weakref import WeakValueDictionary

from django.db import transaction
from django.db.models import BigIntegerField, CharField

from accounts.models import User
from common.prepared import Blank, PreparedQuery
from common.refusals import RefusalError
from game.live.jobs import enqueue
from game.live.wakeups import announce
from game.play.deals.guard import put_under_guard
from game.play.deals.supply import after_drawing, take_proven_deal
from game.play.models import Game, Status
from game.play.starting import GameRequest, Started, begin
from game.tournaments.entering import enter, entry_of, require_admitted
from game.tournaments.locks import lock_tournament
from game.tournaments.models import MOST_DEALS, Access, Round, Tournament, TournamentPhase, games_in
from game.tournaments.programme import store
from game.tournaments.topics import tournament_topic

DRAW_AHEAD = "analysis.draw_round"

_TOURNAMENT = Blank("tournament", CharField())
_ROUNDS = PreparedQuery(
    lambda: Round.objects.filter(tournament=_TOURNAMENT).select_related("deal"), most=MOST_DEALS
)
_GAMES = PreparedQuery(
    lambda: (
        games_in(_TOURNAMENT)
        .filter(player=Blank("player", BigIntegerField()))
        .only("race_id", "status")
    ),
    most=MOST_DEALS,
)
# By tournament, so that a crowd at the start draws one deal in each process, and not one each.
_drawing: WeakValueDictionary[str, threading.Semaphore] = WeakValueDictionary()


def next_game(tournament: Tournament, player: User, now: datetime) -> Started:
    """The player's open game, or else their first deal unplayed. It enters them if need be."""
    require_admitted(tournament, player, entry_of(tournament, player), now)
    if tournament.phase(now) is TournamentPhase.UPCOMING:
        raise RefusalError("not_started", "This tournament has not started yet.", status=409)
    rounds = {each.number: each for each in _ROUNDS.all(tournament=tournament.pk)}
    games = {game.race_id: game for game in _GAMES.all(tournament=tournament.pk, player=player.pk)}
    # A merge can leave gaps, and two games open.
    played = {number: games[each.pk] for number, each in rounds.items() if each.pk in games}
    for _, game in sorted(played.items()):
        if game.status == Status.PLAYING:
            return Started(game, created=False)
    number = min(set(range(1, tournament.deals + 2)) - set(played))
    if number > tournament.deals:
        raise RefusalError("no_deals_left", "You have played every deal.", status=409)
    chosen = rounds.get(number) or draw_round(tournament, number)
    if number < tournament.deals and number + 1 not in rounds:
        enqueue(DRAW_AHEAD, tournament.pk, number + 1)
    return _begin(tournament, chosen, GameRequest(player, after_drawing(now)))


@transaction.atomic
def _begin(tournament: Tournament, chosen: Round, asked: GameRequest) -> Started:
    enter(tournament, asked.player, asked.now)
    draft = Game(
        terms_key=tournament.terms.key,
        race_id=chosen.pk,
        deal=chosen.deal,
        closes_at=tournament.ends_at,
        # The lists of games and the feed would otherwise say who is in it.
        private=tournament.access != Access.OPEN,
    )
    announce(tournament_topic(tournament.pk))
    return begin(asked, draft)


def draw_round(tournament: Tournament, number: int) -> Round:
    """Safe to run twice. Call it outside a transaction: it may search."""
    drawn = Round.objects.filter(tournament=tournament.pk, number=number).select_related("deal")
    with _drawing.setdefault(tournament.pk, threading.Semaphore()):
        if found := drawn.first():
            return found
        deal = take_proven_deal(tournament.rules, tournament.grade)
        with transaction.atomic():
            store(tournament)
            tournament = lock_tournament(tournament.pk)
            if found := drawn.first():
                return found
            put_under_guard(deal, tournament.terms, tournament.ends_at)
            return Round.objects.create(tournament=tournament, number=number, deal=deal)
