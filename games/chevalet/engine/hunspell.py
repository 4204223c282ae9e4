"""Expand a Hunspell dictionary into the forms of its words."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass

Flags = tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Affix:
    strip: str
    add: str
    condition: re.Pattern[str]
    continuation: Flags


class Affixes:
    """The rules of an .aff file whose flags are two characters long."""

    def __init__(self, text: str) -> None:
        self.prefixes: dict[str, list[Affix]] = defaultdict(list)
        self.suffixes: dict[str, list[Affix]] = defaultdict(list)
        self.needs_affix: str | None = None
        for line in text.splitlines():
            match line.split():
                case ["NEEDAFFIX", flag]:
                    self.needs_affix = flag
                case ["PFX", flag, strip, add, condition, *_]:
                    self.prefixes[flag].append(_affix(strip, add, f"^{condition}"))
                case ["SFX", flag, strip, add, condition, *_]:
                    self.suffixes[flag].append(_affix(strip, add, f"{condition}$"))

    def forms(self, stem: str, flags: Flags, *, prefixes: Collection[str]) -> Iterator[str]:
        """Yield the stem's forms, with all its suffixes but only the given prefixes."""
        if self.needs_affix not in flags:
            yield stem
        for flag in flags:
            for rule in self.suffixes.get(flag, ()):
                if stem.endswith(rule.strip) and rule.condition.search(stem):
                    form = stem.removesuffix(rule.strip) + rule.add
                    yield from self.forms(form, rule.continuation, prefixes=())
            for rule in self.prefixes.get(flag, ()) if flag in prefixes else ():
                if stem.startswith(rule.strip) and rule.condition.search(stem):
                    form = rule.add + stem.removeprefix(rule.strip)
                    yield from self.forms(form, rule.continuation, prefixes=())


def read_stems(text: str) -> Iterator[tuple[str, Flags]]:
    # The first line is the number of entries.
    for line in text.splitlines()[1:]:
        if fields := line.split():
            yield _split_flags(fields[0])


def _split_flags(entry: str) -> tuple[str, Flags]:
    text, _, flags = entry.partition("/")
    return text, tuple(flags[i : i + 2] for i in range(0, len(flags), 2))


def _affix(strip: str, add: str, condition: str) -> Affix:
    add, continuation = _split_flags(add)
    return Affix(
        strip="" if strip == "0" else strip,
        add="" if add == "0" else add,
        condition=re.compile(condition),
        continuation=continuation,
    )
