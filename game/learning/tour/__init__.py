"""The tour: deals 1 to 32,000 in order, as practice that is counted."""
