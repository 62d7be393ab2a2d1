"""The ways in which play is refused."""

from common.refusals import RefusalError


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
