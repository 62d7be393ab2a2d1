"""What every race has: a start, an end, standings and watchers."""
