"""Rated races among whoever is waiting."""
