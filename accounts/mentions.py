"""Finding a player in text that staff have typed, whatever its case and accents."""

import re
from collections.abc import Iterable
from typing import Any

from django.db.models import QuerySet

from .names import folded

# One character, so that no text outgrows its column, and the same in every language.
ERASED = "…"


class Mentions:
    def __init__(self, terms: Iterable[str], *, sparing: Iterable[str] = ()) -> None:
        """`sparing` names others: Jean's leaving must not cut into Jean-Noël."""
        self.terms = {folded(term) for term in terms if term}
        longest_first = sorted(self.terms | set(map(folded, sparing)), key=len, reverse=True)
        choices = "|".join(map(re.escape, longest_first))
        self.pattern = re.compile(rf"(?<![^\W_])(?:{choices})(?![^\W_])")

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

    def erase_from(self, records: QuerySet[Any], field: str) -> None:
        # In Python, as SQLite ignores neither accents nor their case.
        texts = records.values_list("pk", field).iterator()
        changes = {pk: erased for pk, text in texts if (erased := self.without(text)) != text}
        for pk, erased in changes.items():
            # The base manager, since the ledger's own refuses every update.
            records.model._base_manager.filter(pk=pk).update(**{field: erased})
