"""A browser's network, without the browser: cookies, a cache, six connections and an address."""

import asyncio
import gzip
import json
import random
import re
import secrets
from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import asynccontextmanager
from ipaddress import IPv4Address
from itertools import count
from typing import Any, NamedTuple, cast

import brotli
from websockets.asyncio.client import ClientConnection, connect

from benchmarks.load.wire import LOOPBACK

CONNECTIONS = 6
# As in `net/socket.js`.
PING_SECONDS = 2.5
BUSY_PING_SECONDS = 10

_PING = json.dumps({"type": "ping", "clocks": True})
_LENGTH = re.compile(rb"\r\ncontent-length: (\d+)", re.IGNORECASE)
_CODING = re.compile(rb"\r\ncontent-encoding: (\w+)", re.IGNORECASE)
_DECODERS: dict[bytes, Callable[[bytes], bytes]] = {
    b"gzip": gzip.decompress,
    b"br": brotli.decompress,
}
_COOKIE = re.compile(rb"\r\nset-cookie: ([^=]+)=([^;\r]*)", re.IGNORECASE)
_RETRY = re.compile(rb"\r\nretry-after: (\d+)", re.IGNORECASE)
# Each browser has a loopback address of its own, so the limits can stay on.
_addresses = (str(IPv4Address("127.1.0.0") + number) for number in count(1))

Connection = tuple[asyncio.StreamReader, asyncio.StreamWriter]


class Answer(NamedTuple):
    head: bytes
    body: bytes

    @property
    def status(self) -> int:
        return int(self.head[9:12])

    @property
    def text(self) -> str:
        coding = _CODING.search(self.head)
        return (_DECODERS[coding[1]](self.body) if coding else self.body).decode()


class _PingingSocket(ClientConnection):
    _is_silent = False

    def data_received(self, data: bytes) -> None:
        self._is_silent = False
        super().data_received(data)

    async def keep_pinging(self) -> None:
        unpinged_seconds: float = BUSY_PING_SECONDS
        while True:
            await asyncio.sleep(PING_SECONDS)
            unpinged_seconds += PING_SECONDS
            if self._is_silent or unpinged_seconds >= BUSY_PING_SECONDS:
                unpinged_seconds = 0
                await self.send(_PING)
            self._is_silent = True


class Browser:
    def __init__(self, port: int) -> None:
        self.port = port
        self.cached: set[str] = set()
        # How often it was told to wait.
        self.refusals = 0
        self._origin = f"http://{LOOPBACK}:{port}"
        self._address = (next(_addresses), 0)
        self._cookies: dict[str, str] = {}
        self._spare: list[Connection] = []

    async def get(self, path: str, with_cookies: bool = True) -> Answer:
        return await self._ask("GET", path, with_cookies=with_cookies)

    async def post(self, path: str, **body: Any) -> Answer:
        headers = (
            f"Origin: {self._origin}\r\nX-CSRFToken: {self._cookies['csrftoken']}\r\n"
            f"Content-Type: application/json\r\nIdempotency-Key: {secrets.token_hex()}\r\n"
        )
        return await self._ask("POST", path, headers, json.dumps(body))

    async def load(self, paths: Iterable[str]) -> None:
        """Those that it has not cached, over all of its connections."""
        missing = [path for path in paths if path not in self.cached]
        self.cached.update(missing)

        async def take_turns() -> None:
            while missing:
                await self.get(missing.pop())

        await asyncio.gather(*(take_turns() for _ in missing[:CONNECTIONS]))

    @asynccontextmanager
    async def socket(self, path: str) -> AsyncIterator[ClientConnection]:
        async with connect(
            f"ws://{LOOPBACK}:{self.port}{path}",
            additional_headers={"Origin": self._origin, "Cookie": self._cookie_line()},
            local_addr=self._address,
            compression=None,
            ping_interval=None,
            open_timeout=60,
            proxy=None,
            create_connection=_PingingSocket,
        ) as socket:
            pinging = asyncio.create_task(cast(_PingingSocket, socket).keep_pinging())
            try:
                yield socket
            finally:
                pinging.cancel()

    def hang_up(self) -> None:
        while self._spare:
            self._spare.pop()[1].close()

    def _cookie_line(self) -> str:
        return "; ".join(f"{name}={value}" for name, value in self._cookies.items())

    async def _ask(
        self, method: str, path: str, headers: str = "", body: str = "", with_cookies: bool = True
    ) -> Answer:
        """Waits when it is told to, as the pages do. Raises for any other failure."""
        while True:
            cookies = f"Cookie: {self._cookie_line()}\r\n" if with_cookies and self._cookies else ""
            answer = await self._exchange(
                f"{method} {path} HTTP/1.1\r\nHost: {LOOPBACK}:{self.port}\r\n{cookies}{headers}"
                f"Accept-Encoding: gzip, deflate, br\r\nContent-Length: {len(body)}\r\n\r\n{body}"
            )
            for name, value in _COOKIE.findall(answer.head) if with_cookies else ():
                self._cookies[name.decode()] = value.decode()
            if answer.status < 300:
                return answer
            if answer.status != 503 or not (wait := _RETRY.search(answer.head)):
                raise RuntimeError(f"{method} {path}: {answer.status} {answer.text[:200]}")
            self.refusals += 1
            await asyncio.sleep(int(wait[1]) + random.random() / 2)

    async def _exchange(self, request: str) -> Answer:
        self._spare = [
            (reader, writer)
            for reader, writer in self._spare
            if not (reader.at_eof() or writer.is_closing())
        ]
        reader, writer = (
            self._spare.pop()
            if self._spare
            else await asyncio.open_connection(LOOPBACK, self.port, local_addr=self._address)
        )
        writer.write(request.encode())
        head = await reader.readuntil(b"\r\n\r\n")
        length = _LENGTH.search(head)
        if length is None:
            raise RuntimeError(f"No length in {head!r}")
        answer = Answer(head, await reader.readexactly(int(length[1])))
        self._spare.append((reader, writer))
        return answer
