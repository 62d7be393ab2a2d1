"""Turns the moves that a search chose into all the moves of the game."""

from game.solver.kernel.compiling import entry_point
from game.solver.kernel.foundations import exposed_safe_card
from game.solver.kernel.layout import AT_HOME, Array
from game.solver.kernel.position import move_card, set_up


@entry_point
def add_auto_play(line: Array, positions: Array, games: Array, start: Array, chosen: Array) -> int:
    """Writes the chosen moves to `line`, with the auto-play around them. Returns its length."""
    position, game = positions[0], games[0]
    set_up(position, game, start)
    length, taken = 0, 0
    while position.cards_left:
        card, support = exposed_safe_card(position, game), AT_HOME
        if not card:
            card, support = chosen[taken].card, chosen[taken].support
            taken += 1
        move_card(position, game, card, support)
        line[length].card, line[length].support = card, support
        length += 1
    return length
