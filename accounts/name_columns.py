"""A name's keys are worked out in Python and stored, since SQLite knows the case of ASCII only."""

from typing import Any

from django.db import models
from django.db.backends.base.base import BaseDatabaseWrapper

from accounts.spelling import name_key, skeleton

_KEYS = {"name_key": name_key, "skeleton": skeleton}
NAME_COLUMNS = ("username", *_KEYS)


def keys_of(name: str) -> dict[str, str]:
    return {column: key(name) for column, key in _KEYS.items()}


def name_columns(username: str) -> dict[str, str]:
    """All that an `update` must write to change a player's name."""
    return {"username": username, **keys_of(username)}


class NameKeyField(models.TextField[str | None, str | None]):
    """Follows `username` whenever its row is saved, unless it is null."""

    def pre_save(self, model_instance: Any, add: bool) -> str | None:
        if getattr(model_instance, self.attname) is not None:
            setattr(model_instance, self.attname, _KEYS[self.attname](model_instance.username))
        return super().pre_save(model_instance, add)

    def db_parameters(self, connection: BaseDatabaseWrapper) -> dict[str, Any]:
        # In order of code point, as on SQLite, whatever the database's language.
        collation = "C" if connection.vendor == "postgresql" else None
        return {**super().db_parameters(connection), "collation": collation}
