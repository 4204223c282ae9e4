"""Whatever our parsers are fed, they return something sound or refuse in their own terms."""

import encodings
import pkgutil
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.chevalet import engine as chevalet
from games.chevalet.engine import commands
from games.chevalet.engine.importing import NotAWordList, read_words
from games.chevalet.engine.spelling import is_playable
from games.freecell import engine as freecell
from games.freecell.engine import record
from tests.fuzzing import CHEVALET_COMMANDS, FREECELL_COMMANDS, damaged, made_of

ENCODINGS = st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"])

CELLS = st.sampled_from(
    ["", "mot", "MOT", "Mots", "cœur", "été", "zèbre", "Liste", "Total", "12", "porte-clé", "ß"]
)
LINE_ENDS = ("\n", "\r\n", "\r", "\n\n", "\u2028", "\x85")
TABLES = st.lists(
    st.tuples(
        st.lists(CELLS | CELLS.map('"{}"'.format), max_size=4),
        st.sampled_from([",", ";", "\t", "|", " ", '"', "/", "#"]),
        st.sampled_from(LINE_ENDS),
    ).map(lambda row: row[1].join(row[0]) + row[2])
).map("".join)

CODECS = [module.name for module in pkgutil.iter_modules(encodings.__path__)]
FLAGS = st.sampled_from(["A", "B", "AB", "1", "2", "1,2", "0", "²", "٣", "0000000019", "1" * 5000])
PIECES = st.sampled_from(["0", "s", "er", "é", "l'", "Y", "N", "1"])
RULES = st.builds(
    "{} {} {} {}{} {}".format,
    st.sampled_from(["SFX", "PFX"]),
    FLAGS,
    PIECES,
    PIECES,
    st.just("") | FLAGS.map("/{}".format),
    made_of(*".[]^-\\$(*", "er", "[^s]", "[z-a]", "[^]"),
)
OPTIONS = st.one_of(
    st.sampled_from(["FLAG long", "FLAG num", "SFX A Y 1", "PFX B Y 1", "SFX A", "AF 2"]),
    st.builds("{} {}".format, st.sampled_from(["AF", "NEEDAFFIX", "CIRCUMFIX", "KEEPCASE"]), FLAGS),
    st.sampled_from(sorted(CODECS)).map("SET {}".format),
)
AFFIXES = st.lists(RULES | OPTIONS, max_size=10).map(lambda lines: "\n".join(["TRY e", *lines]))
ENTRIES = st.builds("{}/{}".format, st.sampled_from(["aimer", "été", "Paris", "a\\/b", ""]), FLAGS)
DICTIONARIES = st.lists(ENTRIES | CELLS, max_size=6).map("\n".join)


def files(texts):
    encoded = st.builds(lambda text, name: text.encode(name, "replace"), texts, ENCODINGS)
    return damaged(encoded, st.binary(max_size=4))


@pytest.fixture(params=[100, pytest.param(10_000, marks=pytest.mark.full)])
def fuzz(request):
    """Return a decorator that runs its function at once, on these inputs."""
    examples = settings(max_examples=request.param)
    return lambda *inputs: lambda check: examples(given(*inputs)(check))()


def test_freecell_commands(fuzz):
    @fuzz(st.lists(FREECELL_COMMANDS, max_size=8))
    def check(texts):
        game = record.Record.after(freecell.deal(617))
        for text in texts:
            with suppress(freecell.IllegalMove):
                command = record.parse_command(text)
                assert record.parse_command(str(command)) == command
                game = game.apply(command, elapsed=0)
        position = game.progress.position
        in_play = [*filter(None, position.cells), *(it for at in position.columns for it in at)]
        assert len(set(in_play)) + position.cards_home == 52


def test_chevalet_commands(fuzz, french):
    # It deals ?DENRTZ.
    opening = chevalet.Match.start("veillée 55")

    @fuzz(CHEVALET_COMMANDS)
    def check(text):
        with suppress(chevalet.IllegalPlay):
            command = commands.parse_command(text)
            assert str(commands.parse_command(str(command))) == str(command)
            match = opening.apply(0, command, french)
            laid = "".join(match.board.rows).replace(".", "")
            assert len(laid + "".join(match.racks) + match.bag.tiles) == 102


def check_file(*contents, file_name=""):
    with suppress(NotAWordList):
        words, report = read_words(*contents, file_name=file_name)
        assert words
        assert all(map(is_playable, words))
        assert all(text.isprintable() for found in report.examples.values() for _, text in found)


def test_word_lists(fuzz):
    @fuzz(files(TABLES | st.text()) | st.binary(), st.sampled_from(["", "a.csv", "a.dic"]))
    def check(content, file_name):
        check_file(content, file_name=file_name)


def test_hunspell_dictionaries(fuzz):
    @fuzz(files(DICTIONARIES), files(AFFIXES))
    def check(content, affixes):
        check_file(content, affixes)
