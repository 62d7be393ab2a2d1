"""The pages, one module to a topic."""
