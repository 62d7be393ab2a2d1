import json
import re
from functools import cache

import httpx
import pytest
from jsonschema import Draft202012Validator
from websockets.exceptions import ConnectionClosed

from common.api.document import openapi_document
from tests.support.client import Client

PASSWORD = "seven of spades"


def with_personal_token(client, scope):
    """The same player on a real server, through a new personal token."""
    made = client.post("/tokens", name=scope, scope=scope)
    program = Client(client.url, made["token"])
    program.username, program.token_id = client.username, made["id"]
    return program


def browser_session(url):
    """A guest's cookies, and the header that lets them write."""
    session = httpx.Client(base_url=url, trust_env=False, timeout=60)
    session.get("/api/v1/me")
    session.post("/api/v1/auth/session", headers={"X-CSRFToken": session.cookies["csrftoken"]})
    session.headers["X-CSRFToken"] = session.cookies["csrftoken"]
    return session


def cookie_header(session):
    return "; ".join(f"{name}={value}" for name, value in session.cookies.items())


def close_code(socket):
    """Reads to the end."""
    with pytest.raises(ConnectionClosed) as closed:
        socket.next(timeout=20)
    return closed.value.rcvd.code


def shows_cards(text, board):
    """Whether a text, in any format, has the buried cards of the board's last column in order."""
    cards = " ".join(re.findall(r"\b[A2-9TJQK][CDHS]\b", text))
    return " ".join(board["columns"][-1][:5]) in cards


def departures(method, route, response):
    """How an answer differs from the schema. A field that the schema omits counts too."""
    document = _closed_document()
    declared = document["paths"][route][method.lower()]["responses"].get(str(response.status_code))
    if declared is None:
        return [f"{response.status_code} is not declared"]
    if "content" not in declared:
        return ["has a body"] if response.content else []
    media_type = response["Content-Type"].partition(";")[0]
    schema = declared["content"][media_type]["schema"] | {"components": document["components"]}
    text = response.getvalue().decode()
    body = json.loads(text) if media_type == "application/json" else text
    validator = Draft202012Validator(schema, format_checker=Draft202012Validator.FORMAT_CHECKER)
    return [f"{error.json_path}: {error.message[:200]}" for error in validator.iter_errors(body)]


@cache
def _closed_document():
    document = json.loads(json.dumps(openapi_document()))
    for schema in document["components"]["schemas"].values():
        if "properties" in schema:
            schema["additionalProperties"] = False
    return document
