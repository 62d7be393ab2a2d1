"""Tells the words of a text from its data, which is cards or moves.

Words go before data, as a title or a label, or on lines of their own. Whatever follows the first
card or move of a line is data, and a slip there is for the reader to refuse.
"""

import re
from collections.abc import Callable
from itertools import islice

from game.engine.formats.text import TOKEN, Line

IsData = Callable[[str], object]

# Further into a line than this, nothing is a title or a label.
_MOST_ITEMS = 100
_LONGEST_LABEL = 300
# So many cards or moves in a row are not part of a sentence.
_RUN = 3

# No card or move is written with letters from beyond ASCII, so two of those make a word.
_FOREIGN = r"(?:[^\W\x00-\x7f]|\ufffd)"
_WORD = re.compile(rf"[^\W\d_]{{3}}|\d{{3}}|{_FOREIGN}.?{_FOREIGN}")
_DIGIT = re.compile(r"\d")
# Not the colon of a time of day. Markdown may close its emphasis after it.
_COLON = re.compile(r"(?:(?<!\d):|:(?!\d\d\b(?!\w)))\**")


def is_ornament(line: Line) -> bool:
    """Whether a line only underlines or divides."""
    return re.fullmatch(r"[-=_*~+|\s]+|\s*\|[-:|\s]+", line.text) is not None


def is_prose(line: Line, is_data: IsData) -> bool:
    """Whether a line is words, as against cards or moves with a slip among them."""
    items = _items(line)
    others = [item for item in items if not is_data(item)]
    if len(others) == len(items):
        return any(map(_WORD.search, items)) or not any(map(_DIGIT.search, items))
    is_wordy = 2 * len(others) >= len(items) and any(map(_is_word, others))
    return is_wordy and not _opens_data(items[0], is_data)


def is_sure(item: str, is_data: IsData) -> bool:
    """Whether an item can only be data. `52` may also be a number, and `am` or `as` a word."""
    return not item.isdigit() and not item.isalpha() and bool(is_data(item))


def split_label(line: Line, is_data: IsData) -> tuple[str, Line]:
    """The words up to a colon, if they come before any data, and the rest of the line."""
    end = 0
    for colon in _COLON.finditer(line.text[:_LONGEST_LABEL]):
        items = TOKEN.findall(line.text[end : colon.start()])
        if not any(map(_is_word, items)) or any(is_sure(item, is_data) for item in items):
            break
        if is_data(items[0]) if end else _opens_data(items[0], is_data):
            break
        end = colon.end()
    return line.text[:end], line.after(end)


def after_title(line: Line, is_data: IsData) -> Line:
    """The data that follows a title on its line, or else the whole line."""
    end = 0
    for item in islice(TOKEN.finditer(line.text), _MOST_ITEMS):
        if is_sure(item[0], is_data) or (not end and _opens_data(item[0], is_data)):
            break
        if _is_word(item[0]) and not is_data(item[0]):
            end = item.end()
    rest = line.after(end)
    items = _items(rest)
    is_run = sum(1 for item in items if is_data(item)) >= _RUN and not any(map(_is_word, items))
    return rest if is_run or not is_prose(line, is_data) else line


def with_deal_number(line: Line) -> Line:
    """In a title, `#617` names a deal. Anywhere else it opens a comment."""
    is_number = re.match(r"#\d+\b", line.comment)
    return Line(line.number, line.text + line.comment.partition(" #")[0]) if is_number else line


def _opens_data(item: str, is_data: IsData) -> bool:
    """A date may open a title and look like a move. So may `Be` or `As`."""
    return bool(is_data(item)) and not item.isdigit() and not (item.isalpha() and item.istitle())


def _items(line: Line) -> list[str]:
    return [item[0] for item in islice(TOKEN.finditer(line.text), _MOST_ITEMS)]


def _is_word(item: str) -> bool:
    """A word that no slip of the finger makes out of a card or a move."""
    return not re.match(r"\d|\w\d", item, re.ASCII) and bool(_WORD.search(item))
