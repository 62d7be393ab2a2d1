"""The compiled part of the solver. Importing any of its searches imports Numba."""
