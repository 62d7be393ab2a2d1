from django.dispatch import Signal

# With `rules_key`, inside the transaction that changed ratings of that difficulty.
ratings_changed = Signal()

# With `race`, inside the transaction that ends it.
race_ended = Signal()
