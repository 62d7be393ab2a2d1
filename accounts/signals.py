from django.dispatch import Signal

# With `player_id`, once some of the player's tokens or sessions have stopped counting.
access_revoked = Signal()
