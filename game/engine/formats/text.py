"""What every reader does first: turn pasted text into numbered lines of tokens."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import NamedTuple

from game.engine.errors import EngineError, MalformedError

# Room for fc-solve's output with a board after each of 2,000 moves.
MAX_TEXT_LENGTH = 1_000_000
MAX_LINES = 50_000

TOKEN = re.compile(r"""[^\s,;|"'`\u2018\u2019\u201c\u201d\[\]]+""")

_PLAIN_FORMS = str.maketrans(
    "♣♧♦♢♥♡♠♤\u2010\u2011\u2012\u2013\u2014\u2212\u00d7\xa0\u202f",
    "CCDDHHSS------x  ",
    # Invisible: byte-order mark, zero-width space, direction marks, emoji selectors, DOS's end.
    "\ufeff\u200b\u200e\u200f\ufe0e\ufe0f\x1a",
)
# Full-width ASCII. Unicode normalisation would do it too, but in quadratic time on some input.
_PLAIN_FORMS |= {code + 0xFEE0: code for code in range(ord("!"), ord("~") + 1)}
# What a terminal or a chat wraps around text: escape sequences, and Markdown's fences.
_WRAPPING = re.compile(
    r"(?:\x1b|\^\[)(?:\[[\d;:?]{0,40}[A-Za-z]|\(B|\][^\a\x1b\n]{0,200}(?:\a|\x1b\\))"
    r"|```\w{0,10}(?=\s|$)"
)
_EMAIL_QUOTING = re.compile(r"(?<![^\r\n])(?:[ \t]*>)+ ?")
# The sign in a label such as `Cascade #1:` opens none.
_COMMENT = re.compile(r"(?<![^\W\d]{3} )#|#(?!\d+:)|//")
_JSON_OPENING = re.compile(r'\A\s*\{|(?<![^\r\n])[ \t]{0,20}\{\s{0,40}"')

_DOCUMENT = re.compile(r"\A\s*(?:\{\\rtf|%PDF-)|\x00")
# What another encoding leaves of a character: a replacement, or suits as DOS's or as `?`.
_MISENCODED = re.compile(r"[\ufffd\x03-\x06]|\b\w\w?\?[ \t,;]+\w\w?\?")
_SAVE_AS_TEXT = "Save it as plain UTF-8 text."


class Line(NamedTuple):
    number: int  # from 1
    text: str
    comment: str = ""

    @property
    def tokens(self) -> list[str]:
        return TOKEN.findall(self.text)

    def after(self, index: int) -> "Line":
        return self._replace(text=self.text[index:])

    def error(self, code: str, message: str) -> MalformedError:
        return MalformedError(code, f"Line {self.number}: {message}")


# Several readers look at each text.
@lru_cache(maxsize=2)
def plain_text(text: str) -> str:
    """The text in plain characters, without what a terminal, a chat or an email put around it."""
    if _DOCUMENT.search(text):
        raise MalformedError(
            "not_plain_text", f"This is RTF, or another format that is not text. {_SAVE_AS_TEXT}"
        )
    if len(text) > MAX_TEXT_LENGTH:
        raise MalformedError(
            "text_too_long", f"A board or solution has at most {MAX_TEXT_LENGTH:,} characters."
        )
    return _EMAIL_QUOTING.sub("", _WRAPPING.sub("", text.translate(_PLAIN_FORMS)))


def split_lines(text: str) -> list[Line]:
    """Every line, blank ones too, in plain characters and with its comment set apart."""
    rows = plain_text(text).splitlines()
    if len(rows) > MAX_LINES:
        raise MalformedError(
            "text_too_long", f"A board or solution has at most {MAX_LINES:,} lines."
        )
    texts = (_COMMENT.split(row, maxsplit=1)[0] for row in rows)
    return [
        Line(number, text, row[len(text) :])
        for number, (row, text) in enumerate(zip(rows, texts, strict=True), start=1)
    ]


@contextmanager
def blaming_encoding(text: str) -> Iterator[None]:
    """Lost characters do no harm in a title. If the text is refused, they are the first suspect."""
    try:
        yield
    except EngineError as error:
        lost = _MISENCODED.search(text)
        if not lost or error.code in ("not_plain_text", "ambiguous_board"):
            raise
        number = len(text[: lost.end()].splitlines())
        raise MalformedError(
            "not_plain_text", f"Line {number}: this was not saved as UTF-8. {_SAVE_AS_TEXT}"
        ) from None


def json_object(text: str) -> dict[str, object] | None:
    """The object that the text spells, between any title and closing. None if it opens none."""
    body = plain_text(text)
    opening = _JSON_OPENING.search(body)
    if not opening:
        return None
    data: dict[str, object]
    try:
        data, end = json.JSONDecoder().raw_decode(body, body.index("{", opening.start()))
        if re.search(r"[{}]", body[end:]):
            raise json.JSONDecodeError("Extra data", body, len(body) - len(body[end:].lstrip()))
    except json.JSONDecodeError as error:
        raise MalformedError(
            "malformed_json", f"Line {error.lineno}: this is not valid JSON ({error.msg})."
        ) from None
    except (RecursionError, ValueError):
        raise MalformedError(
            "malformed_json", "This JSON is nested too deeply, or holds an enormous number."
        ) from None
    return data
