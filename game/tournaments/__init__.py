"""Contests of several deals: tournaments, challenges and the seasons of clubs."""
