"""Runs docker-compose.yml's own commands, health checks and proxy as plain processes."""

import os
import re
import shlex
import subprocess
import sys
import threading
from contextlib import ExitStack, contextmanager
from pathlib import Path

import httpx
import psycopg
import pytest
import uvicorn
import yaml

from common.api.addresses import behind_proxies
from tests.operating.doctor import doctor
from tests.operations.recipes import run_recipe
from tests.support.processes import ROOT, Process, eventually, free_port, is_listening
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


def test_backups_go_to_a_volume_that_the_images_user_can_write():
    folder = SERVICES["analysis"]["environment"]["FREECELL_BACKUP_DIR"]
    assert f"backups:{folder}" in SERVICES["analysis"]["volumes"]
    assert "backups" in COMPOSE["volumes"]
    assert folder in re.search("--owner arena (.*)", (ROOT / "Dockerfile").read_text())[1].split()


def test_the_documented_env_file_is_private_and_never_replaced(tmp_path):
    assert run_recipe("cat > .env", tmp_path) == 0
    secrets = (tmp_path / ".env").read_text()
    assert "POSTGRES_PASSWORD=" in secrets
    assert (tmp_path / ".env").stat().st_mode & 0o077 == 0
    assert run_recipe("cat > .env", tmp_path) != 0
    assert (tmp_path / ".env").read_text() == secrets


def configured(folder, **variables):
    """The file as Compose itself reads it, with these in .env."""
    program = require_program("docker-compose")
    required = {"SECRET_KEY": "made-for-this-test" * 2, "POSTGRES_PASSWORD": "also-made"}
    lines = (f"{name}={value}\n" for name, value in (required | variables).items())
    (folder / ".env").write_text("".join(lines))
    # Debian 12's Compose, 1.29, knows all of the file but the project's name.
    unnamed = {key: value for key, value in COMPOSE.items() if key != "name"}
    (folder / "docker-compose.yml").write_text(yaml.safe_dump(unnamed))
    done = subprocess.run(
        [program, "config"], cwd=folder, env={"PATH": os.defpath}, capture_output=True, text=True
    )
    assert (done.returncode, done.stderr) == (0, "")
    return yaml.safe_load(done.stdout)


def caddy(folder, services, port, web_port):
    caddyfile = str(ROOT / "config/Caddyfile")
    command = SERVICES["proxy"]["command"].replace("/etc/caddy/Caddyfile", caddyfile)
    return Process(
        shlex.split(command.replace("$$", "$")),
        log=folder / "proxy.log",
        is_ready=lambda _: is_listening(port),
        env={
            **services["proxy"]["environment"],
            "PATH": f"{Path(require_program('caddy')).parent}{os.pathsep}{os.defpath}",
            "HOME": str(folder),
            "FREECELL_PROXY_ADMIN": f"127.0.0.1:{free_port()}",
            "FREECELL_WEB_HOST": "127.0.0.1",
            "FREECELL_WEB_PORT": str(web_port),
        },
    )


@contextmanager
def telling_addresses(proxies):
    """The port of a server that answers with the address which the limits would count."""

    async def tell(scope, receive, send):
        await send({"type": "http.response.start", "status": 200})
        await send({"type": "http.response.body", "body": scope["client"][0].encode()})

    options = {"lifespan": "off", "proxy_headers": False, "log_config": None}
    server = uvicorn.Server(
        uvicorn.Config(behind_proxies(tell, proxies), port=free_port(), **options)
    )
    thread = threading.Thread(target=server.run)
    thread.start()
    try:
        eventually(lambda: server.started)
        yield server.config.port
    finally:
        server.should_exit = True
        thread.join()


@pytest.mark.parametrize("has_cdn", [True, False])
def test_each_player_keeps_their_own_address_and_cannot_choose_another(tmp_path, has_cdn):
    port, cdn, home = free_port(), "127.0.0.2", "127.0.0.3"
    ranges = {"FREECELL_CDN_RANGES": f"2001:db8:ffff::/48 {cdn}/32"} if has_cdn else {}
    compose = configured(tmp_path, FREECELL_URL=f"http://127.0.0.1:{port}", **ranges)
    services = compose["services"]
    assert any(
        compose["networks"].get(name, {}).get("enable_ipv6") is True
        for name in services["proxy"]["networks"]
    )

    def counted(peer, forwarded):
        with httpx.Client(transport=httpx.HTTPTransport(local_address=peer)) as client:
            return client.get(
                f"http://127.0.0.1:{port}", headers={"X-Forwarded-For": forwarded}
            ).text

    with ExitStack() as running:
        proxies = int(services["web"]["environment"]["FREECELL_PROXIES"])
        proxy = caddy(tmp_path, services, port, running.enter_context(telling_addresses(proxies)))
        running.callback(proxy.kill)
        proxy.start()
        assert counted(home, "198.51.100.7, 203.0.113.1") == home
        for player in ("203.0.113.1", "2001:db8::7"):
            assert counted(cdn, f"198.51.100.7, {player}") == (player if has_cdn else cdn)


class Stack:
    def __init__(self, folder, database, broker):
        self.folder, self.web_port, self.port = folder, free_port(), free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        # As it is when copied from a browser.
        services = configured(folder, FREECELL_URL=f"{self.url}/")["services"]
        self.proxy = caddy(folder, services, self.port, self.web_port)
        self.env = service_env(folder / "data") | services["web"]["environment"]
        self.env |= {
            "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
            "DATABASE_URL": database.url,
            "REDIS_URL": broker.url,
            # In place of the volume.
            "FREECELL_BACKUP_DIR": f"{folder}{self.env['FREECELL_BACKUP_DIR']}",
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
        check = check.replace("--timeout 10", "--timeout 2")
        return Process(
            self.shell(SERVICES[name]["command"], name),
            log=self.folder / f"{name}.log",
            # Each check is a process, and would slow the start that it waits for.
            is_ready=lambda _: is_listening(self.web_port) and self.succeeds(check, name),
            env=self.env,
            cwd=self.folder,
        )

    def manage(self, *arguments):
        return manage(self.env, *arguments)


def test_the_services_play_a_race_through_the_proxy(tmp_path):
    with ExitStack() as running:
        # The end of this test migrates a database from nothing.
        database = running.enter_context(postgres(migrated=True))
        broker = running.enter_context(redis(tmp_path))
        stack = Stack(tmp_path, database, broker)
        processes = [*map(stack.service, ("web", "results", "analysis", "beat")), stack.proxy]
        assert stack.succeeds(SERVICES["migrate"]["command"], "migrate")
        for process in processes:
            running.callback(process.kill)
            process.launch()
        for process in processes:
            process.wait_until_ready()

        racers = start_race([stack.url], size=2)
        assert_nothing_was_lost(racers, stack)
        assert httpx.get(f"{stack.url}/metrics").status_code == 404
        # Beat asked for one at the start, when there were no players, and would in ten minutes.
        assert stack.succeeds("celery -A config.celery call analysis.back_up", "beat")
        (backup,) = eventually(lambda: list(tmp_path.glob("backups/arena-*.zip")))
        status, report = doctor(stack.env)
        assert status == 0, report
        assert backup.name in report["Backups"]

        web, results, analysis, beat, _ = processes
        beat.kill()
        assert analysis.stop(timeout=30) == 0
        status, report = doctor(stack.env, "--wait=2.5")
        assert (status, report["Results worker"]) == (1, "ok It answered.")
        assert "Start `celery -A config.celery beat`" in report["Beat"]
        assert "worker --queues analysis`" in report["Analysis worker"]
        assert [process.stop(timeout=30) for process in (web, results)] == [0, 0]

        # Into a new database, which Compose migrates before it runs any other command.
        with psycopg.connect(database.url, autocommit=True) as connection:
            connection.execute("CREATE DATABASE anew")
        lost = stack.manage("dumpdata", "accounts", "play.game", "play.logentry", "knox")
        stack.env["DATABASE_URL"] = database.url.removesuffix("postgres") + "anew"
        assert stack.succeeds(SERVICES["migrate"]["command"], "migrate")
        assert "Players: 2." in stack.manage("restore", backup)
        assert stack.manage("dumpdata", "accounts", "play.game", "play.logentry", "knox") == lost
        assert racers[0].game["id"] in lost
