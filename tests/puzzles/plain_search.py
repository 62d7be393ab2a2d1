"""FreeCell once more, on a puzzle's JSON, with no short cuts and no code from the project."""

RANKS = "A23456789TJQK"


def rank(card):
    return RANKS.index(card[0])


def fits(card, under):
    return rank(card) + 1 == rank(under) and (card[1] in "DH") != (under[1] in "DH")


def in_play(position):
    columns, cells = position
    return cells.union(*columns)


def changed(columns, cells, piles):
    return tuple(sorted(piles.get(slot, pile) for slot, pile in enumerate(columns))), cells


def foundation_moves(position):
    (columns, cells), left = position, in_play(position)

    def goes_home(card):
        return card[0] == "A" or RANKS[rank(card) - 1] + card[1] not in left

    for card in filter(goes_home, cells):
        yield columns, cells - {card}
    for slot, pile in enumerate(columns):
        if pile and goes_home(pile[-1]):
            yield changed(columns, cells, {slot: pile[:-1]})


def other_moves(position, cell_count):
    columns, cells = position
    for target, onto in enumerate(columns):
        for card in cells:
            if not onto or fits(card, onto[-1]):
                yield changed(columns, cells - {card}, {target: (*onto, card)})
    for source, pile in enumerate(columns):
        if pile and len(cells) < cell_count:
            yield changed(columns, cells | {pile[-1]}, {source: pile[:-1]})
        for size in range(1, len(pile) + 1):
            run = pile[-size:]
            if size > 1 and not fits(run[1], run[0]):
                break
            for target, onto in enumerate(columns):
                if target == source or (onto and not fits(run[0], onto[-1])):
                    continue
                spare = columns.count(()) - (not onto)
                if size <= (cell_count - len(cells) + 1) * 2**spare:
                    yield changed(columns, cells, {source: pile[:-size], target: onto + run})


def meets_goal(position, puzzle):
    columns, cells = position
    if puzzle["goal"] == "card":
        return puzzle["card"] not in in_play(position)
    if puzzle["goal"] == "column":
        return () in columns
    if puzzle["goal"] == "cells":
        return not cells
    while later := next(foundation_moves(position), None):
        position = later
    return not in_play(position)


def fewest_moves(puzzle):
    """Breadth first. Every foundation move is tried, and so is leaving it out."""
    board = puzzle["board"]
    start = tuple(sorted(map(tuple, board["columns"]))), frozenset(filter(None, board["cells"]))
    seen, count, reached = set(), 0, [start]
    while True:
        level = []
        for first in reached:
            waiting = [first]
            while waiting:
                position = waiting.pop()
                if position in seen:
                    continue
                if meets_goal(position, puzzle):
                    return count
                seen.add(position)
                level.append(position)
                waiting += foundation_moves(position)
        assert level, "The goal cannot be reached."
        reached, count = one_move_on(level, len(board["cells"])), count + 1


def one_move_on(level, cell_count):
    for position in level:
        yield from other_moves(position, cell_count)
