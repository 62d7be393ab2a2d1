"""Keeps secrets out of the log. Reset codes and socket tickets travel in addresses."""

import logging
import re
from typing import TextIO

_SECRET = re.compile(
    r"""
    (?P<escape> \\u[0-9a-f]{4} | \\. )  # Stepped over, so that a line of JSON stays JSON.
    | (?<=/reset/) [\w%-]+              # By its place, even if it was cut short.
    | (?<=ticket=) [\w%-]+
    | [0-9a-f]{24,}                     # By its shape, anywhere. Tokens and guests' keys too.
    """,
    re.VERBOSE | re.IGNORECASE,
)


class RedactingHandler(logging.StreamHandler[TextIO]):
    """Works on the finished line, which alone has the traceback and every extra field."""

    def format(self, record: logging.LogRecord) -> str:
        return _SECRET.sub(lambda found: found["escape"] or "[hidden]", super().format(record))
