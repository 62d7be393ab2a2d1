"""Settings and wiring. The only package that knows which deployment is running."""
