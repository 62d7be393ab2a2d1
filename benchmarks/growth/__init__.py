"""Each module runs a job at its usual size and at ten times that, and prints the ratio."""
