from django.dispatch import Signal

# With `player_id`, once some of the player's tokens or sessions have stopped counting.
access_revoked = Signal()

# With `player_id`, whose backlog needs a worker for its next step.
backlog_left = Signal()

# With `invitation`, the code that was given, in the transaction that makes an account. A receiver
# may refuse.
signing_up = Signal()
