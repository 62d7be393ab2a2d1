"""Runs docker-compose.yml's own commands, health checks and proxy as plain processes."""

import os
import shlex
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import httpx
import yaml

from tests.operations.recipes import run_recipe
from tests.support.processes import ROOT, Process, free_port, is_listening
from tests.support.programs import require_program
from tests.support.racer import assert_nothing_was_lost, start_race
from tests.support.servers import manage, postgres, redis, service_env

COMPOSE = yaml.safe_load((ROOT / "docker-compose.yml").read_text())
SERVICES = COMPOSE["services"]


def test_no_secret_has_a_default_and_only_the_proxy_is_published():
    environment = SERVICES["web"]["environment"]
    assert environment["SECRET_KEY"].startswith("${SECRET_KEY:?")
    assert "${POSTGRES_PASSWORD:?" in environment["DATABASE_URL"]
    assert [name for name, service in SERVICES.items() if "ports" in service] == ["proxy"]


def test_the_documented_env_file_is_private_and_never_replaced(tmp_path):
    assert run_recipe("cat > .env", tmp_path) == 0
    secrets = (tmp_path / ".env").read_text()
    assert "POSTGRES_PASSWORD=" in secrets
    assert (tmp_path / ".env").stat().st_mode & 0o077 == 0
    assert run_recipe("cat > .env", tmp_path) != 0
    assert (tmp_path / ".env").read_text() == secrets


class Stack:
    def __init__(self, folder, database, broker):
        self.folder, self.web_port, self.port = folder, free_port(), free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.env = service_env(folder / "data") | SERVICES["web"]["environment"]
        self.env |= {
            "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
            "DATABASE_URL": database.url,
            "REDIS_URL": broker.url,
            "SECRET_KEY": "made-for-this-test",
            # As it is when copied from a browser.
            "FREECELL_URL": f"{self.url}/",
        }

    def shell(self, command, name):
        """As the container would run it, but for its port and its host name."""
        here = command.replace("8000", str(self.web_port)).replace("$$(hostname)", name)
        named = f" --hostname celery@{name}" if " worker " in command else ""
        return ["sh", "-c", f"exec {here}{named}"]

    def succeeds(self, command, name):
        return not subprocess.run(
            self.shell(command, name), env=self.env, cwd=self.folder
        ).returncode

    def service(self, name):
        check = SERVICES[name].get("healthcheck", {"test": "true"})["test"]
        return Process(
            self.shell(SERVICES[name]["command"], name),
            log=self.folder / f"{name}.log",
            is_ready=lambda _: self.succeeds(check.replace("--timeout 10", "--timeout 2"), name),
            env=self.env,
            cwd=self.folder,
        )

    def proxy(self):
        caddyfile = str(ROOT / "config/Caddyfile")
        command = SERVICES["proxy"]["command"].replace("/etc/caddy/Caddyfile", caddyfile)
        return Process(
            shlex.split(command.replace("$$", "$")),
            log=self.folder / "proxy.log",
            is_ready=lambda _: is_listening(self.port),
            env={
                "PATH": f"{Path(require_program('caddy')).parent}{os.pathsep}{os.defpath}",
                "HOME": str(self.folder),
                "FREECELL_PROXY_ADMIN": f"127.0.0.1:{free_port()}",
                "FREECELL_URL": self.env["FREECELL_URL"],
                "FREECELL_WEB_HOST": "127.0.0.1",
                "FREECELL_WEB_PORT": str(self.web_port),
            },
        )

    def manage(self, *arguments):
        return manage(self.env, *arguments)


def test_the_services_play_a_race_through_the_proxy(tmp_path):
    with ExitStack() as running:
        database, broker = running.enter_context(postgres()), running.enter_context(redis(tmp_path))
        stack = Stack(tmp_path, database, broker)
        processes = [*map(stack.service, ("web", "results", "analysis", "beat")), stack.proxy()]
        assert stack.succeeds(SERVICES["migrate"]["command"], "migrate")
        for process in processes:
            running.callback(process.kill)
            process.launch()
        for process in processes:
            process.wait_until_ready()

        assert_nothing_was_lost(start_race([stack.url], size=2), stack)
        assert httpx.get(f"{stack.url}/metrics").status_code == 404
        assert [process.stop(timeout=30) for process in processes[:3]] == [0, 0, 0]
