from enum import StrEnum
from typing import NamedTuple


class Verdict(StrEnum):
    OK = "ok"
    SKIPPED = "skipped"
    WARNING = "WARNING"
    FAILED = "FAILED"


class Finding(NamedTuple):
    verdict: Verdict
    found: str
    advice: str = ""


def ok(found: str) -> Finding:
    return Finding(Verdict.OK, found)


def skipped(why: str) -> Finding:
    return Finding(Verdict.SKIPPED, why)


def warning(found: str, advice: str) -> Finding:
    return Finding(Verdict.WARNING, found, advice)


def failed(found: str, advice: str) -> Finding:
    return Finding(Verdict.FAILED, found, advice)


def reason(error: BaseException) -> str:
    """A library's words, on one line."""
    return " ".join(str(error).split()) or type(error).__name__
