"""Card faces, cut from a sheet of the table's own. `tests/browser/card_sheet.py` draws it."""

from functools import lru_cache
from pathlib import Path

from PIL import Image, ImageDraw

from game.engine.cards import KING, SUITS, Card

SHEET = Path(__file__).with_name("faces.png")
# A row for each suit: the ace to the king, and then its empty foundation.
FACE_WIDTH, FACE_HEIGHT = 120, 168
_EMPTY_FOUNDATION = KING + 1
_EDGE = "#7d7a76"


class Faces:
    """Every face at one size. Paste each through `shape`, which rounds its corners."""

    def __init__(self, width: int) -> None:
        self.width, self.height = size = width, width * FACE_HEIGHT // FACE_WIDTH
        self.radius = max(2, width // 13)
        self._box = 0, 0, self.width - 1, self.height - 1
        self.shape = Image.new("1", size)
        ImageDraw.Draw(self.shape).rounded_rectangle(self._box, self.radius, fill=1)
        with Image.open(SHEET) as stored:
            sheet = stored.convert("RGB")
        self._faces = {
            Card(rank, suit): self._cut(sheet, rank, suit)
            for suit in SUITS
            for rank in range(1, _EMPTY_FOUNDATION + 1)
        }

    def card(self, card: Card) -> Image.Image:
        return self._faces[card]

    def foundation(self, suit: str) -> Image.Image:
        return self._faces[Card(_EMPTY_FOUNDATION, suit)]

    def _cut(self, sheet: Image.Image, rank: int, suit: str) -> Image.Image:
        left, top = (rank - 1) * FACE_WIDTH, SUITS.index(suit) * FACE_HEIGHT
        face = sheet.crop((left, top, left + FACE_WIDTH, top + FACE_HEIGHT))
        face = face.resize(self.shape.size, Image.Resampling.LANCZOS)
        if rank != _EMPTY_FOUNDATION:
            ImageDraw.Draw(face).rounded_rectangle(self._box, self.radius, outline=_EDGE)
        return face


faces_at = lru_cache(maxsize=4)(Faces)
