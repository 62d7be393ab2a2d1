"""What the operator is telling players, as this process last heard it.

It is held in memory, so asking costs no query. `operations.bulletins` keeps it up to date.
"""

from typing import NamedTuple

from common.refusals import RefusalError

DRAINING = "The server is about to be updated, so no new game or race can start just now."


class Posted(NamedTuple):
    announcement: str = ""
    draining: bool = False

    def to_json(self) -> dict[str, str | bool]:
        """For a pong, which is as short as ever while there is nothing to say."""
        return {name: value for name, value in self._asdict().items() if value}


current = Posted()


class DrainingError(RefusalError):
    retry_after = 60

    def __init__(self) -> None:
        super().__init__("draining", f"{DRAINING} Try again in a few minutes.", status=503)


def require_not_draining() -> None:
    if current.draining:
        raise DrainingError
