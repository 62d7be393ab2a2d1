import re
from typing import TypedDict

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.urls import path
from drf_spectacular.drainage import GENERATOR_STATS
from drf_spectacular.generators import SchemaGenerator
from openapi_spec_validator import OpenAPIV31SpecValidator
from rest_framework.views import APIView

from common.api.document import openapi_document
from common.api.endpoints import Endpoint
from game.engine.variants import VARIANTS
from tests.support.players import error_of


@pytest.fixture
def document(client):
    return client.get("/api/v1/schema").json()


def operations(document):
    return [operation for route in document["paths"].values() for operation in route.values()]


def test_the_schema_is_valid_openapi_made_without_guesses(client):
    openapi_document.cache_clear()
    GENERATOR_STATS.reset()
    response = client.get("/api/v1/schema")
    assert not GENERATOR_STATS
    assert [fault.message for fault in OpenAPIV31SpecValidator(response.json()).iter_errors()] == []
    referred_to = set(re.findall(r"#/components/schemas/(\w+)", response.text))
    assert referred_to == set(response.json()["components"]["schemas"])


def test_every_operation_has_a_name_of_its_own_and_a_summary(document):
    names = [operation["operationId"] for operation in operations(document)]
    assert len(set(names)) == len(names)
    assert [each["operationId"] for each in operations(document) if "summary" not in each] == []


def test_a_body_with_no_description_borrows_none_from_the_code(document):
    bodies = document["components"]["schemas"]
    assert "description" not in bodies["NameRequest"]
    assert bodies["ClubSettingsRequest"]["description"] == "What is left out stays as it is."


def test_no_answer_has_a_part_of_unknown_shape(document):
    def vague(schema):
        parts = [*schema.get("anyOf", ()), *schema.get("properties", {}).values()]
        parts += [schema[key] for key in ("items", "additionalProperties") if schema.get(key)]
        is_bare = schema in ({}, {"type": "object"}, {"type": "array"})
        return is_bare or any(map(vague, parts))

    shapes = document["components"]["schemas"].items()
    assert [name for name, shape in shapes if not name.endswith("Request") and vague(shape)] == []


def test_security_says_who_needs_a_token(document):
    assert {} in document["paths"]["/games/{game_id}"]["get"]["security"]
    assert document["paths"]["/games"]["post"]["security"] == [{"token": []}, {"session": []}]
    assert document["paths"]["/auth/guest"]["post"]["security"] == [{}]


def schema_of(**methods):
    view = type("View", (APIView,), methods).as_view()
    return SchemaGenerator(patterns=[path("things", view)]).get_schema(public=True)


def test_a_route_must_declare_itself():
    with pytest.raises(ImproperlyConfigured, match="GET /things has no @Endpoint"):
        schema_of(get=lambda view, request: None)


def test_two_shapes_cannot_share_a_name():
    class Thing(TypedDict):
        size: int

    class ThingJson(TypedDict):
        colour: str

    declared = Endpoint("get_thing", returns={200: Thing, 202: ThingJson})
    with pytest.raises(ImproperlyConfigured, match="both named Thing"):
        schema_of(get=declared(lambda view, request: None))


def test_every_listed_variant_can_be_fetched_and_played(player):
    listed = player.get("/variants").json()["results"]
    assert [variant["slug"] for variant in listed] == list(VARIANTS)
    assert [rules["cells"] for rules in listed[0]["difficulties"]] == [5, 4, 3]
    for variant in listed:
        assert player.get(f"/variants/{variant['slug']}").json() == variant
        assert player.start(variant=variant["slug"], deal=1)["rules"] == variant["rules"]
    assert error_of(player.get("/variants/klondike")) == (404, "not_found")
