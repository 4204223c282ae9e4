"""A table's rows as lines of JSON that mean the same in SQLite and in PostgreSQL."""

import json
from base64 import b64decode, b64encode
from collections.abc import Callable, Iterable, Iterator
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from typing import Any, NamedTuple
from uuid import UUID

from django.db import DEFAULT_DB_ALIAS, connection, connections, models
from django.db.models.functions import Cast

MICROSECOND = timedelta(microseconds=1)

Row = list[Any]


class Codec(NamedTuple):
    write: Callable[[Any], Any]
    read: Callable[[Any], Any]


# For the values that JSON has no type for.
CODECS = {
    "BinaryField": Codec(lambda value: b64encode(value).decode(), b64decode),
    "DateField": Codec(date.isoformat, date.fromisoformat),
    "DateTimeField": Codec(datetime.isoformat, datetime.fromisoformat),
    "DecimalField": Codec(str, Decimal),
    "DurationField": Codec(lambda value: value // MICROSECOND, lambda count: count * MICROSECOND),
    "TimeField": Codec(time.isoformat, time.fromisoformat),
    "UUIDField": Codec(str, UUID),
}


class Table:
    def __init__(self, model: type[models.Model]) -> None:
        self.model, self.name = model, model._meta.db_table
        stored = [field for field in model._meta.local_concrete_fields if not field.generated]
        self.fields = sorted(stored, key=lambda field: str(field.column))
        self.columns = [str(field.column) for field in self.fields]
        self.codecs = [
            (index, field, CODECS[kind])
            for index, field in enumerate(self.fields)
            if (kind := _kind_of(field)) in CODECS
        ]

    def lines(self) -> Iterator[str]:
        # JSON travels as its text: quicker, and its null stays distinct from SQL's.
        values = [
            Cast(field.attname, models.TextField())
            if isinstance(field, models.JSONField)
            else field.attname
            for field in self.fields
        ]
        encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode
        # Not the model's manager, which may hide rows.
        rows: models.QuerySet[Any] = models.QuerySet(self.model).order_by("pk")
        for row in map(list, rows.values_list(*values).iterator(chunk_size=500)):
            for index, _, codec in self.codecs:
                if row[index] is not None:
                    row[index] = codec.write(row[index])
            yield encode(row) + "\n"

    def load(self, lines: Iterable[bytes]) -> None:
        """Insert with SQL: the ORM would date rows anew, and cannot bulk-create a child model."""
        quote = connection.ops.quote_name
        target = f"{quote(self.name)} ({', '.join(map(quote, self.columns))})"
        with connection.cursor() as cursor, connection.wrap_database_errors:
            if connection.vendor == "postgresql":
                with cursor.copy(f"COPY {target} FROM STDIN") as copy:
                    for row in self._rows(lines):
                        copy.write_row(row)
            else:
                slots = ", ".join(["%s"] * len(self.columns))
                insert = f"INSERT INTO {target} VALUES ({slots})"  # noqa: S608
                cursor.executemany(insert, self._rows(lines))  # type: ignore[arg-type]

    def _rows(self, lines: Iterable[bytes]) -> Iterator[Row]:
        database = connections[DEFAULT_DB_ALIAS]
        for row in map(json.loads, lines):
            for index, field, codec in self.codecs:
                if row[index] is not None:
                    row[index] = field.get_db_prep_save(codec.read(row[index]), database)
            yield row


def _kind_of(field: "models.Field[Any, Any]") -> str:
    if isinstance(field, models.ForeignKey):
        return _kind_of(field.target_field)
    return field.get_internal_type()
