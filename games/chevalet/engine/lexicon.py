"""A word list as a graph in which words share their beginnings and their endings."""

import zlib
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property, lru_cache
from itertools import groupby
from math import inf
from operator import itemgetter
from typing import TypeAlias

from .spelling import fold, is_playable

# A node maps each letter that may follow to the next node, and holds END where a word ends.
Node: TypeAlias = dict[str, "Node"]
END = "$"

SIGNATURE = b"veillee-lexicon 1\n"


class TooManyNodes(ValueError):
    """The words share too little to fit in the graph that was allowed."""


class Lexicon:
    """The playable words among `words`, whatever their case and accents."""

    def __init__(self, words: Iterable[str] = (), *, most_nodes: float = inf) -> None:
        self.root = _build(sorted(set(filter(is_playable, map(fold, words)))), 0, {}, most_nodes)

    def __contains__(self, word: str) -> bool:
        node = follow(self.root, fold(word))
        return node is not None and END in node

    def __iter__(self) -> Iterator[str]:
        """Yield the words in alphabetical order."""
        pending = [("", self.root)]
        while pending:
            prefix, node = pending.pop()
            if END in node:
                yield prefix
            pending += [(prefix + key, node[key]) for key in reversed(node) if key != END]

    def __len__(self) -> int:
        return self._word_count

    def __reduce__(self) -> tuple[Callable[[bytes], "Lexicon"], tuple[bytes]]:
        # Sent to another process, a lexicon travels packed and is unpacked only once.
        return unpack, (self.packed,)

    def without(self, words: Iterable[str]) -> "Lexicon":
        """Return the other words. Only the nodes on the way to these are copied."""
        rest = Lexicon()
        rest.root = _without(self.root, sorted(fold(word) + END for word in words), 0)
        return rest

    def words_up_to(self, length: int) -> list[str]:
        """Return the words of at most this length, the shortest first."""
        words, beginnings = [], [("", self.root)]
        for _ in range(length):
            beginnings = [(text + key, node[key]) for text, node in beginnings for key in node]
            words += [text for text, node in beginnings if END in node]
        return words

    def letters_between(self, before: str, after: str) -> list[str]:
        """Return the letters that make a word between these capitals."""
        found = []
        for letter, node in (follow(self.root, before) or {}).items():
            for following in after:
                if following not in node:
                    break
                node = node[following]
            else:
                if END in node:
                    found.append(letter)
        return found

    @cached_property
    def _word_count(self) -> int:
        return sum(1 for _ in self)

    @cached_property
    def packed(self) -> bytes:
        """The stored form, described in docs/developing/formats.md."""
        line_numbers: dict[int, int] = {}
        lines: list[str] = []

        def write(node: Node) -> int:
            if id(node) not in line_numbers:
                children = [str(write(child)) for child in node.values()]
                line_numbers[id(node)] = len(lines)
                lines.append(" ".join(["".join(node), *children]))
            return line_numbers[id(node)]

        write(self.root)
        return SIGNATURE + zlib.compress("\n".join(lines).encode("ascii"))


@lru_cache(maxsize=3)
def unpack(packed: bytes) -> Lexicon:
    if not packed.startswith(SIGNATURE):
        raise ValueError("This is not a packed lexicon")
    nodes: list[Node] = []
    for line in zlib.decompress(packed.removeprefix(SIGNATURE)).decode("ascii").split("\n"):
        keys, *children = line.split(" ")
        nodes.append(dict(zip(keys, [nodes[int(child)] for child in children], strict=True)))
    lexicon = Lexicon()
    lexicon.root, lexicon.packed = nodes[-1], packed
    return lexicon


def follow(node: Node, letters: str) -> Node | None:
    try:
        for letter in letters:
            node = node[letter]
    except KeyError:
        return None
    return node


def _without(node: Node, words: list[str], depth: int) -> Node:
    """Return a node less these sorted words, which reach it at `depth` and close with END."""
    rest = dict(node)
    for key, group in groupby(words, itemgetter(depth)):
        if key != END and key in node and (child := _without(node[key], list(group), depth + 1)):
            rest[key] = child
        else:
            rest.pop(key, None)
    return rest


def _build(
    words: list[str], depth: int, known: dict[tuple[object, ...], Node], most_nodes: float
) -> Node:
    """Return the node for sorted words that share their first `depth` letters."""
    if len(known) > most_nodes:
        raise TooManyNodes
    node: Node = {}
    if words and len(words[0]) == depth:
        node[END] = known.setdefault((), {})
        words = words[1:]
    for letter, group in groupby(words, itemgetter(depth)):
        node[letter] = _build(list(group), depth + 1, known, most_nodes)
    return known.setdefault((*node, *map(id, node.values())), node)
