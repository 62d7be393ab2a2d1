"""Runs the views, all of which are synchronous, on a fixed set of threads.

Django's own ASGI handler would give each request a new thread and a new database connection,
without bound, and change threads around each middleware. This one changes thread once.
"""

import asyncio
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import IO, Any, cast

from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler, get_script_prefix
from django.core.signals import request_started
from django.http import HttpResponseBase, StreamingHttpResponse
from django.urls import set_script_prefix


class PooledHandler(ASGIHandler):
    def __init__(self, threads: int) -> None:
        self.load_middleware(is_async=False)
        self._threads = ThreadPoolExecutor(threads, thread_name_prefix="views")

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        with suppress(RequestAborted):
            body = await self.read_body(receive)
            loop = asyncio.get_running_loop()
            response = await loop.run_in_executor(self._threads, self._respond, scope, body)
            await self.send_response(response, send)

    def _respond(self, scope: Any, body: IO[bytes]) -> HttpResponseBase:
        set_script_prefix(get_script_prefix(scope))
        request_started.send(sender=type(self), scope=scope)
        request, refusal = self.create_request(scope, body)
        response = self.get_response(request) if request else cast(HttpResponseBase, refusal)
        if isinstance(response, StreamingHttpResponse):
            # Daphne would buffer it whole anyway.
            response.streaming_content = _ready(response.getvalue())
        # Here, since that checks this thread's database connection. It closes the body too.
        response.close()
        return response


async def _ready(content: bytes) -> AsyncIterator[bytes]:
    yield content
