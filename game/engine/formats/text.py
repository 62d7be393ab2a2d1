"""What every reader does first: turn pasted text into numbered lines of tokens."""

import json
import re
from collections.abc import Callable
from typing import NamedTuple

from game.engine.errors import MalformedError

# Room for fc-solve's output with a board after each of 2,000 moves.
MAX_TEXT_LENGTH = 1_000_000
MAX_LINES = 50_000

_PLAIN_FORMS = str.maketrans(
    "♣♧♦♢♥♡♠♤\u2010\u2011\u2012\u2013\u2014\u2212\u00d7\xa0",
    "CCDDHHSS------x ",
    # Invisible: byte-order mark, zero-width space, direction marks, emoji selectors, DOS's end.
    "\ufeff\u200b\u200e\u200f\ufe0e\ufe0f\x1a",
)
# Full-width ASCII. Unicode normalisation would do it too, but in quadratic time on some input.
_PLAIN_FORMS |= {code + 0xFEE0: code for code in range(ord("!"), ord("~") + 1)}
_TOKEN = re.compile(r"""[^\s,;|"'`\u2018\u2019\u201c\u201d\[\]]+""")
_WORD = re.compile(r"[^\W\d_]{3}|\d{3}")
# What a terminal or a chat wraps around text: colour codes, and Markdown's fences.
_WRAPPING = re.compile(r"\x1b\[[\d;]{0,20}m|```\w{0,10}(?=\s|$)")
_COMMENT = re.compile(r"#|//")


class Line(NamedTuple):
    number: int  # from 1
    text: str

    @property
    def tokens(self) -> list[str]:
        return _TOKEN.findall(self.text)

    def error(self, code: str, message: str) -> MalformedError:
        return MalformedError(code, f"Line {self.number}: {message}")


def _unwrapped(text: str) -> str:
    if len(text) > MAX_TEXT_LENGTH:
        raise MalformedError(
            "text_too_long", f"A board or solution has at most {MAX_TEXT_LENGTH:,} characters."
        )
    return _WRAPPING.sub("", text.translate(_PLAIN_FORMS))


def split_lines(text: str) -> list[Line]:
    """The lines that hold anything, in plain characters and without comments."""
    rows = _unwrapped(text).splitlines()
    if len(rows) > MAX_LINES:
        raise MalformedError(
            "text_too_long", f"A board or solution has at most {MAX_LINES:,} lines."
        )
    lines = (
        Line(number, _COMMENT.split(row, maxsplit=1)[0]) for number, row in enumerate(rows, start=1)
    )
    return [line for line in lines if _TOKEN.search(line.text)]


def is_title(line: Line, is_data: Callable[[str], object]) -> bool:
    """Whether a line is prose, as against cards or moves with a slip among them."""
    tokens = line.tokens[:100]
    others = [token for token in tokens if not is_data(token)]
    # A date or a deal number may open a title, and look like a move.
    opens_with_data = is_data(tokens[0]) and not tokens[0].isdigit()
    return not opens_with_data and 2 * len(others) >= len(tokens) and any(map(_WORD.search, others))


def is_ornament(line: Line) -> bool:
    """Whether a line only underlines or divides."""
    return re.fullmatch(r"[-=_*~+|\s]+", line.text) is not None


def json_object(text: str) -> dict[str, object] | None:
    """The object that the text spells, or None if it does not open like one."""
    body = _unwrapped(text)
    if not body.lstrip().startswith("{"):
        return None
    try:
        data: dict[str, object] = json.loads(body)
    except json.JSONDecodeError as error:
        raise MalformedError(
            "malformed_json", f"Line {error.lineno}: this is not valid JSON ({error.msg})."
        ) from None
    except (RecursionError, ValueError):
        raise MalformedError(
            "malformed_json", "This JSON is nested too deeply, or holds an enormous number."
        ) from None
    return data
