"""The average of 5: drop the best and the worst of five deals in a row, and average the rest."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from game.engine.scoring import MAX_STARS
from game.play.models import Game, Status
from leaderboards.models import Average

SIZE = 5
COUNTED = SIZE - 2


class Go(NamedTuple):
    """One of the five. It has no figures unless it was a clean win, and is then the worst."""

    game: str
    time_ms: int | None = None
    over_par: int | None = None


class Need(NamedTuple):
    """What the next deals must bring."""

    # Clean wins in a row, before there is an average again.
    wins: int
    # A clean win in less than this makes a new best.
    under_ms: int | None = None
    # Whatever happens, even a loss, makes one.
    is_certain: bool = False


def go_of(game: Game) -> Go:
    is_clean = game.stars == MAX_STARS and not game.flagged
    if not is_clean or game.ranked_time_ms is None:
        return Go(game.pk)
    par = game.deal.par
    return Go(game.pk, game.time_ms, None if par is None else game.moves - par)


def fives_in(series: Sequence[Game]) -> Iterator[Sequence[Game]]:
    return (series[first : first + SIZE] for first in range(len(series) - SIZE + 1))


def average_of(five: Sequence[Game]) -> Average | None:
    if len(five) < SIZE or any(game.status in (Status.PLAYING, Status.VERIFYING) for game in five):
        return None
    goes, last = list(map(go_of, five)), five[-1]
    times = [go.time_ms for go in goes if go.time_ms is not None]
    overs = [go.over_par for go in goes if go.over_par is not None]
    if len(times) < SIZE - 1:
        return None
    return Average(
        last_game_id=last.pk,
        player_id=last.player_id,
        rules_key=last.deal.rules_key,
        day=last.active_at.date(),
        time_ms=round(_middle_sum(times) / COUNTED),
        over_par_sum=_middle_sum(overs) if len(overs) == len(times) else None,
        deals=[list(go) for go in goes],
        finished_at=last.active_at,
    )


def over_par_of(over_par_sum: int | None) -> float | None:
    return None if over_par_sum is None else round(over_par_sum / COUNTED, 2)


def need_after(latest: Sequence[Go], best_ms: int | None) -> Need:
    """`latest` ends with the deal that was just played."""

    def kept_after(wins: int) -> list[int]:
        kept = latest[wins - SIZE :] if len(latest) >= SIZE - wins > 0 else []
        return sorted(go.time_ms for go in kept if go.time_ms is not None)

    def makes_an_average(wins: int) -> bool:
        return len(latest) + wins >= SIZE and len(kept_after(wins)) + wins >= SIZE - 1

    wins = next(filter(makes_an_average, range(1, SIZE + 1)))
    if wins > 1:
        return Need(wins)
    fastest, second, third, *slowest = kept_after(1)
    if best_ms is None:
        return Need(wins, is_certain=bool(slowest))
    # The new time counts as itself, but never as less than the fastest or more than the slowest.
    under_ms = COUNTED * best_ms - 1 - second - third
    if slowest and slowest[0] < under_ms:
        return Need(wins, is_certain=True)
    return Need(wins, under_ms if fastest < under_ms else None)


def _middle_sum(figures: Sequence[int]) -> int:
    """Of four, the worst is the one that is missing."""
    return sum(sorted(figures)[1 : 1 + COUNTED])
