"""Picks out a board's lines of cards from its titles, labels and blank lines."""

import re
from bisect import bisect
from collections import Counter
from dataclasses import dataclass, field
from itertools import takewhile
from typing import NamedTuple

from game.engine.errors import MalformedError
from game.engine.formats.card_names import find_card
from game.engine.formats.prose import after_title, is_prose, split_label, with_deal_number
from game.engine.formats.text import TOKEN, Line
from game.engine.formats.titles import deal_as_label

_MOST_LINES = 1000

# Too short to hold a word: `:`, `3.`, `t3)`, `A:`.
_MARK = re.compile(r"""[\s"]*(?:[a-z]{0,10} ?\d{1,2}[.)]|\w{0,2} ?\d{0,2}:(?!-))""", re.IGNORECASE)
_PLACEHOLDER = re.compile(r"[-_.*\u00b7\u2022]{1,3}")
# A rank, and something where its suit should be.
_SLIP = re.compile(r"(?:10|[2-9TJQKA])\D|1[CDHS]", re.IGNORECASE)
_EMPTY = re.compile(r"\W*(?:empty|none)\W*|\s*--?\s*", re.IGNORECASE)


@dataclass
class CardLines:
    # Without their labels. A label alone, such as fc-solve's `:`, is an empty column.
    lines: list[Line]
    is_labelled: bool = False
    says_rows: bool = False
    # Taken from fc-solve's drawing, so they are columns whatever anyone says.
    is_drawn: bool = False
    # The numbers of the lines that may stand for an empty column.
    blanks: set[int] = field(default_factory=set)

    def empty_columns(self, wanted: int) -> list[int] | None:
        """The slots that blank lines fill, if there is one way for the count to fit."""
        if len(self.lines) == wanted:
            return []
        numbers = [line.number for line in self.lines]
        inner = sorted(number for number in self.blanks if numbers[0] < number < numbers[-1])
        short = wanted - len(numbers) - len(inner)
        above, below = (
            list(takewhile(self.blanks.__contains__, range(start + step, start + 99 * step, step)))
            for start, step in ((numbers[0], -1), (numbers[-1], 1))
        )
        outer = above + below
        if short < 0 or len(outer) < short or (short and above and below and len(outer) > short):
            return None
        blanks = sorted(inner + outer[:short])
        return [bisect(numbers, number) + before for before, number in enumerate(blanks)]


class _Labelled(NamedTuple):
    label: str
    rest: Line

    @property
    def kind(self) -> str:
        """What the labels of a list have in common: `Cascade 1:` is a `cascade`."""
        return re.sub(r"[\W\d_]", "", self.label).lower()


def is_placeholder(token: str) -> bool:
    return _PLACEHOLDER.fullmatch(token) is not None


def read_card_lines(lines: list[Line]) -> CardLines:
    """Prose is skipped wherever it stands, since a card lost with it would be missed."""
    if len(lines) > _MOST_LINES:
        raise MalformedError("text_too_long", f"One board has at most {_MOST_LINES:,} lines.")
    parts = _with_colonless_labels([_split(line) for line in _without_title(lines)])
    holding = [part for part in parts if _holds_cards(part.rest)]
    is_labelled = len(holding) > 1 and all(part.label for part in holding)
    kinds = Counter(part.kind for part in holding if part.label)
    has_bare_lines = not all(part.label for part in holding)

    found = CardLines([], is_labelled, says_rows=set(kinds) == {"row"})
    for part in parts:
        label, rest = part
        is_in_list = bool(label) and (part.kind in ("", "t", "col", "column") or part.kind in kinds)
        # "Last move: 7H", among lines that have no label.
        is_aside = has_bare_lines and len(part.kind) > 2 and len(rest.tokens) == 1
        if _holds_cards(rest):
            if not is_aside or kinds[part.kind] > 1:
                found.lines.append(rest)
        elif is_in_list and not rest.tokens:
            found.lines.append(rest)
        elif (is_in_list or not label or (is_labelled and rest.tokens)) and _is_blank(rest):
            found.blanks.add(rest.number)
    return found


def _without_title(lines: list[Line]) -> list[Line]:
    """The first cards may share a title's line."""
    for index, line in enumerate(lines):
        if not any(map(find_card, TOKEN.findall(line.text + line.comment))):
            continue
        unlabelled = _split(line).rest
        if not _opens_with_card(unlabelled):
            _, rest = split_label(deal_as_label(with_deal_number(line)), find_card)
            rest = after_title(rest, find_card)
            is_list = any(
                line.tokens[:1] == other.tokens[:1] for other in lines[index + 1 : index + 3]
            )
            if _opens_with_card(rest) and len(rest.tokens) > 1 and not is_list:
                return [*lines[:index], rest, *lines[index + 1 :]]
        if _holds_cards(unlabelled):
            break
    return lines


def _split(line: Line) -> _Labelled:
    label, rest = split_label(line, find_card)
    mark = _MARK.match(line.text)
    if not label and mark and not find_card(mark[0].strip(' ":')):
        return _Labelled(mark[0], line.after(mark.end()))
    return _Labelled(label, rest)


def _with_colonless_labels(parts: list[_Labelled]) -> list[_Labelled]:
    """With one on every line of cards, a label needs no colon."""
    carded = [part for part in parts if any(map(find_card, part.rest.tokens[-1:]))]
    if len(carded) < 2 or any(_opens_with_card(part.rest) for part in carded):
        return parts
    first = _split_at_card(carded[0])
    size = len(TOKEN.findall(first.label))
    return [
        split if split.kind == first.kind and len(TOKEN.findall(split.label)) == size else part
        for part, split in zip(parts, map(_split_at_card, parts), strict=True)
    ]


def _split_at_card(part: _Labelled) -> _Labelled:
    end = 0
    for item in TOKEN.finditer(part.rest.text):
        if find_card(item[0]) or is_placeholder(item[0]) or _SLIP.fullmatch(item[0]):
            break
        end = item.end()
    return _Labelled(part.label + part.rest.text[:end], part.rest.after(end))


def _opens_with_card(line: Line) -> bool:
    first = TOKEN.search(line.text)
    return bool(first and find_card(first[0]))


def _holds_cards(line: Line) -> bool:
    """Mistyped ones count, so that they are refused by name."""
    tokens = [token for token in line.tokens[:100] if not is_placeholder(token)]
    if any(map(find_card, tokens)):
        return not is_prose(line, find_card)
    # Letters alone, such as `To`, are likelier a word.
    return bool(tokens) and all(map(_SLIP.fullmatch, tokens)) and not "".join(tokens).isalpha()


def _is_blank(line: Line) -> bool:
    return bool(_EMPTY.fullmatch(line.text[:40])) if line.tokens else not line.comment
