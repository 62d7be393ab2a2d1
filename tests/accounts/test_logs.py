import json
import logging
import sys

import httpx
import pytest
from django.conf import settings
from django.utils.module_loading import import_string

from tests.support.accounts import PASSWORD
from tests.support.client import Client
from tests.support.servers import embedded_server

CODE, TICKET = "7-d1x2ab-" + "0123456789abcdef" * 2, "fedcba9876543210" * 3


@pytest.mark.parametrize("log_format", ["plain", "json"])
def test_a_servers_log_holds_no_reset_code_or_ticket(tmp_path, log_format):
    logs = {"FREECELL_LOG_LEVEL": "debug", "FREECELL_LOG_FORMAT": log_format}
    with embedded_server(tmp_path, **logs) as server:
        ann = Client(server.url)
        ann.token = ann.post("/auth/signup", username="Ann", password=PASSWORD)["token"]
        link = server.manage("reset_link", "Ann").strip()
        ticket = ann.post("/auth/ticket")["ticket"]
        with httpx.Client(base_url=server.url, trust_env=False) as browser:
            assert browser.post(link).status_code == 403
            assert browser.get(f"{link}/x").status_code == 404
            browser.post("/signin", params={"next": link})
            browser.get("/ws/quick-race", params={"ticket": ticket})
        with Client(server.url).socket(f"/quick-race?ticket={ticket}") as socket:
            socket.next("queue")
    assert "CSRF cookie not set" in server.output()
    assert link[-32:] not in server.output()
    assert ticket not in server.output()


@pytest.mark.parametrize(
    "text",
    [f"/reset/{CODE}", f"/reset/{CODE[:25]}", f"%2Freset%2F{CODE}", f"é{TICKET}", f"\b{TICKET}"],
)
def test_a_secret_is_hidden_in_a_message_a_traceback_and_an_extra_field(text):
    handler = import_string(settings.LOGGING["handlers"]["console"]["class"])()
    handler.setFormatter(import_string(settings.LOGGING["formatters"]["json"]["class"])())
    try:
        raise ValueError(text)
    except ValueError:
        fields = {"msg": "At %s", "args": (text,), "exc_info": sys.exc_info(), "request": text}
    line = handler.format(logging.makeLogRecord(fields))
    assert text[-16:] not in line
    assert all("[hidden]" in json.loads(line)[key] for key in ("message", "exc_info", "request"))
