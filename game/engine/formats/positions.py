"""Checks that a board from outside is a position of its game."""

from collections import Counter
from collections.abc import Mapping, Sequence

from game.engine.board import Board, Pile
from game.engine.cards import KING, Card
from game.engine.errors import MalformedError
from game.engine.foundations import base_rank
from game.engine.rules import Rules

_MOST_NAMED = 6


def foundation_pile(suit: str, height: int, base: int, rules: Rules) -> Pile:
    return tuple(Card(rules.rank_at(under, base), suit) for under in range(height))


def require_count(kind: str, found: int, wanted: int, rules: Rules) -> None:
    if found != wanted:
        raise wrong_count(kind, found, wanted, rules)


def wrong_count(
    kind: str, found: int, wanted: int, rules: Rules, advice: str = ""
) -> MalformedError:
    return MalformedError(
        f"wrong_{kind}_count",
        f"{rules.name} has {wanted} {kind}s here, and this board has {found}. {advice}".strip(),
    )


def require_built_foundations(board: Board, rules: Rules) -> None:
    base = base_rank(board, rules)
    if base is None:
        return
    for index, suit in enumerate(rules.foundation_suits):
        pile = board.foundations[index]
        full = foundation_pile(suit, KING * rules.laps, base, rules)
        if pile != full[: len(pile)] or (rules.laps > 1 and not pile):
            raise MalformedError(
                "impossible_foundation",
                f"Foundation {index + 1} must run {full[0]}, {full[1]}, {full[2]} and so on"
                + (", and is never empty." if rules.laps > 1 else "."),
            )


def require_whole_pack(
    board: Board, rules: Rules, places: Mapping[Card, Sequence[str]], advice: str = ""
) -> None:
    """`places` says where each copy of a card was written, and `advice` where one may be lost."""
    found, pack = Counter(board.cards()), Counter(rules.pack)
    extra, missing = list(found - pack), list(pack - found)
    missing_note = f"{_listed(missing)} {'is' if len(missing) == 1 else 'are'} missing."
    if extra:
        card = extra[0]
        where = _listed(list(dict.fromkeys(places[card])))
        if card in pack:
            code, problem = "doubled_card", f"appears {found[card]} times, not {pack[card]}"
        else:
            code, problem = "foreign_card", f"is not in the pack of {rules.name}"
        raise MalformedError(
            code, f"{card} {problem}: see {where}." + (f" {missing_note}" if missing else "")
        )
    if missing:
        raise MalformedError("missing_card", f"{missing_note} {advice}".strip())


def _listed(items: Sequence[object]) -> str:
    names = [str(item) for item in items[:_MOST_NAMED]]
    if len(items) > _MOST_NAMED:
        names.append(f"{len(items) - _MOST_NAMED} more")
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))
