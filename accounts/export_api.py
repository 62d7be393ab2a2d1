"""All that the server holds about a player, as one document."""

from typing import Any, TypedDict, cast, get_type_hints

from django.utils.cache import add_never_cache_headers
from django.utils.http import content_disposition_header
from rest_framework.request import Request
from rest_framework.response import Response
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
    return cast(Any, TypedDict)("ExportJson", parts)


class ExportView(APIView):
    permission_classes = (ManagesAccount,)

    @Endpoint("export_account", returns=_export_shape(), limit=Limit.EXPORTS)
    def get(self, request: Request) -> Response:
        """All that the server holds about you, with every move of every game."""
        player, now = cast(User, request.user), server_time.now()
        export = {"exported_at": now.isoformat()}
        for keeper in keepers():
            export |= keeper.export(player, now)
        response = Response(export)
        filename = f"freecell-arena-{player.username}.json"
        response["Content-Disposition"] = content_disposition_header(True, filename) or ""
        add_never_cache_headers(response)
        return response
