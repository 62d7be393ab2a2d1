from typing import Any, ClassVar

from rest_framework import serializers


class Input(serializers.Serializer[Any]):
    """A body or a query string. Its docstring and each field's `help_text` go in the schema."""

    # What the interactive docs offer to send, where filling in every field would be refused.
    example: ClassVar[dict[str, Any] | None] = None

    @classmethod
    def read(cls, data: Any) -> dict[str, Any]:
        serializer = cls(data=data)
        serializer.is_valid(raise_exception=True)
        return serializer.validated_data
