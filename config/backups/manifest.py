"""What a backup says that it holds."""

import json
from dataclasses import asdict, dataclass
from datetime import datetime
from typing import Any, Self, TypeVar

from .errors import damaged, too_new

T = TypeVar("T")

FORMAT = 1
MANIFEST = "veillee-backup.json"
SECRET_KEY = "secret-key"  # noqa: S105


def member_for(table: str) -> str:
    return f"tables/{table}.jsonl"


@dataclass(frozen=True)
class Contents:
    columns: list[str]
    rows: int


@dataclass(frozen=True)
class Manifest:
    made_at: datetime
    # As "app.name".
    migrations: list[str]
    tables: dict[str, Contents]
    # Of every other member, by name.
    sha256: dict[str, str]

    def as_json(self) -> str:
        fields = {"format": FORMAT, **asdict(self), "made_at": self.made_at.isoformat()}
        return json.dumps(fields, indent=1)

    @classmethod
    def from_json(cls, content: bytes) -> Self:
        try:
            fields = _checked(json.loads(content), dict)
            if _checked(fields["format"], int) > FORMAT:
                raise too_new(f"its format is number {fields['format']}")
            return cls(
                made_at=datetime.fromisoformat(_checked(fields["made_at"], str)).astimezone(),
                migrations=_names(fields["migrations"]),
                tables={
                    name: Contents(_names(table["columns"]), _checked(table["rows"], int))
                    for name, table in _checked(fields["tables"], dict).items()
                },
                sha256=_checked(fields["sha256"], dict),
            )
        except KeyError as error:
            raise damaged(f"{MANIFEST} lacks {error}") from None
        except (ValueError, TypeError, OverflowError, RecursionError) as error:
            raise damaged(f"{MANIFEST} cannot be read ({error})") from None


def _checked(value: Any, kind: type[T]) -> T:
    if type(value) is not kind:
        raise TypeError(f"{value!r:.40} is not of the type {kind.__name__}")
    return value


def _names(value: Any) -> list[str]:
    return [_checked(name, str) for name in _checked(value, list)]
