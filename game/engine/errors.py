"""What the engine refuses, each with a stable code for programs and a sentence for people."""

from common.refusals import RefusalError


class EngineError(RefusalError, ValueError):
    """Input that the engine refuses."""


class MalformedError(EngineError):
    """Text or data that is not a card, a move, a board or a rule set at all."""


class IllegalError(EngineError):
    """A well-formed move or action that the position does not allow. `code` names the rule."""
