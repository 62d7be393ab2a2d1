"""Ways to play alone and get better: the tour, puzzles and lessons."""
