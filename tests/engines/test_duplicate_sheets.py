import pickle
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.chevalet.engine import Lexicon
from games.chevalet.engine.duplicate import BadSheet, draw_game, read_sheet, write_sheet

LEXICON = Lexicon(["MAISON", "MAISONS", "ETALERS", "TASSE", "RAMES", "LOT", "ZONE"])
TURNS = [
    (1, "MAISONL", "MAISON", "H4", 18),
    (2, "L+TA?SEK", "TASsE", "7F", 5),
    (3, "-RAEESUU", "RAMES", "4F", 6),
]
CLEAN = "\n".join(" ".join(map(str, turn)) for turn in TURNS)
LAYOUTS = [
    "{r} {w} {s}",
    "{n};{r};{w};{s};{p}",
    '"{n}","{r}","{s}","{w}","{p},00"\r',
    "{n}\t{w}\t{s}\t{p}\t{r}",
    "{s} {w} {r}",
    "| {n} | {r} | {w} | {s} | {p} |",
    "Coup {n} : {r}, {w} en {s}, {p} points",
    "N°{n}. {r} - {w} - {s} ({p} pts)\n",
    '{n};="{r}";{w};{s};{p}',
]
TITLES = ["", "Tournoi club B2\nPartie du 12 mars 2027, salle 4 A\n\nN°;Tirage;Mot;Place;Score\n"]


def read(text):
    return read_sheet(text, LEXICON)


@pytest.mark.parametrize("title", TITLES, ids=["bare", "titled"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_any_order_and_separator_under_any_title_gives_the_same_game(title, layout):
    lines = (layout.format(n=n, r=r, w=w, s=s, p=p) for n, r, w, s, p in TURNS)

    assert read(title + "\n".join(lines) + "\n;;;\nTotal;29\n") == read(CLEAN)


@pytest.mark.parametrize(
    "retyped",
    [
        CLEAN.lower().replace("tasse", "tas(s)e"),
        CLEAN.replace("TASsE", "TAS(S)E").replace("?", "*"),
        CLEAN.replace("L+TA", "L + TA").replace("H4", "H 4").replace("7F", "7 F"),
        CLEAN.replace("+", "").replace("-", ""),
        CLEAN.replace("MAISON H4", "Maïson H-4"),
        "\ufeff" + CLEAN.replace("7F 5", "7F 5 23"),
    ],
)
def test_so_do_other_ways_to_write_racks_words_and_squares(retyped):
    assert read(retyped) == read(CLEAN)


def test_a_joker_that_is_not_marked_is_placed_by_the_score_or_else_for_the_most_points():
    plays = [read(f"KAYA?EE KAYAK H4 {score}").turns[0].top for score in ("", 44)]

    assert [(play.word, play.score) for play in plays] == [("KAYAk", 64), ("kAYAK", 44)]


def test_a_word_that_we_lack_is_laid_and_a_better_play_is_noted():
    turn = read("MAISONS MOIS H5").turns[0]

    assert (turn.top.score, turn.unknown_words) == (10, ("MOIS",))
    assert turn.better.word == "MAISONS"


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (" H4", "", "Line 1: it has no square"),
        ("H4", "G4", "Line 1: The first word must cover the centre"),
        ("MAISON ", "MAISOB ", "Line 1: The rack lacks B"),
        ("TASsE ", "", "Line 2: it must have one rack and one word"),
        ("L+TA", "N+TA", "Line 2: the rack keeps N, but the last word left L"),
        ("SEK", "SE", "Line 2: the rack has 6 tiles instead of 7"),
        ("SUU", "SKK", "Line 3: no K is left"),
        ("7F 5", "7F 50", "Line 2: TASsE scores 5, not 50"),
        ("3 -", "4 -", "Line 3: it is turn 3, not 4"),
        ("4F", "5F", "Line 3: A square already holds another tile"),
        (CLEAN, "Bonjour à tous", "No line has a rack"),
        (CLEAN, "x" * 100_001, "The sheet has over 100000 characters"),
    ],
    ids=range(12),
)
def test_a_wrong_line_is_named_with_its_cause(old, new, message):
    with pytest.raises(BadSheet, match=f"^{message}") as caught:
        read(CLEAN.replace(old, new, 1))

    # It comes back from a child process.
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)


@pytest.mark.parametrize("variant", ["normal", "joker"])
def test_a_game_comes_back_from_its_own_sheet(french, variant):
    game = draw_game("sheet", french, variant)

    assert read_sheet(write_sheet(game), french, variant) == game


@given(st.integers(0, len(CLEAN)), st.integers(0, 3), st.text("AHéßŒж?+-*() ;\n1²٣", max_size=4))
def test_a_damaged_sheet_is_read_or_refused_and_never_crashes(at, cut, inserted):
    with suppress(BadSheet):
        assert read(CLEAN[:at] + inserted + CLEAN[at + cut :]).turns


def test_a_spreadsheets_other_columns_are_left_out():
    rows = ["Tirage;Remarque;Mot;Case;Trouvé par", 'MAISONL;"facile; en H8";MAISON;H4;12']

    assert [str(turn.top) for turn in read("\n".join(rows)).turns] == ["H4 MAISON"]


@pytest.mark.parametrize(
    "text",
    [
        "Mardi\nMAISONL MAISON H4 facile",
        "Mardi\nMAISNL MAISON H4",
        "Tirage;Mot;Case\nperdu;MAISON;H4",
    ],
)
def test_a_damaged_first_turn_is_not_taken_for_a_title(text):
    with pytest.raises(BadSheet, match=r"^Line 2: "):
        read(text)


def test_a_word_that_is_also_a_label_is_played():
    assert str(read("AEMOTLU MOT en H8").turns[0].top) == "H8 MOT"
