"""Games so small that the engine alone can try every legal move, and so know the truth."""

import random
from collections import defaultdict, deque
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from game.engine.board import Board
from game.engine.cards import ACE, KING, Card
from game.engine.options import legal_moves
from game.engine.referee import apply_move
from game.engine.rules import Rules

LARGEST_GAME = 250


class SolvedGame(NamedTuple):
    rules: Rules
    boards: list[Board]
    distances: dict[Board, int]

    def fewest_moves(self, board):
        """The length of the shortest win, or None if there is none."""
        return self.distances.get(in_order(board))


def in_order(board):
    """The same position, whichever columns and cells hold its cards."""
    cells = sorted(board.cells, key=lambda card: card or ())
    return Board(tuple(sorted(board.columns)), tuple(cells), board.foundations)


def explore(start, rules):
    """Every position that legal moves reach, with no pruning. None if there are too many."""
    boards, sources = [in_order(start)], defaultdict(set)
    met = set(boards)
    for board in boards:
        for move in legal_moves(board, rules):
            after = in_order(apply_move(board, move, rules))
            sources[after].add(board)
            if after not in met:
                met.add(after)
                boards.append(after)
        if len(boards) > LARGEST_GAME:
            return None
    distances = {board: 0 for board in boards if board.is_won}
    waiting = deque(distances)
    while waiting:
        board = waiting.popleft()
        for source in sources[board] - distances.keys():
            distances[source] = distances[board] + 1
            waiting.append(source)
    return SolvedGame(rules, boards, distances)


def cramped_ending(rules, chance):
    """The last cards of a game, on a table so tight that it is often lost."""
    rules = replace(
        rules, columns=chance.randint(2, 4), cells=min(rules.cells, chance.randint(0, 2))
    )
    base = rules.fixed_base or chance.randint(ACE, KING)
    full = KING * rules.laps
    most = 5 if len(rules.foundation_suits) <= 4 else 3
    missing = [chance.randint(0, most) for _ in rules.foundation_suits]
    if chance.random() < 0.4:
        # A whole suit in play brings in base cards, the wrap from ace to king, and a first lap.
        missing = [chance.randint(0, 2) for _ in missing]
        missing[chance.randrange(len(missing))] = KING + 2 * (rules.laps - 1)
    foundations, loose = [], []
    for suit, count in zip(rules.foundation_suits, missing, strict=True):
        pile = [Card(rules.rank_at(height, base), suit) for height in range(full)]
        foundations.append(tuple(pile[: full - count]))
        loose += enumerate(pile[full - count :])
    # The cards that are needed soonest tend to lie on top.
    disorder = chance.choice([2, 4, 20])
    loose.sort(key=lambda entry: chance.gauss(-entry[0], disorder))
    columns = [[] for _ in range(rules.columns)]
    for _, card in loose:
        chance.choice(columns).append(card)
    return Board(tuple(map(tuple, columns)), (None,) * rules.cells, tuple(foundations)), rules


@cache
def solved_games(rules, count):
    """This many endings in which the choice of moves matters, and the lost ones met on the way."""
    chance, games = random.Random(rules.key), []
    while count:
        game = explore(*cramped_ending(rules, chance))
        if game and len(game.distances) < len(game.boards):
            games.append(game)
            count -= bool(game.distances)
    return games
