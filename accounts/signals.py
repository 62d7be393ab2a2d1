from django.dispatch import Signal

# With `guest` and `account`, inside the merge's transaction and before the guest is deleted.
guest_merging = Signal()

# With `player_id`, once some of the player's tokens or sessions have stopped counting.
access_revoked = Signal()

# With `player`, whose lock is held: they were renamed, banned or let back, or became a bot.
player_changed = Signal()

# With `player`, inside the transaction that is about to delete them.
player_leaving = Signal()
