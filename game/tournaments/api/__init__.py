"""The routes and sockets of tournaments, challenges and seasons."""
