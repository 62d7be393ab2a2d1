"""The OpenAPI operation for each `Endpoint`."""

import inspect
from http import HTTPStatus
from types import SimpleNamespace
from typing import Any

from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import ImproperlyConfigured
from drf_spectacular import openapi
from drf_spectacular.plumbing import ResolvedComponent
from drf_spectacular.utils import OpenApiParameter
from rest_framework.authentication import SessionAuthentication
from rest_framework.permissions import SAFE_METHODS

from common.api.components import Schema, describe
from common.api.endpoints import Endpoint
from common.api.streams import NDJSON
from common.refusals import ErrorJson

_ERRORS = {
    400: "The input cannot be used. `code` names the cause.",
    401: "The token is wrong, or one is needed.",
    403: "The caller may not do this.",
    404: "There is no such thing.",
    409: "It does not fit the present state.",
    410: "It is no longer kept.",
    413: "The body is too large.",
    415: "The body is not `application/json`.",
    422: "The rules do not allow it.",
    429: "A rate limit is spent. `limit` names it.",
    503: "The solver is busy, or the database is away.",
}
_RETRY_AFTER = {"description": "Seconds to wait.", "required": True, "schema": {"type": "integer"}}
_ETAG = {"description": "For `If-None-Match`.", "required": True, "schema": {"type": "string"}}


class EndpointSchema(openapi.AutoSchema):
    @property
    def _handler(self) -> Any:
        return getattr(self.view, self.method.lower())

    @property
    def _endpoint(self) -> Endpoint:
        if not hasattr(self._handler, "endpoint"):
            raise ImproperlyConfigured(f"{self.method} {self.path} has no @Endpoint.")
        return self._handler.endpoint

    def get_operation_id(self) -> str:
        return self._endpoint.name

    def get_summary(self) -> str:
        return self._docstring[0].replace("\n", " ").removesuffix(".")

    def get_description(self) -> str:  # type: ignore[override]
        limit = self._endpoint.limit
        spends = f"Spends the `{limit.name.lower()}` limit." if limit else ""
        return f"{self._docstring[2]}\n\n{spends}".strip()

    @property
    def _docstring(self) -> tuple[str, str, str]:
        return (inspect.getdoc(self._handler) or "").partition("\n\n")

    def get_auth(self) -> list[Schema]:
        ways: list[Schema] = [
            {"session" if isinstance(way, SessionAuthentication) else "token": []}
            for way in self.view.get_authenticators()
        ]
        nobody: Any = SimpleNamespace(method=self.method, user=AnonymousUser(), auth=None)
        permitted = (each.has_permission(nobody, self.view) for each in self.view.get_permissions())
        return [*ways, {}] if all(permitted) else ways

    def get_request_serializer(self) -> Any:
        return self._endpoint.body

    def _get_serializer(self) -> None:
        """There is nothing to guess from the view."""

    def _map_serializer(self, serializer: Any, *args: Any, **kwargs: Any) -> Schema:
        schema = super()._map_serializer(serializer, *args, **kwargs)
        # Left to itself, Swagger UI fills in every field, even those that exclude each other.
        return schema | {"examples": [serializer.example or _least_example(schema)]}

    def _map_serializer_field(self, *args: Any, **kwargs: Any) -> Schema:
        schema = super()._map_serializer_field(*args, **kwargs)
        schema.pop("x-spec-enum-id", None)
        if "enum" in schema and "null" in schema.get("type", ()) and None not in schema["enum"]:
            schema["enum"] = [*schema["enum"], None]
        return schema

    def get_serializer_name(self, serializer: Any, direction: Any) -> str:
        return type(serializer).__name__.removesuffix("Input")

    def get_override_parameters(self) -> list[Any]:
        endpoint = self._endpoint
        parameters: list[Any] = [endpoint.query] if endpoint.query else []
        if endpoint.idempotent:
            parameters.append(_header("Idempotency-Key", "Makes a repeated request harmless."))
        if 304 in endpoint.answers:
            parameters.append(_header("If-None-Match", "The `ETag` of the answer that you hold."))
        return parameters

    def _get_parameters(self) -> list[Schema]:
        parameters = super()._get_parameters()
        for parameter in parameters:
            # A query string has no null: such a default only means that the field is optional.
            schema = parameter["schema"]
            if schema.get("default", "") is None:
                del schema["default"]
            if isinstance(schema.get("type"), list):
                schema["type"] = schema["type"][0]
            if "enum" in schema:
                schema["enum"] = [value for value in schema["enum"] if value is not None]
        return parameters

    def _get_response_bodies(self, direction: Any = "response") -> Schema:
        answers = self._endpoint.answers
        tagged = {"headers": {"ETag": _ETAG}} if 304 in answers else {}
        responses = {
            status: {"description": HTTPStatus(status).phrase, **self._content(shape), **tagged}
            for status, shape in answers.items()
        }
        if self._endpoint.lines:
            responses[200]["content"] |= self._content(self._endpoint.lines, NDJSON)["content"]
        for status in self._error_statuses():
            responses[status] = {"description": _ERRORS[status], **self._content(ErrorJson)}
            if status in (429, 503):
                responses[status]["headers"] = {"Retry-After": _RETRY_AFTER}
        return {str(status): responses[status] for status in sorted(responses)}

    def _error_statuses(self) -> set[int]:
        statuses = {400, 401, 403, 429, 503, *self._endpoint.refuses}
        if "{" in self.path:
            statuses.add(404)
        if self.method not in SAFE_METHODS:
            statuses |= {413, 415}
        return statuses

    def _content(self, shape: Any, media_type: str = "application/json") -> Schema:
        if shape is None:
            return {}
        schema, components = describe(shape)
        for name, definition in components.items():
            component = ResolvedComponent(name, ResolvedComponent.SCHEMA, definition, name)
            self.registry.register_on_missing(component)
            if self.registry[component].schema != definition:
                raise ImproperlyConfigured(f"Two different shapes are both named {name}.")
        media_type = self._endpoint.text_type if shape is str else media_type
        return {"content": {media_type: {"schema": schema}}}


def _least_example(schema: Schema) -> dict[str, Any]:
    fields = {name: schema["properties"][name] for name in schema.get("required", ())}
    return {
        name: field["enum"][0] if "enum" in field else field.get("minimum", name)
        for name, field in fields.items()
    }


def _header(name: str, description: str) -> OpenApiParameter:
    return OpenApiParameter(name, str, OpenApiParameter.HEADER, description=description)
