"""Runs the views, all of which are synchronous, on a fixed set of threads.

Django's own ASGI handler would give each request a new thread and a new database connection,
without bound, and change threads around each middleware. This one changes thread once.
"""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from io import BytesIO
from typing import Any, TypeVar, cast

from django.conf import settings
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler, get_script_prefix
from django.core.signals import request_started
from django.http import HttpResponseBase, StreamingHttpResponse
from django.urls import set_script_prefix

from config.admission.busy import busy_response
from config.admission.claims import Claim, claim_of
from config.admission.line import Line, TurnedAwayError
from config.monitoring import alive
from game.play.log.committer import committer

PATIENCE_SECONDS = 2
PLAY_PATIENCE_SECONDS = 20
# A body over the limit is read and dropped, so that its sender is listening when refused. One
# that is this many times over is not worth the wait.
HOPELESS_BODY_FACTOR = 16

Returned = TypeVar("Returned")


class PooledHandler(ASGIHandler):
    def __init__(self, threads: int) -> None:
        self.load_middleware(is_async=False)
        self._threads = ThreadPoolExecutor(threads, thread_name_prefix="views")
        self.line = Line(threads, committer.lateness.seconds)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        with suppress(RequestAborted):
            scope, body = await _with_body(scope, receive)
            hung_up = asyncio.create_task(_until_disconnected(receive))
            try:
                await self.send_response(await self._answer(scope, body, hung_up), send)
            finally:
                hung_up.cancel()

    async def _answer(
        self, scope: Any, body: bytes, hung_up: asyncio.Task[None]
    ) -> HttpResponseBase:
        if scope["path"] == "/healthz":
            return alive()
        claim = claim_of(scope)
        patience = PLAY_PATIENCE_SECONDS if claim.is_urgent else PATIENCE_SECONDS
        try:
            async with self.line.turn(claim, patience):
                # No clock starts for someone who has gone. A closing page's moves still count.
                if hung_up.done() and not claim.is_urgent:
                    raise RequestAborted
                response = await self._on_a_thread(self._respond, scope, body)
        except TurnedAwayError as refusal:
            return busy_response(scope, claim, refusal.seconds_behind)
        if isinstance(response, StreamingHttpResponse):
            chunks = cast(Iterator[bytes], response.streaming_content)
            response.streaming_content = self._in_turns(chunks, response, claim, hung_up)
        return response

    def _respond(self, scope: Any, body: bytes) -> HttpResponseBase:
        set_script_prefix(get_script_prefix(scope))
        request_started.send(sender=type(self), scope=scope)
        request, refusal = self.create_request(scope, BytesIO(body))
        response = self.get_response(request) if request else cast(HttpResponseBase, refusal)
        if not response.streaming:
            response.close()  # Here, since that checks this thread's database connection.
        return response

    async def _in_turns(
        self,
        chunks: Iterator[bytes],
        response: HttpResponseBase,
        claim: Claim,
        hung_up: asyncio.Task[None],
    ) -> AsyncIterator[bytes]:
        """Makes each chunk when the last has been sent, on any thread, and holds none between."""
        try:
            while not hung_up.done():
                async with self.line.turn(claim.made_now(), patience_seconds=None):
                    chunk = await self._on_a_thread(next, chunks, None)
                if chunk is None:
                    return
                yield chunk
        finally:
            self._threads.submit(response.close)

    async def _on_a_thread(self, work: Callable[..., Returned], *args: Any) -> Returned:
        return await asyncio.get_running_loop().run_in_executor(self._threads, work, *args)


async def _with_body(scope: Any, receive: Any) -> tuple[Any, bytes]:
    """Keeps just enough of an oversized body for a middleware to refuse it."""
    limit = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
    declared = int(dict(scope["headers"]).get(b"content-length", 0))
    body, size, has_more = bytearray(), 0, True
    while has_more and max(size, declared) <= HOPELESS_BODY_FACTOR * limit:
        message = await receive()
        if message["type"] == "http.disconnect":
            raise RequestAborted
        chunk, has_more = message.get("body", b""), message.get("more_body", False)
        body += chunk if size <= limit else b""
        size += len(chunk)
    if size and not declared:
        # Django reads only as much as this says, and a chunked request comes without it.
        scope = scope | {"headers": [*scope["headers"], (b"content-length", b"%d" % size)]}
    return scope, bytes(body)


async def _until_disconnected(receive: Any) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
