"""Turns the types of answers into named JSON Schemas."""

import re
from typing import Any

from msgspec.json import schema_components

_REFERENCE = "#/components/schemas/"

Schema = dict[str, Any]


def describe(shape: Any) -> tuple[Schema, dict[str, Schema]]:
    """The schema of a type, and the components that it refers to."""
    (schema,), components = schema_components([shape], ref_template=_REFERENCE + "{name}")
    return _tidied(schema), {
        _public_name(name): _tidied(component) | {"title": _public_name(name)}
        for name, component in components.items()
    }


def _public_name(name: str) -> str:
    """`GameJson` is Game, and `Page[GameJson]`, which msgspec spells Page_GameJson_, GamePage."""
    return "".join(re.sub("Json$", "", part) for part in reversed(name.split("_")))


def _tidied(node: Any) -> Any:
    if isinstance(node, list):
        return list(map(_tidied, node))
    if not isinstance(node, dict):
        return node
    if isinstance(reference := node.get("$ref"), str):
        return node | {"$ref": _REFERENCE + _public_name(reference.removeprefix(_REFERENCE))}
    tidied = {key: _tidied(value) for key, value in node.items()}
    # Client generators want to be told the type of an enum.
    if "enum" in node and all(isinstance(value, str) for value in node["enum"]):
        tidied["type"] = "string"
    # Nor can they read this end to a tuple, which `maxItems` states as well.
    if node.get("items") is False:
        del tidied["items"]
    return tidied
