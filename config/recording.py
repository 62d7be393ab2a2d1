"""An HTTP answer that is kept in memory, and given again with no thread and no file."""

from typing import Any, NamedTuple


class Answer(NamedTuple):
    status: int
    headers: list[tuple[bytes, bytes]]
    body: bytes

    async def replay(self, send: Any) -> None:
        await send({"type": "http.response.start", "status": self.status, "headers": self.headers})
        await send({"type": "http.response.body", "body": self.body})


class Recorder:
    """Stands in for `send`."""

    def __init__(self) -> None:
        self.answer: Answer | None = None

    async def __call__(self, message: dict[str, Any]) -> None:
        if self.answer is None:
            headers = [(name.lower(), value) for name, value in message["headers"]]
            self.answer = Answer(message["status"], headers, b"")
        else:
            self.answer = self.answer._replace(body=self.answer.body + message.get("body", b""))


def takes_gzip(headers: dict[bytes, bytes]) -> bool:
    return b"gzip" in headers.get(b"accept-encoding", b"")
