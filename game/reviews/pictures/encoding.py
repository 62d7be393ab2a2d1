"""The files: a PNG of one scene, and a GIF of them all."""

from collections.abc import Iterable, Iterator, Sequence
from io import BytesIO
from itertools import groupby, pairwise
from operator import attrgetter

from PIL import Image

from game.engine.rules import Rules
from game.reviews.pictures.painter import Painter, Size
from game.reviews.pictures.scenes import Scene

# What link previews ask for.
STILL_SIZE = Size(1200, 630)
GIF_SIZE = Size(480, 440)
# Pillow holds every frame until the last.
MOST_FRAMES = 160
_COLOURS = 128
_DEAL_MS, _MOVE_MS, _BRIEF_MS, _END_MS = 1500, 400, 100, 3000


def png_of(scene: Scene, rules: Rules, title: str, site: str = "") -> bytes:
    file = BytesIO()
    Painter(STILL_SIZE, rules, _longest_column([scene]), title, site).paint(scene).save(file, "PNG")
    return file.getvalue()


def gif_of(scenes: Iterable[Scene], rules: Rules, title: str, site: str = "") -> bytes:
    """At an even pace, with the game's own clock in the caption. A long game skips moves."""
    changes = [next(alike) for _, alike in groupby(scenes, attrgetter("board"))]
    shown = _spread_out(changes, MOST_FRAMES)
    frames = _frames(shown, Painter(GIF_SIZE, rules, _longest_column(shown), title, site))
    durations = [_BRIEF_MS if scene.is_brief else _MOVE_MS for scene in shown]
    durations[0], durations[-1] = _DEAL_MS, _END_MS
    file = BytesIO()
    next(frames).save(file, "GIF", save_all=True, append_images=frames, duration=durations, loop=0)
    return file.getvalue()


def _frames(scenes: Sequence[Scene], painter: Painter) -> Iterator[Image.Image]:
    """In one palette, so that the file need hold only what each frame changes."""
    # Against the last board, the first has outlines, and so every colour.
    sample = painter.paint(scenes[0], scenes[-1].board)
    palette = sample.quantize(_COLOURS, Image.Quantize.FASTOCTREE)
    for before, scene in pairwise([scenes[0], *scenes]):
        yield painter.paint(scene, before.board).quantize(palette=palette, dither=Image.Dither.NONE)


def _spread_out(scenes: Sequence[Scene], most: int) -> Sequence[Scene]:
    if len(scenes) <= most:
        return scenes
    return [scenes[index * (len(scenes) - 1) // (most - 1)] for index in range(most)]


def _longest_column(scenes: Iterable[Scene]) -> int:
    return max(len(pile) for scene in scenes for pile in scene.board.columns)
