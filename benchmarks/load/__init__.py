"""Real sockets playing real solutions against the real service, on loopback."""
