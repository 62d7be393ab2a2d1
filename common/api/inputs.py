from functools import cache
from typing import Any, ClassVar

from rest_framework import serializers


# A body or a query string. A subclass's docstring and each field's `help_text` go in the schema.
# A docstring here would describe every subclass that has none.
class Input(serializers.Serializer[Any]):
    # What the interactive docs offer to send. By default, only the fields that are required.
    example: ClassVar[dict[str, Any] | None] = None

    @classmethod
    def read(cls, data: Any) -> dict[str, Any]:
        return cls._reader().run_validation(data)

    @classmethod
    @cache
    def _reader(cls) -> "Input":
        """One for all requests: DRF copies every field for each instance, which is slow."""
        return cls()

    @classmethod
    def field_names(cls) -> list[str]:
        return list(cls._reader().fields)

    def to_internal_value(self, data: Any) -> Any:
        if isinstance(data, dict):
            self._refuse_long_lists(data)
        return super().to_internal_value(data)

    def _refuse_long_lists(self, data: dict[str, Any]) -> None:
        """DRF would count a list's items only after it had checked each one."""
        for name, field in self.fields.items():
            if isinstance(field, serializers.ListField) and isinstance(data.get(name), list):
                limit = field.max_length
                if limit is not None and len(data[name]) > limit:
                    message = field.error_messages["max_length"].format(max_length=limit)
                    raise serializers.ValidationError({name: [message]}, "max_length")
