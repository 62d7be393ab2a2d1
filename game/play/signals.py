"""How this app tells the higher ones. Receivers run inside the sender's transaction."""

from django.dispatch import Signal

# With `game`, which has just become a verified win.
game_verified = Signal()

# With `player_id`, whose lock is held: some of their games changed owner, mode or flag.
games_amended = Signal()
