"""Schemathesis, over every route."""

import json
import os
import subprocess
import sys

import pytest

from tests.api.helpers import PASSWORD
from tests.engine.samples import DEAL_1, STANDARD_SOLUTION, WINNING_LOG
from tests.support.client import Client

# Left out: that all which fits the schema is accepted, since a move can fit it and be illegal,
# and that nothing else is, since "617" is taken for 617.
CHECKS = (
    "not_a_server_error",
    "status_code_conformance",
    "content_type_conformance",
    "response_headers_conformance",
    "response_schema_conformance",
    "unsupported_method",
)
# Its own command, but collecting garbage rarely.
SCHEMATHESIS = """
import gc
gc.set_threshold(100_000)
from schemathesis.cli import schemathesis
schemathesis()
"""
# These end or replace the token that calls them.
ON_THEIR_OWN = ("sign_up", "sign_out", "delete_account")


def real_values(client):
    """Without these, little would get past a 400 or a 404."""
    won, playing = (client.post("/games", mode="practice", deal=1)["id"] for _ in range(2))
    client.post(f"/games/{won}/actions", seq=1, actions=WINNING_LOG)
    client.game_when(won, "won")
    daily = client.post("/games", mode="daily", difficulty="hard")
    return {
        "game_id": [won, playing, daily["id"]],
        "race_id": [daily["race"]],
        "code": [client.post("/rooms")["code"]],
        "puzzle_id": [client.get("/puzzles/daily")["id"]],
        "solve_id": [client.post("/solves", deal=1)["id"]],
        "token_id": [client.post("/tokens", name="Spare")["id"]],
        "name": [client.username],
        "slug": ["double"],
        "body.seq": [1, 2],
        "body.deal": [1],
        "body.actions[*]": ["t6-c1", "undo", "pause"],
        "body.solution": [STANDARD_SOLUTION],
        "body.text": [STANDARD_SOLUTION, DEAL_1],
    }


def configuration(client):
    lines = [f'headers.Authorization = "Token {client.token}"']
    for index, (name, values) in enumerate(real_values(client).items()):
        lines += [
            f"dictionaries.d{index}.values = {json.dumps(values)}",
            f'parameters."{name}" = {{ dictionary = "d{index}", probability = 0.8 }}',
        ]
    for operation in ON_THEIR_OWN:
        lines += [
            "[[operations]]",
            f'include-operation-id = "{operation}"',
            f'headers.Authorization = "Token {Client(client.url).as_guest().token}"',
        ]
    return "\n".join(lines)


@pytest.mark.parametrize(
    ("phases", "examples"),
    [("fuzzing", 10), pytest.param("coverage,fuzzing", 20, marks=pytest.mark.slow)],
)
def test_no_route_fails_or_departs_from_the_schema(own_server, tmp_path, phases, examples):
    name = f"Fuzzer{examples}"
    account = Client(own_server.url).post("/auth/signup", username=name, password=PASSWORD)
    client = Client(own_server.url, account["token"])
    client.username = name
    (tmp_path / "schemathesis.toml").write_text(configuration(client))
    options = f"""
        --checks {",".join(CHECKS)} --phases {phases} --max-examples {examples} --seed 1
        --generation-database none --generation-with-security-parameters false --no-shrink
        --suppress-health-check all --request-timeout 60 --no-color --continue-on-failure
    """
    done = subprocess.run(
        [
            sys.executable,
            "-c",
            SCHEMATHESIS,
            "run",
            f"{own_server.url}/api/v1/schema",
            *options.split(),
        ],
        cwd=tmp_path,
        env=os.environ | {"no_proxy": "127.0.0.1"},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    assert client.get("/me")["username"], "The token must last, or the run met only 401s."
