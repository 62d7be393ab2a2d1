"""Measures the solver beside fc-solve, and fits the weights of its score."""
