"""Gives a visitor the answer that was just made for another, where its view allows that."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from http import HTTPStatus
from typing import Any

from django.conf import settings
from django.http import parse_cookie

from accounts.guest_cookies import may_name_a_player
from common.sharing import EVERYONE, NOBODIES, SHARED_HEADER
from config.admission.claims import FOR_MANY
from config.recording import Answer, Recorder, takes_gzip

# While one visitor waits for a new copy, the others get the last, up to this age.
OLDEST_SECONDS = 5
# A copy that this many have had is renewed ahead of those who wait for a page of their own.
POPULAR = 5


@dataclass
class _Copy:
    answer: Answer
    audience: str
    made_at: float
    uses: int = 0
    is_being_renewed: bool = False


class SharedPages:
    def __init__(self, application: Any, is_overloaded: Callable[[], bool]) -> None:
        self._application, self._is_overloaded = application, is_overloaded
        self._copies: dict[object, _Copy] = {}

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        if scope["method"] != "GET" or self._is_overloaded():
            return await self._application(scope, receive, send)
        headers = dict(scope["headers"])
        address = scope["scheme"], headers.get(b"host"), scope["path"], scope["query_string"]
        key = address, takes_gzip(headers)
        copy = self._copies.get(key)
        if copy is None:
            return await self._make(key, scope, receive, send)
        if copy.audience != EVERYONE and not _is_nobody(scope):
            return await self._application(scope, receive, send)
        age = asyncio.get_running_loop().time() - copy.made_at
        if age < settings.SHARED_SECONDS or copy.is_being_renewed:
            copy.uses += 1
            return await copy.answer.replay(send)
        copy.is_being_renewed = True
        try:
            await self._make(key, scope | {FOR_MANY: copy.uses >= POPULAR}, receive, send)
        finally:
            copy.is_being_renewed = False

    async def _make(self, key: object, scope: Any, receive: Any, send: Any) -> None:
        loop, recorder, audience = asyncio.get_running_loop(), Recorder(), ""
        began = loop.time()

        async def send_and_keep(message: dict[str, Any]) -> None:
            nonlocal audience
            if message["type"] == "http.response.start":
                audience = _audience(message, scope)
            if audience:
                await recorder(message)
            await send(message)

        await self._application(scope, receive, send_and_keep)
        if recorder.answer:
            copy = self._copies[key] = _Copy(recorder.answer, audience, began)
            loop.call_later(OLDEST_SECONDS, self._forget, key, copy)

    def _forget(self, key: object, copy: _Copy) -> None:
        if self._copies.get(key) is copy:
            del self._copies[key]


def _audience(start: dict[str, Any], scope: Any) -> str:
    """Who else may have this answer, if anyone."""
    headers = {name.lower(): value for name, value in start["headers"]}
    if start["status"] != HTTPStatus.OK or b"set-cookie" in headers:
        return ""
    audience = headers.get(SHARED_HEADER.encode(), b"").decode()
    return "" if audience == NOBODIES and not _is_nobody(scope) else audience


def _is_nobody(scope: Any) -> bool:
    return not any(
        name == b"authorization"
        or (name == b"cookie" and may_name_a_player(parse_cookie(value.decode("latin1"))))
        for name, value in scope["headers"]
    )
