"""How this app tells the higher ones. Receivers run inside the sender's transaction."""

from django.dispatch import Signal

# With `wins`, games that have just been verified. Their players' locks are held.
games_verified = Signal()

# With `games`, which have just ended without a win. Their players' locks may not be taken.
games_lost = Signal()

# With `game_ids`, which have just passed from a guest to an account. The locks of both are held.
games_adopted = Signal()

# With `wins`, ranked ledgers, the earliest first, before the transaction that records them.
# A receiver answers with its reasons to flag any, by game id.
wins_examined = Signal()

# With `deal`, in the worker that runs the solver, before the search for par.
deal_analysing = Signal()

# With `deal`, whose par has just been stored.
deal_analysed = Signal()

# With `game`, which was played in a room or a tournament, and `viewer`. Each receiver answers with
# the `Sight` that it allows them.
seat_viewed = Signal()

# With `race_id`, `viewer` and `now`. The one receiver answers with that race's games, or refuses.
race_listed = Signal()

# With `game`, as it was before a moderator cleared, removed or restored the win just now. Its
# player's lock is held.
win_ruled_on = Signal()
