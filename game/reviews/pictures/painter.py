"""Draws positions of one game, all at one scale, above a caption."""

from functools import cache
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

from game.engine.board import Board
from game.engine.cards import Card
from game.engine.rules import Rules
from game.reviews.pictures.faces import FACE_HEIGHT, FACE_WIDTH, faces_at
from game.reviews.pictures.scenes import Scene

FELT, SLOT, BAR, INK, GOLD = "#182536", "#24384f", "#0b0e14", "#dbe5f2", "#eab54e"

# In card widths.
_CARD_HEIGHT = FACE_HEIGHT / FACE_WIDTH
_PITCH = 1.1
_AISLE = 0.3
_ROW = _CARD_HEIGHT + 0.14
_MARGIN = 0.15
# The part of a face that holds its rank and suit, and the most that a buried card shows.
_STRIP, _WIDEST_STEP = 0.41, 0.5

# A card's top left corner, in pixels.
_Spot = tuple[int, int]


class Size(NamedTuple):
    width: int
    height: int


class Painter:
    def __init__(
        self, size: Size, rules: Rules, longest_column: int, title: str, site: str = ""
    ) -> None:
        self._size, self._rules = size, rules
        # The font has no other letters.
        self._site = site if site.isascii() else ""
        self._bar = size.height // 13
        self._font = _font(min(self._bar * 0.5, size.width / 38))
        homes = len(rules.foundation_suits)
        # Cells and foundations share a row, unless that would be much wider than the columns.
        shares_row = rules.cells + homes <= rules.columns + 4
        above = rules.cells + homes if shares_row else max(rules.cells, homes)
        across = max(rules.columns * _PITCH, above * _PITCH + _AISLE) - (_PITCH - 1)
        headroom = _MARGIN + (1 if shares_row else 2) * _ROW
        down = headroom + _STRIP * max(0, longest_column - 1) + _CARD_HEIGHT + _MARGIN
        room = size.height - self._bar
        unit = int(min(size.width / (across + 2 * _MARGIN), room / down, FACE_WIDTH))
        self._faces = faces_at(unit)

        left = (size.width - across * unit) / 2

        def row(count: int, first: float, top: float, pitch: float = _PITCH) -> list[_Spot]:
            return [
                (round(left + (first + n * pitch) * unit), round(top * unit)) for n in range(count)
            ]

        self._cells = row(rules.cells, 0, _MARGIN)
        self._homes = row(homes, across - 1 - (homes - 1) * _PITCH, headroom - _ROW)
        self._columns = row(rules.columns, 0, headroom, (across - 1) / (rules.columns - 1))
        spare = room / unit - headroom - _CARD_HEIGHT - _MARGIN
        self._step = int(unit * min(_WIDEST_STEP, spare / max(1, longest_column - 1)))
        self._table = self._empty_table(title)

    def paint(self, scene: Scene, before: Board | None = None) -> Image.Image:
        """Outlines the cards that have moved since `before`."""
        picture = self._table.copy()
        pen = ImageDraw.Draw(picture)
        laid = self._laid(scene.board)
        unmoved = set(self._laid(before) if before else laid)
        for card, spot in laid:
            picture.paste(self._faces.card(card), spot, self._faces.shape)
            if (card, spot) not in unmoved:
                width = max(2, self._faces.width // 22)
                pen.rounded_rectangle(self._box(spot), self._faces.radius, None, GOLD, width)
        self._write(pen, _reading(scene) if scene.seq else self._site, at_right=True)
        return picture

    def _laid(self, board: Board) -> list[tuple[Card, _Spot]]:
        cells = zip(board.cells, self._cells, strict=True)
        homes = zip(board.foundations, self._homes, strict=True)
        return [
            *((card, spot) for card, spot in cells if card),
            *((pile[-1], spot) for pile, spot in homes if pile),
            *(
                (card, (x, y + depth * self._step))
                for pile, (x, y) in zip(board.columns, self._columns, strict=True)
                for depth, card in enumerate(pile)
            ),
        ]

    def _empty_table(self, title: str) -> Image.Image:
        table = Image.new("RGB", self._size, FELT)
        pen = ImageDraw.Draw(table)
        for spot in (*self._cells, *self._columns):
            pen.rounded_rectangle(self._box(spot), self._faces.radius, SLOT)
        for suit, spot in zip(self._rules.foundation_suits, self._homes, strict=True):
            table.paste(self._faces.foundation(suit), spot, self._faces.shape)
        pen.rectangle((0, self._size.height - self._bar, *self._size), BAR)
        self._write(pen, title, at_right=False)
        return table

    def _box(self, spot: _Spot) -> tuple[int, int, int, int]:
        x, y = spot
        return x, y, x + self._faces.width - 1, y + self._faces.height - 1

    def _write(self, pen: ImageDraw.ImageDraw, words: str, at_right: bool) -> None:
        margin, (width, height) = self._bar // 3, self._size
        spot = width - margin if at_right else margin, height - self._bar // 2
        pen.text(spot, words, INK, self._font, anchor="rm" if at_right else "lm")


@cache
def _font(size: float) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    """Pillow's own, so that a server needs none installed."""
    return ImageFont.load_default(size)


def _reading(scene: Scene) -> str:
    moves = f"{scene.moves} move{'' if scene.moves == 1 else 's'}"
    if scene.time_ms is None:
        return moves
    minutes, tenths = divmod(scene.time_ms // 100, 600)
    return f"{moves} · {minutes}:{tenths / 10:04.1f}"
