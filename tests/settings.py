"""Settings for the tests that run in this process. They never touch a developer's own data."""

import atexit
import os
import shutil
import tempfile

_data_dir = tempfile.mkdtemp(prefix="freecell-tests-")
atexit.register(shutil.rmtree, _data_dir, ignore_errors=True)
os.environ["FREECELL_DATA_DIR"] = _data_dir
# The first process of a run sets this, and the others inherit it.
os.environ.setdefault("TEST_RUN_DIR", _data_dir)
for _name in ("DATABASE_URL", "REDIS_URL", "FREECELL_URL"):
    os.environ.pop(_name, None)
# `make test-postgresql` sets this. The server is started, and its port filled in, by a fixture.
ON_POSTGRESQL = os.environ.get("TEST_DATABASE") == "postgresql"
if ON_POSTGRESQL:
    os.environ["DATABASE_URL"] = "postgres://arena@127.0.0.1:1/postgres"

from config.settings import *  # noqa: E402, F403
from config.settings import DATABASES  # noqa: E402

if ON_POSTGRESQL:
    DATABASES["default"]["OPTIONS"]["options"] = "-c synchronous_commit=off"
else:
    # A file, as in production: threads cannot share an in-memory database under load.
    DATABASES["default"]["TEST"] = {"NAME": f"{_data_dir}/test.sqlite3"}
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
DEAL_POOL_SIZE = 1
LIMITS_ON = False
# Test players win by playing the solver's line.
FLAG_COPIES = False
SHARED_SECONDS = 0
