"""What each player is told, kept until they come back for it."""
