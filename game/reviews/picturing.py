"""Who may pass a game on, and its pictures: stills at once, and a GIF from a worker."""

from collections import deque
from collections.abc import Iterator
from datetime import datetime
from itertools import islice

from django.conf import settings
from django.core.cache import caches

from accounts.models import User
from common import server_time
from common.refusals import RefusalError
from game.engine.state import GameState
from game.play.deals.guard import guard_on_game
from game.play.log.clock import Clock
from game.play.log.ledger import Ledger
from game.play.log.store import read_ledger
from game.play.models import Status, rule_set_choices
from game.play.refusals import GuardedError
from game.reviews import work
from game.reviews.models import UNFINISHED, Animation, WorkStatus
from game.reviews.pictures.encoding import gif_of, png_of
from game.reviews.pictures.scenes import Scene, scenes_of

MOST_GIFS_KEPT = 100


def refusal_to_share(ledger: Ledger, viewer: User | None, now: datetime) -> RefusalError | None:
    """Away from its page, nothing would say that a game does not count."""
    game = ledger.game
    if reason := guard_on_game(ledger, viewer, now):
        return GuardedError(reason)
    if game.flagged or game.status == Status.REJECTED or not game.player.is_active:
        return RefusalError("withheld", "This game is not shown outside its own page.", status=403)
    return None


def kept_still(ledger: Ledger, seq: int) -> bytes | None:
    return caches["pictures"].get(_still_key(ledger, seq))


def draw_still(ledger: Ledger, seq: int) -> bytes:
    """The position after that many actions."""
    (scene,) = deque(_scenes(ledger, seq), maxlen=1)
    png = png_of(scene, ledger.state.rules, _title(ledger), settings.SITE_NAME)
    caches["pictures"].set(_still_key(ledger, seq), png)
    return png


def standing_animation(ledger: Ledger) -> Animation | None:
    """One that is made, or being made."""
    return Animation.objects.filter(game=ledger.game).exclude(status=WorkStatus.FAILED).first()


def request_animation(ledger: Ledger, now: datetime) -> None:
    if ledger.is_open:
        raise RefusalError("game_open", "A game has a GIF once it is over.", status=409)
    work.request(Animation, ledger.game, now)


def make_animation(game_id: str) -> None:
    animation = work.claim(Animation, game_id, server_time.now())
    if animation is None:
        return
    ledger = read_ledger(game_id)
    gif = gif_of(
        _scenes(ledger, ledger.seq), ledger.state.rules, _title(ledger), settings.SITE_NAME
    )
    work.held(animation).update(status=WorkStatus.DONE, gif=gif, touched_at=server_time.now())
    finished = Animation.objects.exclude(status__in=UNFINISHED)
    oldest = finished.order_by("-touched_at").values_list("pk", flat=True)[MOST_GIFS_KEPT:]
    finished.filter(pk__in=list(oldest)).delete()


def _still_key(ledger: Ledger, seq: int) -> str:
    return f"{ledger.game.pk}/{seq}"


def _title(ledger: Ledger) -> str:
    """It names no player, so a change of name leaves no picture out of date."""
    deal = ledger.game.deal
    rules = rule_set_choices()[deal.rules_key]
    return f"{rules} · Deal {deal.number}" if deal.number else rules


def _scenes(ledger: Ledger, seq: int) -> Iterator[Scene]:
    dealt = GameState.begin(ledger.state.start, ledger.state.rules)
    return scenes_of(dealt, islice(_timed_actions(ledger), seq))


def _timed_actions(ledger: Ledger) -> Iterator[tuple[str, int | None]]:
    clock = Clock.starting_at(ledger.game.seen_before_ms)
    for entry in ledger.entries:
        clock = clock.after(entry.action, entry.at_ms)
        yield entry.action, clock.last_reading if ledger.game.is_timed else None
