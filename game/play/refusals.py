"""The ways in which play is refused."""

from config.api.refusals import RefusalError


class NotFoundError(RefusalError):
    def __init__(self, what: str) -> None:
        super().__init__("not_found", f"There is no such {what}.", status=404)


class NotYourGameError(RefusalError):
    def __init__(self) -> None:
        super().__init__("not_your_game", "This game is someone else's.", status=403)


class GuardedError(RefusalError):
    def __init__(self, reason: str) -> None:
        super().__init__("guarded", reason, status=403)


class ConflictError(RefusalError):
    def __init__(self, message: str, expected_seq: int) -> None:
        super().__init__("conflict", message, status=409, expected_seq=expected_seq)


class GameOverError(RefusalError):
    def __init__(self) -> None:
        super().__init__("game_over", "The game is over.", status=409)


class UnavailableError(RefusalError):
    retry_after = 2

    def __init__(
        self, code: str = "unavailable", message: str = "The database is away. Try again shortly."
    ) -> None:
        super().__init__(code, message, status=503)
