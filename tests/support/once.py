"""What is costly to make, and so is made once for all the processes of a test run."""

import os
from pathlib import Path

from filelock import FileLock


def is_test_run():
    """The benchmarks borrow the tests' servers, and theirs start from nothing."""
    return "TEST_RUN_DIR" in os.environ


def made_once(make):
    """The path at which `make(path)` has left a file or a folder. Copy it before any change."""
    path = Path(os.environ["TEST_RUN_DIR"]) / make.__name__
    with FileLock(f"{path}.lock"):
        if not path.exists():
            make(draft := path.with_suffix(".draft"))
            draft.rename(path)
    return path
