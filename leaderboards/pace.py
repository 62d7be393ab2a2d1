"""A game's splits, beside those of its player's fastest win."""

from typing import TypedDict

from game.play.log.ledger import Ledger
from game.races.ghosts.tracks import Track, track_of_run, track_so_far
from leaderboards.meaning import earlier_wins, tally_of_bests
from leaderboards.models import NO_TIME

PARTS = 4


class PaceJson(TypedDict):
    """When each quarter of the pack was first home. `best_ms` is empty until there is a best."""

    cards: list[int]
    own_ms: list[int]
    best_ms: list[int]


def pace_json(ledger: Ledger) -> PaceJson:
    game = ledger.game
    cards = [game.deal.rules.pack_size * part // PARTS for part in range(1, PARTS + 1)]
    timed = earlier_wins(game).filter(time_ms__lt=NO_TIME, finished_at__lte=game.started_at)
    # While the game is open the tally names it, and no history need be sorted.
    if known := tally_of_bests(game).filter(time_at__lte=game.started_at).first():
        timed = timed.filter(game=known.time_game)
    best = timed.order_by("time_ms", "finished_at").select_related("game__deal").first()
    track = track_of_run(best.game, best.game.seen_before_ms) if best else []
    return {
        "cards": cards,
        "own_ms": _splits(track_so_far(ledger), cards),
        "best_ms": _splits(track, cards),
    }


def _splits(track: Track, cards: list[int]) -> list[int]:
    reached = ([at_ms for at_ms, home in track if home >= count] for count in cards)
    return [times[0] for times in reached if times]
