import json
import re
import socket
import subprocess
import sys

import httpx
import pytest

from tests.support.processes import ROOT, eventually
from tests.support.servers import Server, manage, service_env, skip_first_start


def test_by_default_only_this_machines_names_are_served(server):
    assert httpx.get(f"{server.url}/api/v1/me", headers={"Host": "localhost"}).status_code == 200
    assert httpx.get(f"{server.url}/api/v1/me", headers={"Host": "other.test"}).status_code == 400


def test_probes_answer_under_any_name_and_metrics_are_off(server):
    for path, status in {"/healthz": 200, "/readyz": 200, "/metrics": 404}.items():
        assert httpx.get(server.url + path, headers={"Host": "10.0.0.9"}).status_code == status


def test_a_phone_on_the_home_network_can_play_and_is_logged_as_json(tmp_path):
    skip_first_start(tmp_path)
    server = Server(tmp_path, FREECELL_LOG_FORMAT="json", FREECELL_LOG_LEVEL="info")
    server.command += ["--host", "0.0.0.0"]
    host = f"den.local:{server.port}"
    try:
        server.start()
        with httpx.Client(base_url=server.url, headers={"Host": host}) as phone:
            csrf = phone.get("/api/v1/me").cookies["csrftoken"]
            phone.headers.update({"Origin": f"http://{host}", "X-CSRFToken": csrf})
            phone.post("/api/v1/auth/session").raise_for_status()
            phone.headers["X-CSRFToken"] = phone.cookies["csrftoken"]
            assert phone.post("/api/v1/games", json={"mode": "daily"}).status_code == 201
        eventually(lambda: '"status": 201' in server.output())
    finally:
        server.kill()
    line = next(line for line in server.output().splitlines() if '"status": 201' in line)
    assert {"method": "POST", "route": "/api/v1/games"}.items() <= json.loads(line).items()


def test_a_port_in_use_is_reported_plainly(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        command = [sys.executable, "manage.py", "serve", "--port", str(taken.getsockname()[1])]
        done = subprocess.run(
            command, cwd=ROOT, env=service_env(tmp_path), capture_output=True, text=True
        )
    assert done.returncode == 1
    assert "Choose another --host or --port" in done.stderr
    assert "Traceback" not in done.stderr


@pytest.mark.parametrize(
    "public", [{"FREECELL_URL": "https://cards.example.org"}, {"FREECELL_PROXIES": "1"}]
)
def test_debug_pages_are_not_served_to_others(tmp_path, public):
    server = Server(tmp_path, FREECELL_DEBUG="on", **public)
    try:
        with pytest.raises(AssertionError, match="FREECELL_DEBUG shows secrets"):
            server.start()
    finally:
        server.kill()


def test_servers_and_migrate_can_start_together_on_a_new_folder(tmp_path):
    servers = [Server(tmp_path), Server(tmp_path)]
    try:
        for server in servers:
            server.launch()
        servers[0].manage("migrate")
        for server in servers:
            assert httpx.get(f"{server.wait_until_ready().url}/readyz").status_code == 200
    finally:
        for server in servers:
            server.kill()


def test_behind_tls_the_deployment_check_is_clean(tmp_path):
    env = service_env(tmp_path, FREECELL_URL="https://cards.example.org", FREECELL_PROXIES="1")
    assert "no issues" in manage(env, "check", "--deploy", "--fail-level", "WARNING")


def test_the_migrations_match_the_models(tmp_path):
    assert "No changes" in manage(service_env(tmp_path), "makemigrations", "--check", "--dry-run")


def test_the_first_admin_signs_in_and_every_list_opens(server):
    server.manage(
        "createsuperuser",
        "--no-input",
        "--username=operator",
        DJANGO_SUPERUSER_PASSWORD="k9-deck-x",
    )
    with httpx.Client(base_url=server.url, follow_redirects=True, timeout=30) as browser:
        csrf = browser.get("/admin/").cookies["csrftoken"]
        form = {"username": "operator", "password": "k9-deck-x", "csrfmiddlewaretoken": csrf}
        index = browser.post("/admin/login/?next=/admin/", data=form).text
        lists = set(re.findall(r'href="(/admin/\w+/\w+/)"', index))
        assert {"/admin/play/game/", "/admin/play/deal/", "/admin/races/race/"} <= lists
        for path in lists:
            assert browser.get(path, params={"q": "x"}).status_code == 200, path
            if row := re.search(rf'href="({path}[^/"]+/change/)', browser.get(path).text):
                assert browser.get(row[1]).status_code == 200, row[1]
