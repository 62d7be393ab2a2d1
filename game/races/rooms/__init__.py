"""Where players who share a code race again and again."""
