"""Each check, against a part that is really broken. `test_compose.py` has the workers' own."""

import re
import shutil
import socket
import subprocess
import sys
import threading
from contextlib import contextmanager
from datetime import timedelta
from socketserver import StreamRequestHandler, TCPServer

import pytest
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder
from redis import Redis

from accounts.services import create_guest
from common import server_time
from config.doctor import background, configuration, network, storage
from operations.backup_log import note_backup, note_failure
from tests.operating.doctor import doctor
from tests.support.processes import ROOT, Process, free_port, is_listening
from tests.support.programs import require_program
from tests.support.servers import redis, service_env


def said(findings):
    """The one finding, as a line. Whatever is not well must come with advice."""
    (finding,) = findings
    assert bool(finding.advice) == (finding.verdict in ("FAILED", "WARNING"))
    return " ".join(finding)


@pytest.fixture
def closed_port():
    """Ours, so that nothing else can be listening."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held.getsockname()[1]


def test_parts_that_are_away_fail_and_what_rests_on_them_is_skipped(tmp_path, closed_port):
    (tmp_path / "cache").write_text("A file, where the solver's folder should be.")
    env = service_env(
        tmp_path,
        DATABASE_URL=f"postgres://arena:hush@127.0.0.1:{closed_port}/arena",
        REDIS_URL=f"redis://:hush@127.0.0.1:{closed_port}/0",
        SECRET_KEY="hush",
        FREECELL_URL=f"https://127.0.0.1:{closed_port}",
        FREECELL_MEMBER_ONLY="on",
        FREECELL_LIMIT_GAMES="many",
        XDG_CACHE_HOME=str(tmp_path / "cache"),
    )
    status, report = doctor(env)
    assert status == 1
    for subject, advice in {
        "Database": "PostgreSQL is running",
        "Redis": "REDIS_URL",
        "Solver": "XDG_CACHE_HOME",
        "Web": "DNS",
    }.items():
        assert report[subject].startswith("FAILED") and advice in report[subject]
    for fault in ("300/h", "mean FREECELL_MEMBERS_ONLY?", "SECRET_KEY is short", "_PROXIES"):
        assert fault in report["Settings"]
    assert report["Beat"] == "skipped Database must pass first."
    assert "hush" not in str(report)


def test_a_setting_that_cannot_be_read_is_named(tmp_path):
    env = service_env(tmp_path, FREECELL_BACKUPS_KEPT="seven")
    command = [sys.executable, "manage.py", "doctor"]
    done = subprocess.run(command, cwd=ROOT, env=env, capture_output=True, text=True)
    assert done.returncode == 1
    assert done.stderr.startswith("FREECELL_BACKUPS_KEPT is 'seven'")


def test_an_address_with_a_path(settings):
    settings.LIMITS_ON, settings.PUBLIC_URL = True, "https://example.org/cards"
    assert said(configuration.check_settings()).startswith("FAILED FREECELL_URL")


def test_migrations_that_are_missing_or_from_a_later_release(db):
    assert said(storage.check_migrations()).startswith("ok")
    recorder = MigrationRecorder(connection)
    recorder.record_unapplied("operations", "0001_initial")
    assert "Run `freecell-arena migrate`" in said(storage.check_migrations())
    recorder.record_applied("operations", "9999_later")
    assert "FAILED The database is from a later release" in said(storage.check_migrations())


def test_a_database_that_is_read_only(transactional_db):
    shut, opened = {
        "sqlite": ("PRAGMA query_only = ON", "PRAGMA query_only = OFF"),
        "postgresql": ("SET default_transaction_read_only = on", "RESET ALL"),
    }[connection.vendor]
    assert said(storage.check_database()).startswith("ok")
    connection.cursor().execute(shut)
    try:
        assert said(storage.check_database()).startswith("FAILED Cannot write")
    finally:
        connection.cursor().execute(opened)


def test_a_redis_that_is_full(tmp_path, settings):
    with redis(tmp_path) as broker, Redis.from_url(broker.url) as client:
        settings.EMBEDDED, settings.REDIS_URL = False, broker.url
        assert said(background.check_redis()).startswith("ok")
        client.config_set("maxmemory", 1)
        assert said(background.check_redis()).startswith("FAILED")


@pytest.mark.sqlite
def test_a_disk_with_too_little_to_spare(settings, monkeypatch):
    settings.BACKUP_EVERY = timedelta()
    free = shutil.disk_usage(settings.DATA_DIR).free
    for name, verdict in (("_LOW_BYTES", "WARNING"), ("SPARE_BYTES", "FAILED")):
        monkeypatch.setattr(storage, name, 2 * free)
        assert said(storage.check_disks()).startswith(verdict)


def test_backups_that_are_overdue_or_failing(db, clock, settings, tmp_path):
    settings.BACKUP_EVERY, settings.BACKUP_DIR = timedelta(days=1), tmp_path
    create_guest()
    assert said(storage.check_backups()).startswith("ok")
    clock.shift(timedelta(days=2))
    assert said(storage.check_backups()).startswith("FAILED One is overdue")
    note_failure(tmp_path, server_time.now(), "No room.")
    assert "FAILED The last attempt failed. No room." in said(storage.check_backups())
    (file := tmp_path / "backup.zip").touch()
    note_backup(file, server_time.now())
    assert said(storage.check_backups()).startswith("ok")
    settings.BACKUP_DIR = file / "folder"
    assert "cannot be written" in said(storage.check_backups())


class MailServer(StreamRequestHandler):
    """Takes the password `right`."""

    def handle(self):
        self.wfile.write(b"220 ready\r\n")
        for line in self.rfile:
            verb, answer = line[:4].upper(), b"250 ok"
            if verb == b"EHLO":
                answer = b"250-hello\r\n250 AUTH PLAIN"
            elif verb == b"AUTH":
                answer = b"235 ok" if line.endswith(b"AG1lAHJpZ2h0\r\n") else b"535 no"
            elif verb == b"DATA":
                self.wfile.write(b"354 go on\r\n")
                self.server.received += iter(self.rfile.readline, b".\r\n")
            elif verb == b"RCPT" and b"nobody" in line:
                answer = b"550 unknown"
            self.wfile.write(answer + b"\r\n")


@contextmanager
def mail_server():
    with TCPServer(("127.0.0.1", 0), MailServer) as server:
        server.received = []
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        try:
            yield server
        finally:
            server.shutdown()


def test_mail_that_is_sent_refused_or_cannot_leave(settings, closed_port):
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_URL, settings.EMAIL_HOST, settings.EMAIL_PORT = "set", "127.0.0.1", closed_port
    assert "Set FREECELL_URL" in said(network.check_mail(None))
    settings.PUBLIC_URL = "https://example.org"
    assert said(network.check_mail(None)).startswith("FAILED Cannot talk")
    with mail_server() as server:
        settings.EMAIL_PORT = server.server_address[1]
        settings.EMAIL_HOST_USER, settings.EMAIL_HOST_PASSWORD = "me", "wrong"
        assert "user and password" in said(network.check_mail(None))
        settings.EMAIL_HOST_PASSWORD = "right"
        assert (said(network.check_mail(None))[:2], server.received) == ("ok", [])
        assert said(network.check_mail("nobody@example.org")).startswith("FAILED The message")
        assert said(network.check_mail("me@example.org")).startswith("ok")
        assert b"Subject: A test from FreeCell Arena\r\n" in server.received


def test_proxies_that_are_set_up_wrongly(server, tmp_path, closed_port):
    upstream = f"reverse_proxy 127.0.0.1:{server.port}"
    faults = {
        f"request_header -Upgrade\n{upstream}": "FAILED Cannot open.*pass WebSockets on",
        f"{upstream} {{\nheader_up Host inside.example\n}}": "FAILED.*400.*Host header",
        f"reverse_proxy 127.0.0.1:{closed_port}": "FAILED.*502.*cannot reach `serve`",
        "respond Welcome": "FAILED Some other site",
        upstream: "ok.*ok",
    }
    ports = [free_port() for _ in faults]
    sites = [
        f"http://127.0.0.1:{port} {{\nbind 127.0.0.1\n{site}\n}}"
        for port, site in zip(ports, faults, strict=True)
    ]
    (tmp_path / "Caddyfile").write_text("\n".join(["{\nadmin off\n}", *sites]))
    caddy = Process(
        [require_program("caddy"), "run"],
        log=tmp_path / "caddy.log",
        is_ready=lambda _: all(map(is_listening, ports)),
        cwd=tmp_path,
        env={"HOME": str(tmp_path)},
    )
    try:
        caddy.start()
        for port, expected in zip(ports, faults.values(), strict=True):
            url = f"http://127.0.0.1:{port}"
            assert re.search(
                expected, said(network.check_web(url)) + said(network.check_socket(url))
            )
    finally:
        caddy.kill()
