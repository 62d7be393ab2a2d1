"""The games on offer."""

from typing import TypedDict

from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from common.api.endpoints import Endpoint
from common.refusals import NotFoundError
from game.engine.rules import RulesJson
from game.engine.variants import DIFFICULTIES, MEDIUM, VARIANTS


class VariantJson(TypedDict):
    """Send `slug` as `variant`. Only FreeCell has `difficulties`, and its `rules` are Medium's."""

    slug: str
    rules: RulesJson
    difficulties: list[RulesJson]


class VariantListJson(TypedDict):
    results: list[VariantJson]


def _variant_json(slug: str) -> VariantJson:
    rules = VARIANTS[slug]
    difficulties = [each.to_json() for each in DIFFICULTIES.values()] if rules == MEDIUM else []
    return {"slug": slug, "rules": rules.to_json(), "difficulties": difficulties}


class VariantsView(APIView):
    @Endpoint("list_variants", returns=VariantListJson)
    def get(self, request: Request) -> Response:
        """List the variants."""
        return Response(VariantListJson(results=list(map(_variant_json, VARIANTS))))


class VariantView(APIView):
    @Endpoint("get_variant", returns=VariantJson)
    def get(self, request: Request, slug: str) -> Response:
        """Get a variant's rules."""
        if slug not in VARIANTS:
            raise NotFoundError("variant")
        return Response(_variant_json(slug))
