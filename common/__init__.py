"""What every app needs. It imports none of them."""
