"""Judging finished games, and amending that judgement."""
