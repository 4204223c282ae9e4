import gzip
import pickle
import random
import unicodedata
from itertools import islice
from string import ascii_uppercase

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.chevalet.engine import packing
from games.chevalet.engine.importing import Cause, NotAWordList, Skip, read_words, reader

WRITTEN = ["zèbre", "cœur", "été", "garçon", "mot", "maïs", "où", "forêt"]
TILES = {"ZEBRE", "COEUR", "ETE", "GARCON", "MOT", "MAIS", "OU", "FORET"}
CLEAN = "".join(f"{word}\n" for word in WRITTEN)


def words_in(content, affixes=None, **options):
    files = [it.encode() if isinstance(it, str) else it for it in (content, affixes)]
    return read_words(*files, **options)[0]


def refusal_of(*files, **options):
    with pytest.raises(NotAWordList) as refusal:
        words_in(*files, **options)
    return refusal.value.cause


def rows(pattern):
    return "".join(pattern.format(word=word, n=n) + "\n" for n, word in enumerate(WRITTEN))


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("case", [str.lower, str.upper, str.title])
@pytest.mark.parametrize(
    "encoding",
    "utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 cp1252".split(),
)
def test_any_encoding_case_and_line_end_give_the_same_words(encoding, case, line_end):
    assert words_in(case(CLEAN).replace("\n", line_end).encode(encoding)) == TILES


@pytest.mark.parametrize("case", [str.lower, str.upper, str.title])
@pytest.mark.parametrize("encoding", ["iso8859-15", "mac-roman", "cp850"])
def test_another_encoding_is_refused_until_it_is_named(encoding, case):
    content = case(CLEAN.replace("œ", "oe") if encoding == "cp850" else CLEAN).encode(encoding)

    assert refusal_of(content) is Cause.UNSURE_ENCODING
    assert words_in(content, encoding=encoding) == TILES


def test_an_accent_far_down_a_file_still_decides_its_encoding():
    assert words_in(b"# a remark\n" * 30_000 + CLEAN.encode("cp1252")) == TILES


@pytest.mark.parametrize(
    ("encoding", "cause", "line"),
    [
        ("utf-8", Cause.WRONG_ENCODING, 2),
        *((name, Cause.UNKNOWN_ENCODING, None) for name in ("klingon", "base64", "idna", "a\0")),
    ],
)
def test_a_named_encoding_must_exist_and_fit(encoding, cause, line):
    with pytest.raises(NotAWordList) as refusal:
        read_words(b"chat\r\n\xe9t\xe9\r\n", encoding=encoding)

    assert (refusal.value.cause, refusal.value.line) == (cause, line)
    assert "--encoding" in cause.value


LAYOUTS = {
    "decomposed accents": unicodedata.normalize("NFD", CLEAN),
    "blank lines and padding": "\n \n" + rows(" {word}\xa0\t\n"),
    "no last line end": CLEAN.strip(),
    "a blank line after the first word": CLEAN.replace("\n", "\n\n", 1),
    "a title": "Les mots du club, 2027\n=====\n\n" + CLEAN,
    "a one-word title": "Scrabble\n" + CLEAN,
    "a one-word title over a sorted list": "ODS\n\n" + "\n".join(sorted(TILES)),
    "a title and a header": "LEXIQUE\nWORD\n" + CLEAN.upper(),
    "a comment": "# club\n" + CLEAN,
    "a count": "8\n" + CLEAN,
    "a header": "word\n" + CLEAN,
    "tabs": "ortho\tlemme\n" + rows("{word}\tlemme"),
    "commas": "entrée,points\n" + rows("{word},{n}"),
    "semicolons": "sep=;\ngraphie;définition\n" + rows("{word};un nom, sans doute"),
    "an unknown header over figures": "libellé;points\n" + rows("{word};{n}"),
    "a first figure missing": "mot;points\n" + rows("{word};{n}").replace("0", "n/a"),
    "a label over a header": "Mots\nmot;points\n" + rows("{word};{n}"),
    "columns on some lines only": CLEAN.replace("été", "été;n.m.").replace("où", "où\tadv"),
    "quotes": rows('"{word}","un ""nom"", ou\npas"'),
    "a stray quote": CLEAN.replace("été", '"été'),
    "row numbers first": rows("{n};{word}"),
    "a category first": rows("nom\t{word}"),
    "a named second column": "code;forme\n" + rows("x{word};{word}"),
    "a space and a count": rows("{word} 900{n}"),
    "a space and a frequency, under a header": "mot fréquence\n" + rows("{word}  {n},5"),
    "a count and a space": rows("   1{n} {word}"),
    "numbered lines": rows("{n}. {word}"),
    "one line indented": CLEAN.replace("été", "\tété"),
    "sorted letters first": "".join(f"{''.join(sorted(it))};{it}\n" for it in sorted(TILES)),
    "sorted letters under a header": "tirage;solution\n"
    + "".join(f"{''.join(sorted(it))};{it}\n" for it in sorted(TILES)),
    "sorted letters second": "".join(f"{it};{''.join(sorted(it))}\n" for it in sorted(TILES)),
    "rows without their word": rows("{word};nom") + ";verbe\n",
    "a total": rows("{word};{n}") + "Total;28\n",
    "a repeated header": 2 * ("terme;points\n" + rows("{word};{n}")),
    "a header and an empty column": "mot,\n" + rows("{word},"),
    "marks inside": CLEAN.replace("été", "\ufeffé\xadté") + "\x1a",
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_any_layout_gives_the_same_words(layout):
    assert words_in(LAYOUTS[layout]) == TILES


def test_two_lists_joined_in_different_encodings_are_refused():
    assert refusal_of("été\n".encode() + b"c\x9cur\n") is Cause.UNSURE_ENCODING


@pytest.mark.parametrize("between", [";", " ", ", "])
def test_sorted_letters_give_all_their_words_and_never_themselves(between):
    text = f"AELMP;LAMPE{between}PALME\nACHT;CHAT\nBIJOU;BIJOU\nEIMOR;MOIRE\nAEZZ;\n"

    assert words_in(text) == {"LAMPE", "PALME", "CHAT", "BIJOU", "MOIRE"}


def test_words_whose_letters_happen_to_be_in_order_are_words():
    assert words_in("bijou;bijou\ndehors;dehors\neffort;effort\n") == {"BIJOU", "DEHORS", "EFFORT"}


def test_capitals_in_a_lower_case_list_mark_names_and_acronyms():
    names = ["Aaron", "Mot", "SNCF", "Zurich"]

    words, report = read_words("\n".join([*names, *WRITTEN]).encode())

    assert words == TILES
    assert report.examples[Skip.PROPER_NAME] == [(1, "Aaron"), (3, "SNCF"), (4, "Zurich")]


def test_a_list_in_capitals_joined_to_one_in_lower_case_is_kept():
    assert words_in(CLEAN + "KA\nWU\nXI\n") == TILES | {"KA", "WU", "XI"}


def test_a_first_word_in_its_alphabetical_place_is_no_header():
    assert words_in("mot\nmots\nmou\n") == {"MOT", "MOTS", "MOU"}


def test_the_report_says_what_was_skipped_and_where():
    odd = ["y", "anticonstitutionnel", "pomme de terre", "week-end", "mp3", "ÉTÉ"]

    words, report = read_words("\r\n".join(["Mots", "", *WRITTEN, *odd]).encode("cp1252"))

    assert (words, report.encoding) == (TILES, "Windows-1252")
    assert report.examples == {
        Skip.HEADING: [(1, "Mots")],
        Skip.TOO_SHORT: [(11, "y")],
        Skip.TOO_LONG: [(12, "anticonstitutionnel")],
        Skip.COMPOUND: [(13, "pomme de terre"), (14, "week-end")],
        Skip.NOT_LETTERS: [(15, "mp3")],
        Skip.DUPLICATE: [(16, "ÉTÉ")],
    }


def test_the_report_counts_everything_but_quotes_little():
    _, report = read_words(CLEAN.encode() * 5)

    assert (report.skipped[Skip.DUPLICATE], len(report.examples[Skip.DUPLICATE])) == (32, 8)


NO_LISTS = {
    "nothing": (b"", Cause.EMPTY),
    "blanks": ("\n \n", Cause.EMPTY),
    "gzip": (gzip.compress(CLEAN.encode()), Cause.ARCHIVE),
    "a workbook": (b"PK\x03\x04" + CLEAN.encode(), Cause.ARCHIVE),
    "noise": (random.Random(1).randbytes(300_000), Cause.BINARY),
    "zeros": (bytes(1000), Cause.BINARY),
    "prose": ("Il pleut, bergère, rentre tes moutons.\nAllons à ma chaumière\n", Cause.NOT_WORDS),
    "a page": ("<html>\n<body>\n<p>\nbonjour\n</p>\n</body>\n</html>\n", Cause.NOT_WORDS),
    "figures": ("date;solde\n" + "2027-03-10;12\n" * 5, Cause.NOT_WORDS),
    "a log": ("".join(f"{n};INFO;tout va bien\n" for n in range(99)), Cause.NOT_WORDS),
    "another alphabet": ("дом\nкот\nсад\n", Cause.NOT_WORDS),
    "sorted letters alone": ("AELMP\nAEIRT\nEIMOR\nAEINRT\nACEHNT\n", Cause.SORTED_LETTERS),
    "an empty column of words": ("mot;remarque\n;rare\n;vieilli\n", Cause.EMPTY_COLUMN),
    "parts of speech alone": (";nom\n;verbe\n;adjectif\n", Cause.EMPTY_COLUMN),
    "one line": (", ".join(WRITTEN), Cause.ONE_LINE),
    "two words on one line": ("tirage,solution\n", Cause.ONE_LINE),
    "a table's header alone": ("mot,points,nature\n", Cause.EMPTY_COLUMN),
    "letters": ("a\nb\nc\n", Cause.NO_PLAYABLE_WORD),
    "a header alone": ("mot\n", Cause.NO_PLAYABLE_WORD),
}


@pytest.mark.parametrize("kind", NO_LISTS)
def test_a_file_that_is_no_list_is_refused_with_its_cause(kind):
    content, cause = NO_LISTS[kind]

    assert refusal_of(content) is cause


def test_the_limits_are_kept(monkeypatch):
    assert refusal_of(bytes(50_000_001)) is Cause.TOO_LARGE
    assert refusal_of(b"wu\n" * 3_000_001) is Cause.TOO_MANY_LINES

    monkeypatch.setattr(reader, "MOST_WORDS", len(TILES))
    assert words_in(CLEAN) == TILES
    assert refusal_of(CLEAN + "encore") is Cause.TOO_MANY_WORDS


def test_random_words_are_refused_where_as_many_real_ones_fit(french, monkeypatch):
    monkeypatch.setattr(packing, "MOST_NODES", 4000)
    chance = random.Random(1)
    real = list(islice(french, 4000))
    made_up = ["".join(chance.choices(ascii_uppercase, k=len(word))) for word in real]

    assert packing.pack_file("\n".join(real).encode(), None, "")[0].word_count == 4000
    with pytest.raises(NotAWordList) as refusal:
        packing.pack_file("\n".join(made_up).encode(), None, "")
    assert refusal.value.cause is Cause.TOO_VARIED


def test_a_refusal_crosses_from_a_child_process():
    refusal = pickle.loads(pickle.dumps(NotAWordList(Cause.WRONG_ENCODING, 3)))

    assert (refusal.cause, refusal.line) == (Cause.WRONG_ENCODING, 3)


AFF = """SET {encoding}
{options}
SFX {s} Y 2
SFX {s} 0 s [^l]
SFX {s} al aux al
SFX {v} Y 2
SFX {v} er ons er
SFX {v} er é/{plural} er
PFX {r} Y 2
PFX {r} 0 re .
PFX {r} 0 l' .
"""
DIC = "4\ncœur/{plural}\ncheval/{plural}\tpo:nom\nlaver/{verb} po:verbe\noù\n"
FORMS = set("COEUR COEURS CHEVAL CHEVAUX OU".split()) | {
    prefix + form for prefix in ("", "RE") for form in "LAVER LAVONS LAVE LAVES".split()
}
# The options, the three flags, then how a noun and a verb are flagged.
STYLES = {
    "letters": ("", "S", "V", "R", "S", "VR"),
    "accents": ("FLAG UTF-8", "é", "è", "à", "é", "èà"),
    "pairs": ("FLAG long", "S.", "a0", "Re", "S.", "a0Re"),
    "numbers": ("FLAG num", "1", "12", "300", "1", "12,300"),
    "aliases": ("AF 2\nAF S\nAF VR # 2", "S", "V", "R", "1", "2"),
}


def hunspell(style="letters", encoding="UTF-8"):
    codec = encoding.removeprefix("microsoft-")
    fields = dict(zip(("options", "s", "v", "r", "plural", "verb"), STYLES[style], strict=True))
    return [text.format(encoding=encoding, **fields).encode(codec) for text in (DIC, AFF)]


@pytest.mark.parametrize("encoding", ["UTF-8", "ISO8859-15", "microsoft-cp1252"])
@pytest.mark.parametrize("style", STYLES)
def test_a_hunspell_dictionary_is_expanded(style, encoding):
    assert words_in(*hunspell(style, encoding)) == FORMS


def test_a_dictionary_saved_in_another_encoding_than_it_declares_is_read():
    texts = [it.decode("iso8859-15") for it in hunspell(encoding="ISO8859-15")]

    assert words_in(*texts) == FORMS
    assert words_in(*(it.encode("mac-roman") for it in texts), encoding="mac-roman") == FORMS


def test_a_hunspell_dictionary_gives_no_name_symbol_mistake_or_bare_stem():
    affixes = "KEEPCASE K\nFORBIDDENWORD F\nNEEDAFFIX N\nSFX S Y 1\nSFX S 0 s ."
    entries = "5\nParis\nkm/K\nbijou/S\nbijous/F\nténèbre/NS"

    words, report = read_words(entries.encode(), affixes.encode())

    assert words == {"BIJOU", "TENEBRES"}
    assert report.skipped == {Skip.PROPER_NAME: 1, Skip.MARKED: 2}


@pytest.mark.parametrize(
    ("affixes", "forms"),
    [
        ("PFX P N 1\nPFX P 0 re\nSFX S Y 1\nSFX S 0 s", "BUT BUTS REBUT"),
        ("CIRCUMFIX X\nPFX P Y 1\nPFX P 0 re/X\nSFX S Y 1\nSFX S 0 s/X", "BUT REBUTS"),
        ("PFX Q Y 1\nPFX Q 0 de\nSFX S Y 1\nSFX S 0 s/Q", "BUT BUTS DEBUTS"),
        ("SFX S Y 1\nSFX S 0 e/S", "BUT BUTE BUTEE"),
        ("SFX S Y 2\nSFX S 0 s [a-z]\nSFX S 0 e [(t]", "BUT BUTE"),
    ],
    ids=["no cross product", "circumfix", "prefix by suffix", "a loop", "no ranges"],
)
def test_affixes_combine_as_in_hunspell(affixes, forms):
    assert words_in("1\nbut/PS", affixes) == set(forms.split())


def test_a_dic_and_its_aff_go_together():
    entries, affixes = hunspell()

    assert refusal_of(entries, file_name="mots.txt") is Cause.MISSING_AFF
    assert refusal_of("8\n" + CLEAN, file_name="fr.DIC") is Cause.MISSING_AFF
    assert refusal_of(affixes) is refusal_of(affixes, entries) is Cause.AFF_ALONE
    for other in (CLEAN, hunspell("numbers")[1], hunspell("aliases")[1], "SET klingon"):
        assert refusal_of(entries, other) is Cause.BROKEN_AFF


def test_a_word_processors_dic_is_a_plain_list():
    assert words_in(CLEAN.encode("utf-16"), file_name="PERSO.DIC") == TILES


PIECES = [*'\n\n\n\t;,/"[]^ 0é\0', "mot", "SFX S Y 1\n", "SFX S ", "AF ", "FLAG num\n", "SET "]
SCRAPS = st.lists(st.sampled_from(PIECES)).map(lambda pieces: "".join(pieces).encode())


@given(SCRAPS | st.binary(), st.none() | SCRAPS)
def test_any_file_gives_tiles_or_a_refusal(content, affixes):
    try:
        words = words_in(content, affixes)
    except NotAWordList:
        return
    assert all(word.isascii() and word.isupper() and 2 <= len(word) <= 15 for word in words)


@pytest.mark.parametrize(
    ("content", "affixes"),
    [(b"\xe9t\xe9", "SET punycode"), ("mot/0000000019", "TRY e\nAF 1\nAF A")],
)
def test_an_aff_with_an_absurd_encoding_or_alias_is_broken(content, affixes):
    assert refusal_of(content, affixes) == Cause.BROKEN_AFF
