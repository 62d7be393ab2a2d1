"""What the words above a board or a solution say about the game: its deal, and its cells."""

import re
from dataclasses import replace

from game.engine.errors import MalformedError
from game.engine.formats.text import Line, plain_text
from game.engine.rules import Rules
from game.engine.variants import RULE_SETS

MAX_CELLS = max(rules.cells for rules in RULE_SETS.values())

# "Game #617", "deal no. 11,982", a line that opens "#617", or `"deal": 617` from `solve --json`.
_DEAL = re.compile(
    r"(?:\b(?:game|deal)(?: number| no\b)?[ \t.:#\"]{0,6}|(?<![^\r\n])[^\w\r\n#]{0,8}#)"
    r"(?P<number>\d{1,3}(?:[, ]\d{3}){1,3}|\d{1,12})(?![^\W_])",
    re.IGNORECASE,
)
_COUNTED = re.compile(r" ?(?:moves|steps)\b", re.IGNORECASE)
# FreeCell Pro's line.
_CELLS = re.compile(r"\bNum ?Fcs?\b[ \t\",;]{0,5}[=:]?[ \t\",;]{0,5}(\w{0,20})", re.IGNORECASE)


def deal_numbers(text: str) -> list[int]:
    """What the deal's number may be, likeliest first: "Game 1 104" is deal 1104, or deal 1."""
    text = plain_text(text)
    named = [_readings(title, text) for title in _DEAL.finditer(text)]
    agreed = [number for each in named[:1] for number in each if all(number in n for n in named)]
    if named and not agreed:
        first, *_, last = sorted({each[0] for each in named})
        raise MalformedError(
            "conflicting_deal",
            f"The text names deal {first} and deal {last}. Give the deal's number.",
        )
    return agreed


def _readings(title: re.Match[str], text: str) -> list[int]:
    groups = re.findall(r"\d+", title["number"])
    whole = int("".join(groups))
    # The last group may be a figure of its own, but then it has no leading zero.
    if len(groups) == 1 or groups[-1].startswith("0"):
        return [whole]
    shorter = int("".join(groups[:-1]))
    return [shorter, whole] if _COUNTED.match(text, title.end()) else [whole, shorter]


def deal_as_label(line: Line) -> Line:
    """The line with a label in place of the deal's name, whose number could pass for a move."""
    title = _DEAL.search(line.text)
    if not title:
        return line
    rest = line.text[title.end() :].lstrip(" :.-)*")
    return line._replace(text=f"{line.text[: title.start()]} deal: {rest}")


def stated_cells(text: str) -> int | None:
    counts = set(_CELLS.findall(plain_text(text)))
    if not counts:
        return None
    count = counts.pop()
    if counts or not count.isdecimal() or int(count) > MAX_CELLS:
        raise MalformedError(
            "wrong_cell_count", f"NumFcs takes one number of cells, from 0 to {MAX_CELLS}."
        )
    return int(count)


def stated_rules(text: str, rules: Rules) -> Rules:
    """The rule set on offer that is this one, but with the cells that the text states."""
    cells = stated_cells(text)
    if cells is None or cells == rules.cells:
        return rules
    for other in RULE_SETS.values():
        renamed = replace(
            rules, variant=other.variant, name=other.name, difficulty=other.difficulty
        )
        if other == replace(renamed, cells=cells):
            return other
    raise MalformedError(
        "wrong_cell_count",
        f"The text says NumFcs={cells}, and {rules.name} is not played here with {cells} cells.",
    )
