"""A client light enough to share the machine with the service that it loads."""

import asyncio
import json
import re
from typing import Any, NamedTuple

from websockets.asyncio.client import connect

LOOPBACK = "127.0.0.1"
_RETRY_AFTER = re.compile(rb"retry-after: (\d+)", re.IGNORECASE)


class Guest(NamedTuple):
    port: int
    token: str

    async def request(self, method: str, path: str, **body: Any) -> Any:
        payload = json.dumps(body) if body else ""
        reader, writer = await asyncio.open_connection(LOOPBACK, self.port)
        writer.write(
            f"{method} /api/v1{path} HTTP/1.0\r\nHost: {LOOPBACK}\r\n"
            f"Authorization: Token {self.token}\r\nContent-Type: application/json\r\n"
            f"Content-Length: {len(payload)}\r\n\r\n{payload}".encode()
        )
        head, _, answer = (await reader.read()).partition(b"\r\n\r\n")
        writer.close()
        if b'"code": "busy"' in answer and (wait := _RETRY_AFTER.search(head)):
            await asyncio.sleep(int(wait[1]))
            return await self.request(method, path, **body)
        if not head.split()[1].startswith(b"2"):
            raise RuntimeError(f"{method} {path}: {head.splitlines()[0]!r} {answer!r}")
        return json.loads(answer)

    def socket(self, path: str, **options: Any) -> connect:
        return connect(
            f"ws://{LOOPBACK}:{self.port}/ws{path}",
            additional_headers={"Authorization": f"Token {self.token}"},
            compression=None,
            ping_interval=None,
            open_timeout=60,
            proxy=None,
            **options,
        )


async def new_guests(ports: list[int], count: int) -> list[Guest]:
    """Spread evenly over the ports."""
    guests = []
    for index in range(count):
        port = ports[index % len(ports)]
        created = await Guest(port, "").request("POST", "/auth/guest")
        guests.append(Guest(port, created["token"]))
    return guests


def action_frame(seq: int, action: str) -> str:
    return json.dumps({"type": "action", "seq": seq, "action": action})
