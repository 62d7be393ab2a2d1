"""How this app tells the higher ones. Receivers run inside the sender's transaction."""

from django.dispatch import Signal

# With `club`, `player` and `now`: they left, or were removed. The club's lock is held.
member_left = Signal()

# With `club` and `now`. It has no members any more. Its lock is held.
club_closed = Signal()

# With `player`, `other` and `now`: the first has blocked the second. Both their locks are held.
player_blocked = Signal()
