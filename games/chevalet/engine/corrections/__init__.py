"""What we add to the French dictionary and take out of it, read from the files of this folder."""

import tomllib
from dataclasses import dataclass, field
from importlib.resources import files
from typing import Self

from ..base_forms import Form

FILES = (
    "short_words.toml",
    "everyday.toml",
    "francophone.toml",
    "peoples.toml",
    "loans.toml",
    "learned.toml",
    "familiar.toml",
    "verbs.toml",
    "reform.toml",
    "junk.toml",
)


@dataclass(slots=True)
class Corrections:
    # Entries of the dictionary, which go with all their forms.
    removed: set[str] = field(default_factory=set)
    # New entries, each with an entry of the dictionary that is inflected the same way.
    inflected: list[tuple[str, str]] = field(default_factory=list)
    single_forms: list[Form] = field(default_factory=list)

    @classmethod
    def read(cls) -> Self:
        corrections = cls()
        for name in FILES:
            tables = tomllib.loads((files(__name__) / name).read_text(encoding="utf-8"))
            for group in tables.get("remove", ()):
                corrections.removed.update(group["words"].split())
            for group in tables.get("add", ()):
                words = group.get("words", "").split()
                if model := group.get("like"):
                    corrections.inflected += [(word, model) for word in words]
                else:
                    corrections.single_forms += [Form(word, word) for word in words]
                for base, forms in group.get("forms", {}).items():
                    corrections.single_forms += [Form(form, base) for form in forms.split()]
        return corrections
