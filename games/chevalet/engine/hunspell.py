"""Expand a Hunspell dictionary into the forms of its words. Compounds are not formed."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

Flags = tuple[str, ...]

# Entries so marked are mistakes, symbols (km) or pieces of words (jusqu).
_NOT_WORDS = ("FORBIDDENWORD", "KEEPCASE", "NOSUGGEST", "ONLYINCOMPOUND")
_ENTRY = re.compile(r"((?:\\/|[^/\t])+?)(?:/(\S*).*|\t.*| +\w\w:.*| *)")
_CONDITION_PART = re.compile(r"\[(\^?)([^\]]+)\]|(.)")


class BrokenAffixes(ValueError):
    """The flags of a dictionary cannot be read with these rules."""


class Entry(NamedTuple):
    stem: str
    flags: Flags


@dataclass(frozen=True, slots=True)
class Affix:
    strip: str
    add: str
    condition: re.Pattern[str]
    continuation: Flags
    # Whether a word may take it together with an affix at its other end.
    combines: bool


class Affixes:
    """The rules of an .aff file, less those that no tile can spell (l', -ci)."""

    def __init__(self, text: str) -> None:
        self.prefixes: dict[str, list[Affix]] = defaultdict(list)
        self.suffixes: dict[str, list[Affix]] = defaultdict(list)
        lines = [fields for line in text.splitlines() if len(fields := line.split()) > 1]
        options = {fields[0]: fields[1] for fields in lines}
        if options.keys().isdisjoint({"SET", "FLAG", "TRY", "PFX", "SFX"}):
            raise BrokenAffixes("This is not an .aff file")
        self.flag_style = options.get("FLAG")
        self.needs_affix = options.get("NEEDAFFIX") or options.get("PSEUDOROOT")
        self.circumfix = options.get("CIRCUMFIX")
        self.forbidden = options.get("FORBIDDENWORD")
        self.not_words = frozenset(options[name] for name in _NOT_WORDS if name in options)
        # The first AF line is their number.
        self.aliases = [self._split(fields[1]) for fields in lines if fields[0] == "AF"][1:]
        rules = [fields for fields in lines if fields[0] in ("PFX", "SFX")]
        self._read_rules(rules)
        # Every flag that the file may give a meaning to.
        self.flags = frozenset(options.values()) | {fields[1] for fields in rules}

    def entry(self, line: str) -> Entry:
        """Read a line of the .dic file."""
        match = _ENTRY.fullmatch(line.strip())
        return Entry(match[1], self._flags(match[2] or "")) if match else Entry(line.strip(), ())

    def forms(self, entry: Entry) -> Iterator[str]:
        stem, flags = entry
        for form, rules in self._with_suffixes(stem, flags):
            if self._is_whole(rules[-1].continuation if rules else flags):
                yield form
        # A suffix may allow a prefix that the stem does not, and the other way round.
        for prefix in self._prefixes_among(flags):
            for form, rules in self._with_suffixes(stem, (*flags, *prefix.continuation)):
                yield from self._with_prefix(prefix, form, rules)
        if self._suffixes_allow_prefixes:
            for form, rules in self._with_suffixes(stem, flags):
                for prefix in self._prefixes_among(rules[-1].continuation if rules else ()):
                    yield from self._with_prefix(prefix, form, rules)

    def _with_suffixes(
        self, word: str, flags: Flags, taken: tuple[Affix, ...] = ()
    ) -> Iterator[tuple[str, tuple[Affix, ...]]]:
        yield word, taken
        # Hunspell stops at two suffixes, even if a rule leads back to itself.
        for flag in flags if len(taken) < 2 else ():
            for rule in self.suffixes.get(flag, ()):
                if word.endswith(rule.strip) and rule.condition.search(word):
                    form = word.removesuffix(rule.strip) + rule.add
                    yield from self._with_suffixes(form, rule.continuation, (*taken, rule))

    def _with_prefix(self, prefix: Affix, word: str, suffixes: tuple[Affix, ...]) -> Iterator[str]:
        if suffixes:
            fits = all(rule.combines for rule in (prefix, *suffixes)) and (
                (self.circumfix in prefix.continuation)
                == any(self.circumfix in rule.continuation for rule in suffixes)
            )
        else:
            fits = self._is_whole(prefix.continuation)
        if fits and word.startswith(prefix.strip) and prefix.condition.search(word):
            yield prefix.add + word.removeprefix(prefix.strip)

    def _is_whole(self, flags: Flags) -> bool:
        return self.needs_affix not in flags and self.circumfix not in flags

    def _prefixes_among(self, flags: Flags) -> list[Affix]:
        return [rule for flag in flags for rule in self.prefixes.get(flag, ())]

    def _read_rules(self, lines: list[list[str]]) -> None:
        combines: dict[tuple[str, str], bool] = {}
        for kind, flag, *fields in lines:
            if len(fields) < 2:
                raise BrokenAffixes(f"A rule of {kind} {flag} is cut short")
            if (kind, flag) not in combines or (fields[0] in "YN" and fields[1].isdecimal()):
                combines[kind, flag] = fields[0] == "Y"
                continue
            add, _, flags = fields[1].partition("/")
            strip, add = ("" if text == "0" else text for text in (fields[0], add))
            continuation = self._flags(flags)
            if (add and not add.isalpha()) or not self.not_words.isdisjoint(continuation):
                continue
            condition = _pattern(fields[2] if fields[2:] else ".")
            rules, pattern = (
                (self.prefixes, f"^{condition}")
                if kind == "PFX"
                else (self.suffixes, f"{condition}$")
            )
            rules[flag].append(
                Affix(strip, add, re.compile(pattern), continuation, combines[kind, flag])
            )
        self._suffixes_allow_prefixes = any(
            self._prefixes_among(rule.continuation)
            for rules in self.suffixes.values()
            for rule in rules
        )

    def _flags(self, text: str) -> Flags:
        if not (text and self.aliases):
            return self._split(text)
        if not (text.isdecimal() and len(text) < 10 and 0 < int(text) <= len(self.aliases)):
            raise BrokenAffixes(f"There is no alias {text}")
        return self.aliases[int(text) - 1]

    def _split(self, text: str) -> Flags:
        if self.flag_style == "long":
            return tuple(text[i : i + 2] for i in range(0, len(text), 2))
        return tuple(text.split(",") if text and self.flag_style == "num" else text)


def entry_lines(text: str) -> Iterator[tuple[int, str]]:
    """Yield a .dic file's entries with their line numbers, without its count or its comments."""
    for number, line in enumerate(text.splitlines(), start=1):
        is_count = number == 1 and line.strip()[:1].isdecimal()
        if line.strip() and not is_count and not line.startswith(("#", "\t", "/")):
            yield number, line


def _pattern(condition: str) -> str:
    """Translate a condition. Only dots and brackets mean anything in it."""
    return "".join(
        f"[{negation}{re.escape(letters)}]" if letters else "." if one == "." else re.escape(one)
        for negation, letters, one in _CONDITION_PART.findall(condition)
    )
