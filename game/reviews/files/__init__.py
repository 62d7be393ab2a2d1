"""Games as files: versioned JSON, and standard notation. Free of Django."""
