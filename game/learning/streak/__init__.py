"""Win streaks: a ranked ladder of deals that get harder, with no way up but to win."""
