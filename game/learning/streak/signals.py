from django.dispatch import Signal

# With `rules_key`, under which some player's current or best win streak has just changed.
ladder_changed = Signal()
