"""Finding a player in text that staff have typed, whatever its case and accents."""

import re
from collections.abc import Iterable
from typing import Any

from django.db.models import Max, Q, QuerySet

from accounts.models import FlaggedText
from accounts.names import folded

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

    def found_in(self, text: str) -> list[re.Match[str]]:
        return [match for match in self.pattern.finditer(folded(text)) if match[0] in self.terms]

    def without(self, text: str) -> str:
        if not (found := self.found_in(text)):
            return text
        # Folding changes lengths: œ gives two letters, and a loose accent none.
        origins = [index for index, letter in enumerate(text) for _ in folded(letter)]
        origins.append(len(text))
        for match in reversed(found):
            text = text[: origins[match.start()]] + ERASED + text[origins[match.end()] :]
        return text

    def search_ahead(self, records: QuerySet[Any], field: str) -> None:
        """Read a table that only grows, so that a deletion reads only what is found, or new."""
        last = records.aggregate(last=Max("pk", default=0))["last"]
        found = self._changes(records, field)
        self.rows_left[records.model, field] = Q(pk__in=found) | Q(pk__gt=last)

    def flag_in(self, records: QuerySet[Any], field: str) -> None:
        """Have staff review what they typed: « Joyeux Noël » is not about Noël."""
        texts = self._left_of(records, field).values_list("pk", field)
        flags = [
            FlaggedText(model=records.model._meta.label, record_id=pk, field=field, word=match[0])
            for pk, text in texts.iterator()
            for match in self.found_in(text)
        ]
        FlaggedText.objects.bulk_create(flags, ignore_conflicts=True)

    def erase_from(self, records: QuerySet[Any], field: str) -> None:
        for pk, erased in self._changes(self._left_of(records, field), field).items():
            # The base manager, since the ledger's own refuses every update.
            records.model._base_manager.filter(pk=pk).update(**{field: erased})

    def _left_of(self, records: QuerySet[Any], field: str) -> QuerySet[Any]:
        return records.filter(self.rows_left.get((records.model, field), Q()))

    def _changes(self, records: QuerySet[Any], field: str) -> dict[Any, str]:
        # In Python, as SQLite ignores neither accents nor their case.
        texts = records.values_list("pk", field).iterator()
        return {pk: erased for pk, text in texts if (erased := self.without(text)) != text}
