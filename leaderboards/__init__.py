"""Results, and the boards that rank them."""
