"""A game as a still picture or an animated GIF. Free of Django."""
