"""The checks of the `doctor` command. Each gives findings, and none mends anything."""
