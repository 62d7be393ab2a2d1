"""Each reason is true of its line, by checks that share nothing with the code that found it."""

import random
from collections import Counter
from functools import cache
from itertools import accumulate, chain
from typing import get_args

import pytest

from game import solver
from game.engine.deals import deal_board
from game.engine.moves import HOME, Area, parse_move
from game.engine.options import legal_moves
from game.engine.reasons.gains import HORIZON, Reason, reason_for
from game.engine.reasons.losses import Loss, loss_of
from game.engine.referee import apply_move
from game.engine.variants import MEDIUM, RULE_SETS
from tests.engine.helpers import every_rule_set, position

BUDGET = solver.Budget(20_000)
GLANCE = solver.Budget(300)


class Seen:
    """A line as an onlooker sees it: the boards, and what each move took where."""

    def __init__(self, board, line, rules):
        self.rules, self.line = rules, line
        self.boards = list(accumulate(line, lambda b, m: apply_move(b, m, rules), initial=board))
        self.columns = [[list(map(str, pile)) for pile in b.columns] for b in self.boards]
        self.start, self.end = board, self.boards[-1]

    def moved(self, index):
        (area, slot), _, size = self.line[index]
        if area is Area.CELL:
            return str(self.boards[index].cells[slot])
        return self.columns[index][slot][-size]

    def landed_on(self, index):
        area, slot = self.line[index].target
        return area is Area.COLUMN and "".join(self.columns[index][slot][-1:])

    def landings(self):
        return [(self.moved(i), self.landed_on(i)) for i in range(len(self.line))]

    def sent_home(self):
        return [self.moved(i) for i, move in enumerate(self.line) if move.target == HOME]

    def tops(self, index):
        return [pile[-1] for pile in self.columns[index] if pile]


def goes_out(board, rules):
    while move := next((m for m in legal_moves(board, rules) if m.target == HOME), None):
        board = apply_move(board, move, rules)
    return board.is_won


def is_true(seen, code, card=None, other=None, column=None, moves=None, count=None):
    rules, first, start, after = seen.rules, seen.line[0], seen.start, seen.boards[1]
    match code:
        case "finishes":
            return goes_out(after, rules)
        case "safe_home":
            (sent,) = Counter(sum(after.foundations, ())) - Counter(sum(start.foundations, ()))
            in_play = [*sum(after.columns, ()), *filter(None, after.cells)]
            base = next(pile[0].rank for pile in after.foundations if pile)
            needy = [each for each in in_play if rules.stacks(each, sent) and each.rank != base]
            return str(sent) == card and not needy
        case "frees":
            slot = seen.line[moves - 1].source.slot
            left = seen.columns[moves][slot]
            was_covered = all(c[slot][: len(left)] == left != c[slot] for c in seen.columns[:moves])
            return left[-1] == card and was_covered and card in seen.sent_home()
        case "empties_column":
            piles = [columns[column - 1] for columns in seen.columns[: moves + 1]]
            gained = seen.columns[moves].count([]) > seen.columns[moves - 1].count([])
            return all(piles[:-1]) and not piles[-1] and gained
        case "frees_cell":
            return after.cells.count(None) == count == start.cells.count(None) + 1
        case "leads_home":
            return (
                moves > 1 and seen.line[moves - 1].target == HOME and seen.moved(moves - 1) == card
            )
        case "makes_place" | "uncovers":
            is_uncovered = seen.columns[0][first.source.slot][-first.size - 1] == card
            if code == "makes_place":
                return is_uncovered and (other, card) in seen.landings()
            depth = len(after.columns[first.source.slot])
            return is_uncovered and any(len(c[first.source.slot]) < depth for c in seen.columns)
        case "builds":
            run = after.columns[first.target.slot][-count:]
            is_run = all(map(rules.stacks, run[1:], run))
            return is_run and str(run[0]) == card and len(run) == count > first.size
    return code == "keeps_win"


def is_buried(card, seen):
    """A foundation would take it, but it lies under other cards."""
    bare = position(seen.rules, card)._replace(foundations=seen.end.foundations)
    is_wanted = any(move.target == HOME for move in legal_moves(bare, seen.rules))
    return is_wanted and card not in seen.tops(-1) and card in chain(*seen.columns[-1])


def is_true_loss(step, win, code, card=None, other=None, count=None):
    before, after = step.start, step.end
    match code:
        case "home_too_soon":
            return card in step.sent_home() and (other, card) in win.landings()
        case "fills_cell":
            is_filled = before.cells.count(None) > after.cells.count(None) == count
            return is_filled and (not card or is_buried(card, step))
        case "fills_column":
            is_filled = before.columns.count(()) > after.columns.count(()) == count
            return is_filled and (not card or is_buried(card, step))
        case "buries":
            pile = step.columns[-1][step.line[0].target.slot]
            return is_buried(card, step) and pile[-count - 1] == card
        case "takes_place":
            is_another = other != step.moved(0)
            return step.landed_on(0) == card and is_another and (other, card) in win.landings()
        case "blocks":
            slot = step.line[0].target.slot
            leaves = any(len(b.columns[slot]) < len(before.columns[slot]) for b in win.boards)
            return step.landed_on(0) == card and leaves
    return code == "no_win"


def wins_of(rules):
    """Positions along the solver's win of a real deal, each with the rest of that win."""
    found = (solver.solve_short(deal_board(n, rules), rules, BUDGET) for n in range(1, 200))
    for number, outcome in enumerate(found, start=1):
        boards = Seen(deal_board(number, rules), outcome.moves, rules).boards
        yield from ((boards[i], outcome.moves[i:]) for i in range(len(outcome.moves)))
        if outcome.moves:
            return


def losing_moves(rules):
    """Moves that are proven to lose, in the tight positions that careless play reaches."""
    rng = random.Random(rules.key)
    for number in range(1, 13 if rules.decks == 1 else 2):
        board = deal_board(number, rules)
        win = solver.solve(board, rules, BUDGET).moves
        for _ in range(30 if win else 0):
            move = rng.choice(list(legal_moves(board, rules)))
            after = apply_move(board, move, rules)
            outcome = solver.solve(after, rules, GLANCE)
            if outcome.verdict == "impossible":
                yield board, (move,), win
            elif outcome.moves:
                board, win = after, outcome.moves


@cache
def checked(rules):
    """Checks every reason and loss, and counts their codes."""
    codes = Counter()
    for board, win in wins_of(rules):
        reason = reason_for(win, board, rules)
        assert is_true(Seen(board, win[:HORIZON], rules), **reason), (board.to_json(), reason)
        codes[reason["code"]] += 1
    for board, step, win in losing_moves(rules):
        loss = loss_of(step, win, board, rules)
        seen = Seen(board, step, rules), Seen(board, win, rules)
        assert is_true_loss(*seen, **loss), (board.to_json(), step, loss)
        codes[loss["code"]] += 1
    return codes


@every_rule_set
def test_every_reason_and_loss_is_true_of_its_line(rules):
    assert checked(rules).total() > 60


def test_every_code_is_met_and_few_say_nothing_particular():
    codes = sum(map(checked, RULE_SETS.values()), Counter())
    reasons, losses = (get_args(kind.__annotations__["code"]) for kind in (Reason, Loss))
    assert set(codes) >= {*reasons, *losses} - {"no_win"}
    assert codes["keeps_win"] < 0.05 * sum(codes[code] for code in reasons)
    assert codes["no_win"] < 0.1 * sum(codes[code] for code in losses)


def test_a_reason_gives_away_nothing_past_the_first_few_moves():
    for board, win in wins_of(MEDIUM):
        assert reason_for(win, board, MEDIUM) == reason_for(win[:8], board, MEDIUM)


def line(text):
    return tuple(map(parse_move, text.split()))


@pytest.mark.parametrize(
    ("moves", "reason"),
    [
        ("t1-c1 t1-c2 t1-c3 t1-f", {"code": "frees", "card": "AS", "moves": 3}),
        ("t2-t3", {"code": "empties_column", "column": 2, "moves": 1}),
        # The ace is freed, but no thanks to the first move.
        ("t3-c4 t1-c1 t1-c2 t1-c3 t1-f", {"code": "keeps_win"}),
    ],
)
def test_a_reason_is_something_that_the_move_leads_to(moves, reason):
    board = position(MEDIUM, "AS 9C 4D KH | 6H | 2S QD 7C", "- - - -")
    assert reason_for(line(moves), board, MEDIUM) == reason


def test_a_loss_names_the_card_that_is_waited_for():
    board = position(MEDIUM, "AH 9C | 3C KD", "5S 6S 7S -")
    loss = loss_of(line("t2-c4"), line("t1-c4 t1-f"), board, MEDIUM)
    assert loss == {"code": "fills_cell", "count": 0, "card": "AH"}
