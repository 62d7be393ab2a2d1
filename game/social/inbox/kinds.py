"""The kinds of notice. An app registers its own, in a module that its `ready` imports."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

from django.db.models import Model, QuerySet

from game.social.models import Notice

Subject = TypeVar("Subject", bound=Model)


class Wording(NamedTuple):
    text: str
    link: str | None = None


@dataclass(frozen=True)
class Kind:
    code: str
    subjects: QuerySet[Any]
    # It runs for each notice in a list, so it must make no query. `notice.sender` is at hand.
    word: Callable[[Notice, Any], Wording]
    # The subjects' unique field that a notice stores.
    key: str


KINDS: dict[str, Kind] = {}


def register(
    code: str,
    subjects: QuerySet[Subject],
    word: Callable[[Notice, Subject], Wording],
    key: str = "pk",
) -> Kind:
    KINDS[code] = Kind(code, subjects, word, key)
    return KINDS[code]
