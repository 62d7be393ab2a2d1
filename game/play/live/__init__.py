"""What runs on the event loop: sockets, grouped commits and wake-ups."""
