"""Why a move is good, and what a losing one cost, as codes with figures. See docs/api/games.md."""
