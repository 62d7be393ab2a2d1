"""Where deals come from, and who is kept from them."""
