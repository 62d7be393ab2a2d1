from django.dispatch import Signal

# With `player_id`, once some of the player's tokens or sessions have stopped counting.
access_revoked = Signal()

# With `player_id`, whose backlog needs a worker for its next step.
backlog_left = Signal()
