"""The real service, in either deployment."""

import os
import shutil
import signal
import subprocess
import sys
import tempfile
from contextlib import ExitStack, contextmanager
from pathlib import Path

from tests.support.once import is_test_run, made_once
from tests.support.processes import ROOT, Process, free_port, is_listening
from tests.support.programs import require_program

QUICK_HASHES = {"DJANGO_SETTINGS_MODULE": "tests.support.quick_hash_settings"}
# For the servers that tests share, so that no test sits out the usual waits.
BRISK = QUICK_HASHES | {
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


def migrated_sqlite(target):
    with tempfile.TemporaryDirectory() as folder:
        manage(service_env(folder), "migrate")
        shutil.copy(Path(folder) / "arena.sqlite3", target)


def _stocked_sqlite(target):
    with tempfile.TemporaryDirectory() as folder:
        database = shutil.copy(made_once(migrated_sqlite), Path(folder) / "arena.sqlite3")
        stocking = "from tests.support.stocking import stock; stock()"
        manage(service_env(folder), "shell", "--command", stocking)
        shutil.copy(database, target)


def skip_first_start(folder):
    """Puts tables, deals and puzzles where a server will look. Making them is most of a start."""
    database = Path(folder) / "data/arena.sqlite3"
    if not database.parent.exists():
        database.parent.mkdir(parents=True)
        shutil.copy(made_once(_stocked_sqlite), database)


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
    if "DATABASE_URL" not in env and is_test_run():
        skip_first_start(folder)
    server = Server(folder, cwd=cwd, **env)
    try:
        yield server.start()
    finally:
        server.kill()
    assert "Traceback" not in server.output(), server.output()


def _migrated_postgres(target):
    with postgres("-c", "fsync=off") as database, tempfile.TemporaryDirectory() as folder:
        manage(service_env(folder, DATABASE_URL=database.url), "migrate")
        assert database.stop(signal.SIGINT, timeout=120) == 0
        _copy_with_owners(database.data, target)


def _copy_with_owners(source, target):
    subprocess.run(["cp", "-pR", source, target], check=True)


@contextmanager
def postgres(*options, migrated=False):
    """A new cluster. The process has a `url`, and a `data` folder."""
    initdb, program = require_program("initdb"), require_program("postgres")
    # PostgreSQL refuses to run as root, and its own user cannot enter pytest's folders.
    owner = {"user": "postgres"} if os.geteuid() == 0 else {}
    with tempfile.TemporaryDirectory(prefix="freecell-postgres-") as folder:
        if owner:
            shutil.chown(folder, **owner)
        data = f"{folder}/data"
        if migrated:
            _copy_with_owners(made_once(_migrated_postgres), data)
        else:
            subprocess.run(
                [initdb, "-D", data, "-U", "arena", "-A", "trust", "-E", "UTF8", "--no-sync"],
                check=True,
                capture_output=True,
                cwd=folder,
                **owner,
            )
        port = free_port()
        process = Process(
            [program, "-D", data, "-p", port, "-h", "127.0.0.1", "-k", folder, *options],
            log=f"{folder}/postgres.log",
            is_ready=lambda process: "ready to accept connections" in process.output(),
            cwd=folder,
            **owner,
        )
        process.url, process.data = f"postgres://arena@127.0.0.1:{port}/postgres", data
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
        database = stack.enter_context(postgres(migrated=is_test_run()))
        cluster = Cluster(folder, database, stack.enter_context(redis(folder)), cwd, **env)
        if not is_test_run():
            manage(cluster.env, "migrate", cwd=cwd)
        for process in cluster.processes:
            stack.callback(process.kill)
            process.launch()
        for process in cluster.processes:
            process.wait_until_ready()
        yield cluster
