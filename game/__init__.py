"""FreeCell itself: the engine, the solver, and the apps that play and race it."""
