"""Players: guests, accounts, sessions and API tokens."""
