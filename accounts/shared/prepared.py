"""Queries that are written once and run many times.

The ORM takes several times longer to write a small query than the database takes to answer it.
Only those of a move or an ending are worth this; everywhere else, use the ORM as it is.
"""

from collections.abc import Callable, Sequence
from functools import cache, cached_property
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Expression, Field, Model, QuerySet
from django.db.models.query import get_related_populators  # type: ignore[attr-defined]

M = TypeVar("M", bound=Model)


class Blank(Expression):
    """Stands in a `Select` for the value that each call gives under this name."""

    def __init__(self, name: str, output_field: "Field[Any, Any]") -> None:
        super().__init__(output_field)
        self.name = name

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, Any]:
        return "%s", [self]


class Select(Generic[M]):
    """A queryset with blanks. It may use `select_related`, `defer` and `annotate`."""

    def __init__(self, queryset: Callable[[], QuerySet[M]]) -> None:
        self.queryset = queryset

    def __call__(self, **values: object) -> list[M]:
        connection = connections[DEFAULT_DB_ALIAS]
        sql, parameters, read = self._compiled
        filled = [
            each.output_field.get_db_prep_value(values[each.name], connection)
            if isinstance(each, Blank)
            else each
            for each in parameters
        ]
        with connection.cursor() as cursor:
            cursor.execute(sql, filled)
            return read(cursor.fetchall())

    @cached_property
    def _compiled(self) -> tuple[str, Sequence[Any], Callable[[list[Any]], list[M]]]:
        """Do the half of Django's `ModelIterable` that is the same each time."""
        queryset = self.queryset()
        compiler: Any = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        sql, parameters = compiler.as_sql()
        columns = [column for column, _sql, _alias in compiler.select]
        converters = compiler.get_converters(columns)
        own = compiler.klass_info["select_fields"]
        names = [columns[index].target.attname for index in own]
        related = get_related_populators(compiler.klass_info, compiler.select, DEFAULT_DB_ALIAS)

        def instance(row: Sequence[object]) -> M:
            found = queryset.model.from_db(DEFAULT_DB_ALIAS, names, row[own[0] : own[-1] + 1])
            for populator in related:
                populator.populate(row, found)
            for name, index in compiler.annotation_col_map.items():
                setattr(found, name, row[index])
            return found

        def read(rows: list[Any]) -> list[M]:
            return list(map(instance, compiler.apply_converters(rows, converters)))

        return sql, parameters, read


def insert(instance: Model) -> None:
    """Store a new row, without signals, and without learning its id."""
    _write(instance, *_insert_sql(type(instance)))


def update(instance: Model, names: tuple[str, ...]) -> None:
    """Store these fields, which are of one table, without signals."""
    _write(instance, *_update_sql(type(instance), names))


def _write(instance: Model, sql: str, fields: list[Any]) -> None:
    connection = connections[DEFAULT_DB_ALIAS]
    values = [f.get_db_prep_save(getattr(instance, f.attname), connection) for f in fields]
    with connection.cursor() as cursor:
        cursor.execute(sql, values)


@cache
def _insert_sql(model: type[Model]) -> tuple[str, list[Any]]:
    fields = [field for field in model._meta.fields if not field.primary_key]
    columns = ", ".join(f'"{field.column}"' for field in fields)
    blanks = ", ".join("%s" for _ in fields)
    return f'INSERT INTO "{model._meta.db_table}" ({columns}) VALUES ({blanks})', fields  # noqa: S608


@cache
def _update_sql(model: type[Model], names: tuple[str, ...]) -> tuple[str, list[Any]]:
    fields: list[Any] = [model._meta.get_field(name) for name in names]
    (table,) = {field.model._meta for field in fields}
    changes = ", ".join(f'"{field.column}" = %s' for field in fields)
    sql = f'UPDATE "{table.db_table}" SET {changes} WHERE "{table.pk.column}" = %s'  # noqa: S608
    return sql, [*fields, table.pk]
