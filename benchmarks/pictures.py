"""How long a still and a GIF take to draw, and how large they are: python -m benchmarks.pictures"""

from collections.abc import Callable
from functools import partial
from statistics import median
from time import process_time

from game.engine.deals import deal_board
from game.engine.state import GameState
from game.engine.variants import MEDIUM
from game.reviews.pictures.encoding import gif_of, png_of
from game.reviews.pictures.scenes import scenes_of
from tests.engine.samples import WINNING_LOG

RUNS = 7


def report(name: str, draw: Callable[[], bytes]) -> None:
    seconds = []
    for _ in range(RUNS):
        began = process_time()
        size = len(draw())
        seconds.append(process_time() - began)
    print(f"{name}: {1000 * median(seconds):.0f} ms of CPU, {size / 1000:.0f} kB")


def main() -> None:
    dealt = GameState.begin(deal_board(1, MEDIUM), MEDIUM)
    won, longest = (
        list(scenes_of(dealt, ((action, 1000 * seq) for seq, action in enumerate(log))))
        for log in (WINNING_LOG, [*["t1-c1", "undo"] * 2450, *WINNING_LOG])
    )
    report("Still", partial(png_of, won[0], MEDIUM, "Medium"))
    report("GIF of a win in 104 moves", partial(gif_of, won, MEDIUM, "Medium"))
    report("GIF of the longest log", partial(gif_of, longest, MEDIUM, "Medium"))


if __name__ == "__main__":
    main()
