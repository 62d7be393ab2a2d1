"""What every route shares: declarations, inputs, refusals, limits and pages. It imports no app."""
