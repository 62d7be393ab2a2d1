"""What happens to a player's rows when they are merged, banned, renamed, exported or deleted.

An app that stores any says so in one place: the class `Keeper` in its `players.py`.
"""

from collections.abc import Collection, Iterable, Mapping
from datetime import datetime
from functools import cache
from importlib import import_module
from typing import Any, ClassVar, TypedDict

from django.apps import apps
from django.db.models import Model, QuerySet
from django.utils.module_loading import module_has_submodule

from accounts.models import User


class MergeNote(TypedDict):
    """A game that counts differently since a guest's games joined the account."""

    code: str
    game: str
    message: str


class RowKeeper:
    """All that change rows run in a transaction, with the players' locks.

    On SQLite every move waits for that transaction. So `merge`, `follow` and `delete` do only what
    cannot wait, and whatever grows with a history is left to their steps. A step does a few
    milliseconds of work, and returns False only if it found none.
    """

    # Each of its models that leads to a player, and the part of the export that shows it.
    # None is for what is secret, derived, or about other people.
    tables: ClassVar[Mapping[type[Model], str | None]] = {}

    def achievements(self) -> Iterable[QuerySet[Any]]:
        """Rows with a `player`. One of them keeps an absent guest, as a finished game does."""
        return ()

    def lock_ahead(self, player_ids: Collection[int]) -> None:
        """Before a merge or a deletion, takes the locks that come before the players' own."""

    def lock_before_games(self, player_ids: Collection[int]) -> None:
        """Takes the locks that come after the players' own, before any app changes a game."""

    def preview_merge(self, guest: User, account: User) -> Iterable[MergeNote]:
        """Of two apps' notes about one game, the higher app's is kept."""
        return ()

    def prepare_merge(self, guest: User, account: User) -> None:
        """Every app does this before any app merges."""

    def merge(self, guest: User, account: User) -> None:
        """Whatever is still the guest's after the last step is deleted with them."""

    def merge_step(self, guest: User, account: User) -> bool:
        return False

    def rename(self, player: User) -> None:
        """No row holds a name, so there are only sockets to wake."""

    def follow(self, player: User) -> None:
        """They were banned or let back, or became a bot."""

    def follow_step(self, player: User) -> bool:
        return False

    def delete(self, player: User) -> None:
        """They are gone, and their rows are about to follow. The highest app is told first."""

    def delete_step(self, player: User) -> bool:
        return False

    def export(self, player: User, now: datetime) -> Any:
        """Its parts of the export. The return annotation, a TypedDict, goes into the schema.

        A list that grows with a history is given as an iterator of its batches.
        """
        return {}


@cache
def keepers() -> list[RowKeeper]:
    """The lowest app's first."""
    return [
        import_module(f"{app.name}.players").Keeper()
        for app in reversed(list(apps.get_app_configs()))
        if app.module and module_has_submodule(app.module, "players")
    ]
