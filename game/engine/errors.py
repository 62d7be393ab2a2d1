"""What the engine refuses, each with a stable code for programs and a sentence for people."""


class EngineError(ValueError):
    """Input that the engine refuses."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return self.message


class MalformedError(EngineError):
    """Text or data that is not a card, a move, a board or a rule set at all."""


class IllegalError(EngineError):
    """A well-formed move or action that the position does not allow. `code` names the rule."""
