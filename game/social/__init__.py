"""Who knows whom: clubs, follows and blocks, and what each player is told."""
