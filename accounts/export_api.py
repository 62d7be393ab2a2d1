"""All that the server holds about a player, as one document that is sent as it is read."""

from collections.abc import Iterator
from datetime import datetime
from typing import Any, TypedDict, cast, get_args, get_origin, get_type_hints

from django.http import StreamingHttpResponse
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
from common.api.streams import streamed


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


class ExportView(APIView):
    permission_classes = (ManagesAccount,)

    @Endpoint("export_account", returns=_export_shape(), limit=Limit.EXPORTS)
    def get(self, request: Request) -> StreamingHttpResponse:
        """All that the server holds about you, with every move of every game."""
        player, now = cast(User, request.user), server_time.now()
        response = streamed(request, _chunks(player, now), "application/json")
        filename = f"freecell-arena-{player.username}.json"
        response["Content-Disposition"] = content_disposition_header(True, filename) or ""
        return response
