"""All that the server holds about a player, as one document that is sent as it is read."""

import zlib
from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import Any, TypedDict, cast, get_args, get_origin, get_type_hints

from django.http import StreamingHttpResponse
from django.middleware.gzip import re_accepts_gzip
from django.utils.cache import add_never_cache_headers
from django.utils.http import content_disposition_header
from msgspec.json import encode
from rest_framework.request import Request
from rest_framework.views import APIView

from accounts.lifecycle import keepers
from accounts.models import User
from accounts.tokens import ManagesAccount
from common import server_time
from common.api.endpoints import Endpoint
from common.api.limits import Limit
from common.api.shapes import Moment


def _export_shape() -> Any:
    parts: dict[str, Any] = {"exported_at": Moment}
    for keeper in keepers():
        parts |= get_type_hints(get_type_hints(keeper.export)["return"], include_extras=True)
    joined = {
        name: get_args(part)[0] for name, part in parts.items() if get_origin(part) is Iterator
    }
    return cast(Any, TypedDict)("ExportJson", parts | joined)


def _chunks(player: User, now: datetime) -> Iterator[bytes]:
    """Each takes a few milliseconds, and may be asked for on another thread than the last."""
    yield b'{"exported_at":' + encode(now.isoformat())
    for keeper in keepers():
        for name, part in keeper.export(player, now).items():
            yield b"," + encode(name) + b":"
            yield from _as_one_list(part) if isinstance(part, Iterator) else [encode(part)]
    yield b"}"


def _as_one_list(batches: Iterator[list[Any]]) -> Iterator[bytes]:
    yield b"["
    for index, batch in enumerate(filter(None, batches)):
        yield (b"," if index else b"") + encode(batch)[1:-1]
    yield b"]"


def _gzipped(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """Django's middleware would ask for dozens of chunks before it gave one."""
    compressor = zlib.compressobj(level=3, wbits=16 + zlib.MAX_WBITS)
    for chunk in chunks:
        yield compressor.compress(chunk) + compressor.flush(zlib.Z_SYNC_FLUSH)
    yield compressor.flush()


class ExportView(APIView):
    permission_classes = (ManagesAccount,)

    @Endpoint("export_account", returns=_export_shape(), limit=Limit.EXPORTS)
    def get(self, request: Request) -> StreamingHttpResponse:
        """All that the server holds about you, with every move of every game."""
        player, now = cast(User, request.user), server_time.now()
        response = StreamingHttpResponse(_chunks(player, now), content_type="application/json")
        if re_accepts_gzip.search(request.headers.get("Accept-Encoding", "")):
            response.streaming_content = _gzipped(iter(response))
            response["Content-Encoding"] = "gzip"
        filename = f"freecell-arena-{player.username}.json"
        response["Content-Disposition"] = content_disposition_header(True, filename) or ""
        add_never_cache_headers(response)
        return response
