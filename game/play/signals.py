"""How this app tells the higher ones. Receivers run inside the sender's transaction."""

from django.dispatch import Signal

# With `game`, which has just become a verified win.
game_verified = Signal()

# With `player_id`, whose lock is held: some of their games changed owner, mode or flag.
games_amended = Signal()

# With `win`, a ledger about to be recorded. A receiver answers with a reason to flag it, or "".
win_examined = Signal()

# With `deal`, in the worker that runs the solver, before the search for par.
deal_analysing = Signal()
