"""Finding a player in text that staff have typed, whatever its case and accents."""

import re
from collections.abc import Iterable
from typing import Any

from django.db.models import Max, Q, QuerySet

from .names import folded

# One character, so that no text outgrows its column, and the same in every language.
ERASED = "…"


class Mentions:
    def __init__(self, terms: Iterable[str], *, sparing: Iterable[str] = ()) -> None:
        """`sparing` names others: Jean's leaving must not cut into Jean-Noël."""
        self.terms = {folded(term) for term in terms if term}
        longest_first = sorted(
            self.terms | set(map(folded, sparing)), key=lambda it: (-len(it), it)
        )
        choices = "|".join(map(re.escape, longest_first))
        self.pattern = re.compile(rf"(?<![^\W_])(?:{choices})(?![^\W_])")
        self.rows_left: dict[tuple[type, str], Q] = {}

    def without(self, text: str) -> str:
        plain = folded(text)
        found = [match for match in self.pattern.finditer(plain) if match[0] in self.terms]
        if not found:
            return text
        # Folding changes lengths: œ gives two letters, and a loose accent none.
        origins = [index for index, letter in enumerate(text) for _ in folded(letter)]
        origins.append(len(text))
        for match in reversed(found):
            text = text[: origins[match.start()]] + ERASED + text[origins[match.end()] :]
        return text

    def search_ahead(self, records: QuerySet[Any], field: str) -> None:
        """Read a table that only grows, so that `erase_from` reads only what is found, or new."""
        last = records.aggregate(last=Max("pk", default=0))["last"]
        found = self._changes(records, field)
        self.rows_left[records.model, field] = Q(pk__in=found) | Q(pk__gt=last)

    def erase_from(self, records: QuerySet[Any], field: str) -> None:
        records = records.filter(self.rows_left.get((records.model, field), Q()))
        for pk, erased in self._changes(records, field).items():
            # The base manager, since the ledger's own refuses every update.
            records.model._base_manager.filter(pk=pk).update(**{field: erased})

    def _changes(self, records: QuerySet[Any], field: str) -> dict[Any, str]:
        # In Python, as SQLite ignores neither accents nor their case.
        texts = records.values_list("pk", field).iterator()
        return {pk: erased for pk, text in texts if (erased := self.without(text)) != text}
