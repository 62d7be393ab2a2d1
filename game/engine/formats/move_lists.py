"""Picks out a solution's moves from its title, labels, numbering and closing words."""

import re
from collections.abc import Iterable, Iterator

from game.engine.formats.prose import (
    IsData,
    after_title,
    is_ornament,
    is_prose,
    is_sure,
    split_label,
    with_deal_number,
)
from game.engine.formats.text import TOKEN, Line
from game.engine.formats.titles import deal_as_label

_BULLET = re.compile(r"^\s*[-*=\u2022]\s")
# `7.`, `7)`, `(7)` or `7:`. A full stop that ends the line may close a sentence instead.
_MOVE_NUMBER = re.compile(r"(?<![^\s,;])\(?\d{1,4}(?:[):]|\.(?=\s*\S))")
# Some number only every fifth or tenth move.
_LONGEST_NUMBERING_STEP = 10
# `Move:`, `Solution:` or `Step 7:`. Whatever follows is meant as a move.
_MOVE_LABEL = re.compile(r"\W*(?:move|solution|[^\W\d]+ #?\d+)\s*:\**", re.IGNORECASE)
_COUNT = re.compile(r"\W*(?:moves\W+\d+|\d+ moves)\W*", re.IGNORECASE)


def listed_moves(lines: list[Line], is_move: IsData) -> Iterator[tuple[Line, str]]:
    """Every item from the first move to the last. Prose between them is an item like any other."""
    lines = [line for line in lines if not is_ornament(line) and not _COUNT.fullmatch(line.text)]
    body = _from_first_move(lines, is_move)
    # If all is prose, its first word is reported as not being a move.
    body = _without_closing(body, is_move) if body else lines
    unlabelled = (_unlabelled(line, is_move) for line in body)
    body = [line for line in _without_numbering(unlabelled) if line.tokens]
    is_numbered = bool(body) and _has_number_column(body)
    return ((line, token) for line in body for token in line.tokens[is_numbered:])


def _from_first_move(lines: list[Line], is_move: IsData) -> list[Line]:
    for index, line in enumerate(lines):
        has_moves = any(is_move(token) for token in _unnumbered(line).tokens[:1])
        title = line if has_moves else deal_as_label(with_deal_number(line))
        label, rest = split_label(title, is_move)
        if _is_labelled_move(label, rest, is_move):
            return lines[index:]
        moves = after_title(rest, is_move)
        if _holds_moves(_unnumbered(moves), is_move, follows_words=moves.text != title.text):
            return [moves, *(line for line in lines[index + 1 :] if line.tokens)]
    return []


def _without_closing(lines: list[Line], is_move: IsData) -> list[Line]:
    end = len(lines)
    for index in range(len(lines) - 1, 0, -1):
        label, rest = split_label(deal_as_label(lines[index]), is_move)
        tokens = (moves := _unnumbered(rest)).tokens
        is_numbered = not label and _MOVE_NUMBER.match(rest.text.lstrip()) and len(tokens) == 1
        if is_numbered or _is_labelled_move(label, rest, is_move):
            break
        if tokens and is_sure(tokens[-1], is_move):
            break
        if not _holds_moves(moves, is_move, follows_words=bool(label)):
            end = index
        # `Ed` is a move, but under "Thanks," it is a name.
        elif len(tokens) > 1 or not (tokens[0].isalpha() and tokens[0].istitle()):
            break
    return lines[:end]


def _is_labelled_move(label: str, rest: Line, is_move: IsData) -> bool:
    tokens = rest.tokens
    return bool(
        _MOVE_LABEL.fullmatch(label)
        and tokens
        and (not is_prose(rest, is_move) or label.strip().lower().startswith("move"))
    )


def _holds_moves(line: Line, is_move: IsData, follows_words: bool) -> bool:
    """After words, a lone `52` is a figure, and items that are no moves are more words."""
    if is_prose(line, is_move):
        return False
    moves = [token for token in line.tokens[:100] if is_move(token)]
    return not follows_words or len(moves) > 1 or any(is_sure(move, is_move) for move in moves)


def _unlabelled(line: Line, is_move: IsData) -> Line:
    label, rest = split_label(line, is_move)
    hides_move = any(map(is_move, TOKEN.findall(label.rstrip(":* "))[:-1]))
    return line if hides_move else rest


def _without_numbering(lines: Iterable[Line]) -> Iterator[Line]:
    """Within a line, a number is a move's own only if it carries the numbering on."""
    last: int | None = None

    def dropped(number: re.Match[str]) -> str:
        nonlocal last
        value = int(number[0].strip("():."))
        opens_line = not TOKEN.search(number.string, 0, number.start())
        if not (opens_line or (last is not None and 0 < value - last <= _LONGEST_NUMBERING_STEP)):
            return number[0].removesuffix(".") + " "
        last = value
        return " "

    for line in lines:
        text = _MOVE_NUMBER.sub(dropped, _BULLET.sub("", line.text))
        yield line._replace(text=text.rstrip(". "))


def _unnumbered(line: Line) -> Line:
    return line._replace(text=_MOVE_NUMBER.sub(" ", _BULLET.sub("", line.text)).rstrip(". "))


def _has_number_column(lines: list[Line]) -> bool:
    """Whether each line opens with a bare move number. `12` is also a move, but `1` is not."""
    return lines[0].tokens[0].lstrip("0") == "1" and all(
        len(tokens := line.tokens) > 1 and tokens[0].isdigit() for line in lines
    )
