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
    "docker-compose": "docker-compose",
    "fc-solve": "freecell-solver-bin",
    "firefox-esr": "firefox-esr",
    "initdb": "postgresql",
    "jq": "jq",
    "node": "nodejs npm",
    "openssl": "openssl",
    "pg_dump": "postgresql",
    "pg_restore": "postgresql",
    "pgbouncer": "pgbouncer",
    "postgres": "postgresql",
    "redis-server": "redis-server",
    "systemd-analyze": "systemd",
}
# Debian keeps servers off an ordinary user's PATH.
_POSTGRES_FOLDERS = sorted(map(str, Path("/usr/lib/postgresql").glob("*/bin")), reverse=True)
_SERVER_FOLDERS = [*_POSTGRES_FOLDERS, "/usr/sbin"]


def require_program(name):
    """The program's path. Without it the test is skipped, or in CI fails."""
    path = shutil.which(name, path=os.pathsep.join([os.environ["PATH"], *_SERVER_FOLDERS]))
    if path is None:
        skip_or_fail(f"{name} is missing: sudo apt-get install {_PACKAGES[name]}")
    return path


def skip_or_fail(reason):
    if os.environ.get("CI"):
        pytest.fail(reason)
    pytest.skip(reason)
