"""The real service, in either deployment."""

import os
import shutil
import signal
import subprocess
import sys
import tempfile
from contextlib import ExitStack, contextmanager
from functools import cache
from pathlib import Path

from tests.support.processes import ROOT, Process, free_port, is_listening
from tests.support.programs import require_program

# For the servers that tests share, so that no test sits out the usual waits.
BRISK = {
    "FREECELL_LEAST_MS_PER_MOVE": "25",
    "FREECELL_COUNTDOWN_SECONDS": "2",
    "FREECELL_GATHERING_SECONDS": "1",
    "FREECELL_GHOSTS_AFTER_SECONDS": "2",
}


def service_env(data_dir, **more):
    env = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith("FREECELL_") and name not in ("DATABASE_URL", "REDIS_URL")
    }
    return env | {
        "DJANGO_SETTINGS_MODULE": "config.settings",
        "FREECELL_DATA_DIR": str(data_dir),
        "FREECELL_POOL_SIZE": "1",
        "FREECELL_LIMITS": "off",
        "FREECELL_FLAG_COPIES": "off",
        **more,
    }


@cache
def _migrated_database():
    with tempfile.TemporaryDirectory(prefix="freecell-template-") as folder:
        manage(service_env(folder), "migrate")
        return (Path(folder) / "arena.sqlite3").read_bytes()


def skip_first_migration(folder):
    """Puts an empty database where a server will look. Making one is half of a start."""
    database = Path(folder) / "data/arena.sqlite3"
    if not database.parent.exists():
        database.parent.mkdir(parents=True)
        database.write_bytes(_migrated_database())


class Server(Process):
    """`serve`, on a port that it keeps across restarts."""

    def __init__(self, folder, program=(sys.executable, "manage.py"), cwd=ROOT, port=None, **env):
        self.port = port or free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.env = service_env(Path(folder) / "data", **env)
        super().__init__(
            [*program, "serve", "--port", self.port],
            log=Path(folder) / f"serve-{self.port}.log",
            is_ready=lambda process: "FreeCell Arena is at" in process.output(),
            env=self.env,
            cwd=cwd,
        )

    def manage(self, *arguments, **env):
        """Runs a command against this server's database, and returns what it printed."""
        return manage(self.env | env, *arguments)

    def shell(self, code):
        return self.manage("shell", "--verbosity=0", "--command", code).strip()


def manage(env, *arguments, cwd=ROOT):
    done = subprocess.run(
        [sys.executable, "manage.py", *arguments], cwd=cwd, env=env, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


@contextmanager
def embedded_server(folder, cwd=ROOT, **env):
    if "DATABASE_URL" not in env and cwd == ROOT:
        skip_first_migration(folder)
    server = Server(folder, cwd=cwd, **env)
    try:
        yield server.start()
    finally:
        server.kill()
    assert "Traceback" not in server.output(), server.output()


@contextmanager
def postgres(*options):
    """A new cluster. The process has a `url`."""
    initdb, program = require_program("initdb"), require_program("postgres")
    # PostgreSQL refuses to run as root, and its own user cannot enter pytest's folders.
    owner = {"user": "postgres"} if os.geteuid() == 0 else {}
    with tempfile.TemporaryDirectory(prefix="freecell-postgres-") as folder:
        if owner:
            shutil.chown(folder, **owner)
        data, port = f"{folder}/data", free_port()
        subprocess.run(
            [initdb, "-D", data, "-U", "arena", "-A", "trust", "-E", "UTF8", "--no-sync"],
            check=True,
            capture_output=True,
            cwd=folder,
            **owner,
        )
        process = Process(
            [program, "-D", data, "-p", port, "-h", "127.0.0.1", "-k", folder, *options],
            log=f"{folder}/postgres.log",
            is_ready=lambda process: "ready to accept connections" in process.output(),
            cwd=folder,
            **owner,
        )
        process.url = f"postgres://arena@127.0.0.1:{port}/postgres"
        try:
            yield process.start()
        finally:
            process.stop(signal.SIGQUIT)


@contextmanager
def redis(folder):
    """A Redis that keeps nothing. The process has a `url`."""
    port = free_port()
    process = Process(
        [require_program("redis-server"), "--port", port, "--bind", "127.0.0.1", "--save", ""],
        log=Path(folder) / "redis.log",
        is_ready=lambda _: is_listening(port),
        cwd=folder,
    )
    process.url = f"redis://127.0.0.1:{port}/0"
    try:
        yield process.start()
    finally:
        process.kill()


def celery(folder, env, name, *arguments, ready, cwd=ROOT):
    return Process(
        [sys.executable, "-m", "celery", "-A", "config.celery", *arguments, "-l", "INFO"],
        log=Path(folder) / f"{name}.log",
        is_ready=lambda process: ready in process.output(),
        env=env | {"FREECELL_LOG_LEVEL": "INFO"},
        cwd=cwd,
    )


class Cluster:
    """PostgreSQL, Redis, two web processes, a worker for each queue, and beat."""

    def __init__(self, folder, database, broker, cwd=ROOT, **env):
        self.database, self.broker = database, broker
        env |= {"DATABASE_URL": database.url, "REDIS_URL": broker.url}
        self.web = [Server(folder, cwd=cwd, **env), Server(folder, cwd=cwd, **env)]
        self.env = self.web[0].env
        self.workers = {
            queue: celery(
                folder,
                self.env,
                queue,
                *f"worker -Q {queue} -n {queue}@test -c 1 --without-mingle".split(),
                ready=" ready.",
                cwd=cwd,
            )
            for queue in ("results", "analysis")
        }
        self.beat = celery(folder, self.env, "beat", "beat", ready="beat: Starting", cwd=cwd)
        self.processes = [*self.web, *self.workers.values(), self.beat]


@contextmanager
def scaled_out(folder, cwd=ROOT, **env):
    with ExitStack() as stack:
        cluster = Cluster(
            folder, stack.enter_context(postgres()), stack.enter_context(redis(folder)), cwd, **env
        )
        manage(cluster.env, "migrate", cwd=cwd)
        for process in cluster.processes:
            stack.callback(process.kill)
            process.launch()
        for process in cluster.processes:
            process.wait_until_ready()
        yield cluster
