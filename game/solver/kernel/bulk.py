"""Deals and searches many games in one call, where Python would take longer than the search."""

from game.solver.kernel.compiling import entry_point, inlined
from game.solver.kernel.layout import IN_CELL, ON_TABLE, Array
from game.solver.kernel.turns import Plan, search_in_turns
from game.solver.kernel.workspace import Workspace


@inlined
def _deal(supports: Array, pack: Array, number: int, columns: int, filled_cells: int) -> None:
    """The engine's deal. The pack is shuffled in place, and dealt from its end."""
    seed = number & 0xFFFFFFFF
    for left in range(len(pack), 0, -1):
        seed = (214013 * seed + 2531011) & 0xFFFFFFFF
        high = seed >> 16
        if number < 1 << 31:
            draw = high & 0x7FFF
        elif number < 1 << 32:
            draw = high | 0x8000
        else:
            draw = high + 1
        index, last = draw % left, left - 1
        pack[index], pack[last] = pack[last], pack[index]
        if left <= filled_cells:
            supports[pack[last]] = IN_CELL
        else:
            supports[pack[last]] = pack[last + columns] if last + columns < len(pack) else ON_TABLE


@entry_point
def search_deals(
    ends: Array,
    space: Workspace,
    plan: Plan,
    start: Array,
    packs: Array,
    filled_cells: int,
    numbers: Array,
) -> None:
    """Writes how each deal's search ended. `packs` holds an ordered pack for each deal."""
    for index in range(len(numbers)):
        _deal(start, packs[index], numbers[index], plan.games[0].columns, filled_cells)
        ends[index] = search_in_turns(space, plan, start)
