"""The REST routes for reviews, deals, solving and files."""
