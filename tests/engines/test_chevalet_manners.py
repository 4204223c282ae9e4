import hashlib
from collections import defaultdict

import pytest

from games.chevalet.engine import Lexicon, Match
from games.chevalet.engine.bots import QUICK_LEVELS, VERSION, Outlook, choose_command
from games.chevalet.engine.bots.vocabulary import COARSE_WORDS
from games.chevalet.engine.commands import Lay, parse_command
from games.chevalet.engine.french import french_forms
from games.chevalet.engine.manners import (
    doubtful_words,
    is_offensive,
    offensive_words,
    polite_part,
    sure_part,
)
from games.chevalet.engine.review import examine
from games.chevalet.engine.spelling import fold, is_playable
from tests.drawing import board_with, lay, match_with
from tests.first_bots import GAMES, their_lexicon


def formed(command, board):
    return board.words(board.read_play(dict(command.tiles))) if isinstance(command, Lay) else []


@pytest.mark.parametrize("level", QUICK_LEVELS)
def test_the_first_version_plays_as_it_did_and_the_newest_has_manners(level):
    game, lexicon = GAMES[level], their_lexicon()
    match, then, now = Match.start(game["seed"], two_ended=True), [], []

    for command in map(parse_command, game["commands"]):
        if match.to_move:
            outlook = Outlook.of(match)
            assert choose_command(outlook, lexicon, level, version=1) == command
            then += formed(command, match.board)
            now += formed(choose_command(outlook, lexicon, level), match.board)
        match = match.apply(match.to_move, command, lexicon)

    assert set(then) & offensive_words() == set(game["offensive"]) != set()
    assert offensive_words().isdisjoint(now)


def test_an_unknown_version_is_refused():
    with pytest.raises(ValueError, match="version"):
        choose_command(Outlook.of(Match.start("seed")), Lexicon(), version=VERSION + 1)


def test_another_list_needs_a_new_version():
    lists = (" ".join(sorted(words)).encode() for words in (offensive_words(), doubtful_words()))
    digests = [hashlib.sha256(text).hexdigest()[:12] for text in lists]

    assert (VERSION, digests) == (3, ["9fac9c15caba", "ca17f4f2a1c5"])


@pytest.mark.parametrize("level", QUICK_LEVELS)
@pytest.mark.parametrize("bag", ["AEILNRS", ""], ids=["midgame", "endgame"])
@pytest.mark.parametrize("rack", ["BICOT", "BI?OT", "YOUPINS", "SALOPES", "NIQUAIT", "PEDES"])
def test_no_level_plays_the_slur_or_obscenity_on_its_rack(french, level, bag, rack):
    match = match_with(racks=(rack, "AEIRSTU"), bag=bag)

    words = formed(choose_command(Outlook.of(match), french, level), match.board)

    assert offensive_words().isdisjoint(words)
    assert words or bag


@pytest.mark.parametrize("word", ["OK", "WESH", "WEYR", "QBIT", "ZUNEZ"])
def test_the_third_version_leaves_a_doubtful_word_that_the_second_plays(french, word):
    outlook = Outlook.of(match_with(racks=(word, "A"), bag=""))

    second, third = (
        choose_command(outlook, french, max(QUICK_LEVELS), version) for version in (2, 3)
    )

    assert formed(second, outlook.board) == [word]
    assert doubtful_words().isdisjoint(formed(third, outlook.board))


def test_a_doubtful_cross_word_is_left_by_the_bot_but_counts_among_the_best_words():
    lexicon, board = Lexicon(["WEE", "WEED", "DUO"]), board_with("H8 WEE")
    outlook = Outlook.of(match_with(board=board, racks=("DOU", "A"), bag=""))

    findings = examine(outlook, lexicon)

    assert [it.word for it in findings.best] == ["DUO", "WEED"]
    assert findings.expert.act == "pass"


def test_the_sure_part_lacks_doubtful_words_and_keeps_their_everyday_twins(french):
    twins = "AILE ISSUE JAVA LETTRES ORIGINE PIMENT SOURCE TEXTE VALISE KERN PUCK WU"

    sure = sure_part(french)

    assert set(sure) == set(french) - offensive_words() - doubtful_words()
    assert [word for word in twins.split() if word not in sure] == []


def test_a_cross_word_counts_too():
    lexicon, board = Lexicon(["CO", "CON", "NEZ", "COZ"]), board_with("H8 CO")
    outlook = Outlook.of(match_with(board=board, racks=("ENZ", "A"), bag=""))

    findings = examine(outlook, lexicon)

    assert is_offensive(board, dict(lay("10H NEZ", board).tiles))
    assert [(it.word, it.coordinates) for it in findings.best] == [("NEZ", "10F"), ("COZ", "H8")]
    assert not findings.offend_on(board)


def test_a_word_that_a_player_laid_may_be_built_on_but_not_inflected():
    lexicon, board = Lexicon(["CON", "CONS", "CONSEIL"]), board_with("H8 CON")
    outlook = Outlook.of(match_with(board=board, racks=("EILS", "A"), bag=""))

    assert [it.word for it in examine(outlook, lexicon).best] == ["CONSEIL"]


def test_the_polite_part_lacks_those_words_alone(french):
    assert set(polite_part(french)) == set(french) - offensive_words()


def test_the_list_holds_what_the_first_version_avoided_and_no_everyday_word():
    everyday = "BAISER CHATTE CONSEIL DEPUTE FOUS MELON PEDALE QUEUE RATON SALOPETTE TANTE"

    assert set(COARSE_WORDS.upper().split()) <= offensive_words()
    assert offensive_words().isdisjoint(everyday.split())


def test_no_inflection_in_the_built_in_list_is_forgotten():
    forms = defaultdict(set)
    for written, base in french_forms():
        if is_playable(word := fold(written)):
            forms[base].add(word)
    listed = offensive_words()

    # An entry is on the list if its own spelling is, or most of its forms.
    entries = [base for base in forms if fold(base) in listed]
    entries += [base for base, its in forms.items() if len(its & listed) > len(its) / 2]
    left = {word for base in entries for word in forms[base] - listed}

    assert len(set(entries)) > 200
    assert left == set(
        """
        BAISER BAISERS BOXONS BRANLANT CHIA CHIAS CONNEE CONNEES CURETONS FIONS FOUS GITONS
        PALUCHE PALUCHES PINASSE PINASSES TRONCHE TRONCHES
        """.split()
    )
