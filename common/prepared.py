"""Queries that the ORM turns into SQL only once.

Building a query costs several times what running it does, which counts for the few that every
arriving player makes.
"""

import threading
from collections.abc import Callable
from typing import Any, Generic, NamedTuple, TypeVar

from django.db.models import Expression, Field, Model, QuerySet
from django.db.models.query import ModelIterable

Record = TypeVar("Record", bound=Model)


class Blank(Expression):
    """Stands in a filter for a value that is given at each run."""

    def __init__(self, name: str, field: Field[Any, Any]) -> None:
        super().__init__(output_field=field)
        self.name = name

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, tuple[Any, ...]]:
        return "%s", (self,)


class _Compiled(NamedTuple):
    queryset: Any
    compiler: Any
    sql: str
    parameters: tuple[Any, ...]


class PreparedQuery(Generic[Record]):
    def __init__(self, build: Callable[[], QuerySet[Record]], most: int = 1) -> None:
        self._build, self._most = build, most
        # A compiler is tied to a connection, and so to a thread.
        self._thread = threading.local()

    def first(self, **values: Any) -> Record | None:
        return next(iter(self.all(**values)), None)

    def all(self, **values: Any) -> list[Record]:
        if not hasattr(self._thread, "compiled"):
            self._thread.compiled = self._compile()
        queryset, compiler, sql, parameters = self._thread.compiled
        filled = [
            given.output_field.get_db_prep_value(values[given.name], compiler.connection)
            if isinstance(given, Blank)
            else given
            for given in parameters
        ]
        compiler.as_sql = lambda: (sql, filled)
        return list(ModelIterable(queryset))

    def _compile(self) -> _Compiled:
        queryset: Any = self._build()[: self._most]
        compiler = queryset.query.get_compiler(queryset.db)
        compiled = _Compiled(queryset, compiler, *compiler.as_sql())
        queryset.query.get_compiler = lambda using: compiler
        return compiled
