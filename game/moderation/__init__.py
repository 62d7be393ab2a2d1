"""Fair play beyond speed: copied solutions, players' reports, and moderators' rulings."""
