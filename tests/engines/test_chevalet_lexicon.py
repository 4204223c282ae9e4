import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.chevalet.engine import Lexicon
from games.chevalet.engine.lexicon import unpack


def test_words_are_folded_to_tiles():
    lexicon = Lexicon(["Œuf", "e\u0301te\u0301", "ÉTÉ", "cæcum", "à", "l'eau", "a" * 16, ""])

    assert (list(lexicon), len(lexicon)) == (["CAECUM", "ETE", "OEUF"], 3)
    assert "été" in lexicon
    assert not any(word in lexicon for word in ("ET", "ETES", "", "ETE$"))


@pytest.mark.parametrize("words", [[], ["ET", "ETE", "ETES", "TES"]])
def test_a_lexicon_survives_packing(words):
    assert list(unpack(Lexicon(words).packed)) == words
    assert list(pickle.loads(pickle.dumps(Lexicon(words)))) == words


def test_other_bytes_are_not_taken_for_a_lexicon():
    with pytest.raises(ValueError, match="not a packed lexicon"):
        unpack(b"ET\nETE\n")


def test_the_french_lexicon_holds_inflected_forms(french):
    words = "CHEVAUX VEILLEES IRIONS SOMMES OEUFS BELLES GRAMMES KILOGRAMMES MILLILITRE"

    assert [word for word in words.split() if word not in french] == []
    assert len(french) > 390_000


def test_the_french_lexicon_has_no_symbols_names_or_elisions(french):
    assert [
        word for word in ["KM", "SNCF", "VERDUN", "LEAU", "DOEUF", "CHEVALS"] if word in french
    ] == []


@given(st.sets(st.text("ABC", min_size=2, max_size=4)), st.sets(st.text("ABC", max_size=4)))
def test_taking_words_out_leaves_the_others_and_the_original(words, unwanted):
    lexicon = Lexicon(words)

    rest = lexicon.without(unwanted)

    assert (list(rest), list(lexicon)) == (sorted(words - unwanted), sorted(words))
