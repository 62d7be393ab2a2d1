"""Lessons for someone who has never played, and who has finished which."""
