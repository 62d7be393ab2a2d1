from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from rest_framework import serializers

from accounts.sessions import player_of
from common import server_time
from common.api.inputs import Input
from common.refusals import RefusalError
from frontend.lookups import rivals_of
from frontend.views.review import review_context
from game.moderation.watching import daily_in_the_way
from game.play.api.presentation import replay_json
from game.play.deals.guard import guard_on_game
from game.play.log.playing import current_ledger
from game.play.models import PUBLIC_ID_LENGTH
from game.play.refusals import GuardedError
from game.races.ghosts.runs import is_raceable


class ReplayQuery(Input):
    against = serializers.SlugField(default=None, max_length=PUBLIC_ID_LENGTH)


def replay(request: HttpRequest, game_id: str) -> HttpResponse:
    viewer, now = player_of(request), server_time.now()
    against = ReplayQuery.read(request.GET)["against"]
    ledgers = [current_ledger(each, now) for each in (game_id, against) if each]
    replays = []
    for ledger in ledgers:
        try:
            replays.append(replay_json(ledger, viewer, now))
        except GuardedError as refusal:
            may_trade = daily_in_the_way(ledger.game, viewer, now) is not None
            withheld = {"game": ledger.game, "refusal": refusal, "may_trade": may_trade}
            return render(request, "replay/guarded.html", withheld, status=refusal.status)

    game = ledgers[0].game
    if ledgers[-1].game.deal_id != game.deal_id:
        raise RefusalError("other_deal", "Only two runs of the same deal can be compared.")
    guarded = guard_on_game(ledgers[0], viewer, now) is not None
    context = {
        "game": game,
        "replays": replays,
        "replay": replays[0],
        "against": against,
        "raceable": is_raceable(game),
        "rivals": [] if guarded else rivals_of(game, viewer),
        **({} if against else review_context(ledgers[0], guarded)),
    }
    return render(request, "replay/page.html", context)
