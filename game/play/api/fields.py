"""Fields whose schema says more than DRF's own would. The engine does their checking."""

from typing import Any

from django.core.validators import ProhibitNullCharactersValidator
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from game.engine.actions import MAX_ACTION_LENGTH
from game.engine.deals import FIRST_DEAL, LAST_DEAL
from game.engine.formats.directions import Direction
from game.engine.variants import DIFFICULTIES, VARIANTS
from game.solver import GRADES

LATEST_ACTION_MS = 365 * 24 * 3600 * 1000

_ACTION = {"type": "string", "minLength": 1, "maxLength": MAX_ACTION_LENGTH}
_TIMED_ACTION = {
    "type": "object",
    "properties": {
        "action": _ACTION,
        "at_ms": {"type": "integer", "minimum": 0, "maximum": LATEST_ACTION_MS},
    },
    "required": ["action"],
}


@extend_schema_field({"type": "string", "enum": list(VARIANTS)})
class VariantField(serializers.CharField):
    pass


@extend_schema_field({"type": "string", "enum": list(DIFFICULTIES)})
class DifficultyField(serializers.CharField):
    pass


@extend_schema_field({"type": "integer", "minimum": FIRST_DEAL, "maximum": LAST_DEAL})
class DealNumberField(serializers.IntegerField):
    pass


@extend_schema_field({"oneOf": [{"$ref": "#/components/schemas/Board"}, {"type": "string"}]})
class BoardField(serializers.JSONField):
    pass


class PastedTextField(serializers.CharField):
    """Left as it came: its spaces place cards, and the reader explains a file that is not text."""

    def __init__(self, **options: Any) -> None:
        super().__init__(trim_whitespace=False, **options)
        self.validators = [
            each
            for each in self.validators
            if not isinstance(each, ProhibitNullCharactersValidator)
        ]


class LinesField(serializers.ChoiceField):
    def __init__(self) -> None:
        super().__init__(
            [direction.value for direction in Direction],
            required=False,
            allow_null=True,
            help_text="What the lines of a pasted board are. By default, as the text shows.",
        )

    def to_internal_value(self, data: Any) -> Direction:
        return Direction(super().to_internal_value(data))


@extend_schema_field({"type": "array", "minItems": 1, "items": {"oneOf": [_ACTION, _TIMED_ACTION]}})
class LogField(serializers.ListField):
    """Each action is text, as in a game, or has its time, as in a replay."""

    def to_internal_value(self, data: Any) -> list[Any]:
        if isinstance(data, list):
            data = [{"action": each} if isinstance(each, str) else each for each in data]
        return super().to_internal_value(data)


class GradeField(serializers.IntegerField):
    def __init__(self, *, help_text: str) -> None:
        super().__init__(
            required=False,
            allow_null=True,
            min_value=GRADES[0],
            max_value=GRADES[-1],
            help_text=help_text,
        )
