"""Every search equals brute force, page by page, and racks come in the order of their chances."""

import re
from collections import Counter
from itertools import combinations, product
from random import Random
from string import ascii_uppercase

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.chevalet.engine import FRENCH, Lexicon
from games.chevalet.engine.finder import (
    Finder,
    Flaw,
    Unreadable,
    read_letters,
    read_pattern,
    read_word,
)
from games.chevalet.engine.likelihood import chance_of, likeliest_first, rack_of

# Few letters, so that searches find something. Each of the five bits of A differs in one other.
LETTERS = "ABCEIQ"
SHORT_WORDS = ["".join(letters) for size in range(2, 6) for letters in product("ABQ", repeat=size)]
word_lists = st.builds(
    lambda seed, others: {*Random(seed).sample(SHORT_WORDS, 150), *others},
    st.integers(),
    st.lists(st.text(LETTERS, min_size=2, max_size=15), min_size=1, max_size=20),
)
spans = st.builds(slice, st.integers(0, 40), st.integers(0, 90))


def in_order(words):
    return sorted(words, key=lambda word: (len(word), word))


def matching(words, pattern):
    return in_order(
        filter(re.compile(pattern.replace("?", ".").replace("*", ".*")).fullmatch, words)
    )


def spelled_with(words, tiles, lengths):
    rack, fitting = Counter(tiles), (word for word in words if len(word) in lengths)
    return in_order(word for word in fitting if (Counter(word) - rack).total() <= rack["?"])


def check(found, expected, span):
    assert list(found) == expected
    assert len(found) == len(expected)
    assert found[span] == expected[span]
    assert found.lengths == sorted(set(map(len, expected)))
    assert list(found.of_length(4)) == [word for word in expected if len(word) == 4]


def check_rack(finder, words, tiles, span):
    size = len(tiles)
    shorter = sorted(spelled_with(words, tiles, range(size)), key=len, reverse=True)
    longer = spelled_with(words, tiles + "?", [size + 1])
    if "?" not in tiles:
        longer.sort(key=lambda word: list(Counter(word) - Counter(tiles)))

    check(finder.anagrams(tiles), spelled_with(words, tiles, [size]), span)
    check(finder.shorter(tiles), shorter, span)
    check(finder.plus_one(tiles), longer, span)


def one_of(words, data):
    """Return a word, a long one as often as a short one."""
    length = data.draw(st.sampled_from(sorted(set(map(len, words)))))
    return data.draw(st.sampled_from(sorted(word for word in words if len(word) == length)))


def blurred(data, word, signs):
    """Return a word with some of its letters replaced, so that it is found more often than not."""
    return "".join(data.draw(st.sampled_from([letter, letter, *signs])) for letter in word)


@given(word_lists, spans, st.data())
def test_patterns_equal_brute_force(words, span, data):
    finder, word = Finder(Lexicon(words)), one_of(words, data)

    for pattern in (blurred(data, word, "?*"), data.draw(st.text("ABQ?**", max_size=8))):
        check(finder.matching(pattern), matching(words, re.sub(r"\*+", "*", pattern)), span)


@given(word_lists, spans, st.data())
def test_anagrams_shorter_words_and_one_more_letter_equal_brute_force(words, span, data):
    finder, word = Finder(Lexicon(words)), one_of(words, data)

    for tiles in (word[1:], blurred(data, word[::-1], "?"), data.draw(st.text("ABQ?", max_size=9))):
        check_rack(finder, words, tiles, span)


@given(word_lists, spans, st.data())
def test_hooks_and_benjamins_equal_brute_force(words, span, data):
    finder, word = Finder(Lexicon(words)), one_of(words, data)

    for stem in (word[1:], word[:-1], word[3:]):
        check(finder.front_hooks(stem), in_order(it for it in words if it[1:] == stem), span)
        check(finder.back_hooks(stem), in_order(it for it in words if it[:-1] == stem), span)
        benjamins = (it for it in words if len(it) >= 3 and it[3:] == stem)
        check(finder.benjamins(stem), in_order(benjamins), span)


def test_no_two_letters_are_confused_and_an_empty_list_finds_nothing():
    finder = Finder(Lexicon(letter * 2 for letter in ascii_uppercase))

    for letter in ascii_uppercase:
        assert list(finder.matching(f"{letter}*")) == [letter * 2]
    assert list(Finder(Lexicon()).matching("*")) == []


@pytest.fixture(scope="module")
def real(french):
    return Finder(french), list(french)


@pytest.mark.full
def test_the_real_list_is_searched_to_its_last_page(real):
    finder, words = real

    for pattern in ("*", "*A*E*I*", "?" * 15, "CH?V*"):
        found, expected = finder.matching(pattern), matching(words, pattern)
        assert len(found) == len(expected) > 100
        assert found[len(found) - 100 :] == expected[-100:]
    assert list(finder.anagrams("COEUR??")) == spelled_with(words, "COEUR??", [7])


@pytest.mark.full
@pytest.mark.parametrize("tiles", ["AEINRST", "EEESS??", "KWZ????", "AEINRSTL???????"])
def test_racks_equal_brute_force_on_the_real_list(real, tiles):
    check_rack(*real, tiles, slice(20, 70))


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        (" cœurs\xa0?", "COEURS?"),
        ("ch ? v ** *", "CH?V*"),
        ("e\u0301te\u0301", "ETE"),
        ("*a" * 15 + "*", "*A" * 15 + "*"),
    ],
)
def test_text_is_read_as_people_type_it(typed, read):
    assert read_pattern(typed) == read


@pytest.mark.parametrize(
    ("read", "typed", "flaw", "sign"),
    [
        (read_pattern, " \u0301", Flaw.EMPTY, ""),
        (read_pattern, "*" * 101, Flaw.LONG_TEXT, ""),
        (read_pattern, "?" * 14 + "œ", Flaw.TOO_MANY_LETTERS, ""),
        (read_pattern, "porte-clé", Flaw.STRAY_SIGN, "-"),
        (read_pattern, "aя", Flaw.STRAY_SIGN, "я"),
        (read_letters, "ab*", Flaw.STRAY_SIGN, "*"),
        (read_word, "ab?", Flaw.STRAY_SIGN, "?"),
    ],
)
def test_any_other_text_is_refused_with_its_cause(read, typed, flaw, sign):
    with pytest.raises(Unreadable) as caught:
        read(typed)

    assert (caught.value.flaw, caught.value.sign) == (flaw, sign)


def test_a_racks_chance_is_its_share_of_all_draws():
    draws = Counter(map(rack_of, combinations(FRENCH.tiles, 3)))

    assert {rack: chance_of(rack) for rack in draws} == {
        rack: count / draws.total() for rack, count in draws.items()
    }
    assert chance_of("AZZ") == 0


def test_racks_come_once_each_the_likeliest_first_and_the_impossible_last():
    words = ["JAZZ", "WON", "YEN", "ZEN", "NEZ", "AXE", "AY"]

    assert likeliest_first(words) == ["AY", "AEX", "ENY", "ENZ", "NOW", "AJZZ"]
