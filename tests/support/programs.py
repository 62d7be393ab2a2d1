"""System programs that some tests need."""

import os
import shutil
from pathlib import Path

import pytest

_PACKAGES = {
    "WebKitWebDriver": "webkit2gtk-driver",
    "Xvfb": "xvfb",
    "caddy": "caddy",
    "chromium": "chromium",
    "curl": "curl",
    "fc-solve": "freecell-solver-bin",
    "firefox-esr": "firefox-esr",
    "initdb": "postgresql",
    "jq": "jq",
    "node": "nodejs npm",
    "openssl": "openssl",
    "pg_dump": "postgresql",
    "pg_restore": "postgresql",
    "postgres": "postgresql",
    "redis-server": "redis-server",
}
# Debian keeps PostgreSQL's server programs off the PATH.
_POSTGRES_FOLDERS = sorted(map(str, Path("/usr/lib/postgresql").glob("*/bin")), reverse=True)


def require_program(name):
    """The program's path. Without it the test is skipped, or in CI fails."""
    path = shutil.which(name, path=os.pathsep.join([os.environ["PATH"], *_POSTGRES_FOLDERS]))
    if path is None:
        skip_or_fail(f"{name} is missing: sudo apt-get install {_PACKAGES[name]}")
    return path


def skip_or_fail(reason):
    if os.environ.get("CI"):
        pytest.fail(reason)
    pytest.skip(reason)
