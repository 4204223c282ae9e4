import tomllib
from importlib.resources import files

import pytest

from games.chevalet.engine import corrections
from games.chevalet.engine.base_forms import Form, look_up, paginate
from games.chevalet.engine.french import read_dictionary
from games.chevalet.engine.hunspell import Entry
from games.chevalet.engine.spelling import fold, is_playable

OURS = corrections.Corrections.read()


@pytest.fixture(scope="module")
def dictionary():
    return read_dictionary()


REAL = {
    "short words": "KA KAS BI AA OK BRR ECO KOI",
    "everyday words": "PAPI PAPIS EMAILS COLA TSIGANES REOUVERT REOUVRIRONS PARAFAIENT",
    "from the Wiktionnaire": "DAW DAWS PUCK FERIAS KERN WHIPS QANUN KWANZAS ZYDECO QIS",
    "francophone words": "MAATJES KOTEUSE YASSIONS FRAZIL JOBINES MAFE BORDJS",
    "added verbs and adjectives": "MOXERONS SEXAIENT ECHE AUTOGERERA TYRIENNE AZONAUX SEVEUSE",
    "welded by rule": "AUTOECOLES CONTRATTAQUONS ENTRETUENT MICROONDES CONTREXEMPLE",
    "welded by name": "WEEKEND WEEKENDS PORTEMONNAIE PIQUENIQUAIT HOTDOGS TICTAC",
    "-eler and -eter": "AMONCELE AMONCELLE RUISSELERA RUISSELLERA EPOUSSETERONS HARCELLE",
    "plurals of loans": "CREDOS REQUIEMS MATCHS MATCHES",
    "other reformed words": "OGNON NENUFAR COROLE ASSOIR LEADEUR QUINCAILLER LEVREAUX",
    "units in use": "METRES KILOMETRES HECTOLITRE MEGAHERTZ NANOSECONDES",
    "twins of removed entries": "CAUSA MILITAIRE TAN LOG",
}
JUNK = {
    "abbreviations": "CF ETC AV PT PTS JANV IBID",
    "symbols and initials": "HTTP HTTPS FTP LN COSH OE",
    "pieces of phrases": "AB QUO IPSO FACTO VITRO ANGLO",
    "absurd units": "YOCTOCALORIE ZETTALITRES DECITESLA",
    "what the reform left alone": "APPELERA JETERA REJETERONS EXTRAUTERIN CONTREATTAQUE",
}


@pytest.mark.parametrize("kind", REAL)
def test_real_words_are_in(french, kind):
    assert [word for word in REAL[kind].split() if word not in french] == []


@pytest.mark.parametrize("kind", JUNK)
def test_junk_is_out(french, kind):
    assert [word for word in JUNK[kind].split() if word in french] == []


def test_every_short_word_has_been_reviewed(french, dictionary):
    affixes, entries = dictionary
    flags_of = dict(entries)
    review = tomllib.loads((files(corrections) / "short_words.toml").read_text(encoding="utf-8"))
    reviewed = {word for group in review["keep"] for word in group["words"].split()}
    for group in review["add"]:
        flags = flags_of.get(group.get("like"), ())
        for word in group.get("words", "").split():
            reviewed.update(map(fold, affixes.forms(Entry(word, flags))))
        reviewed.update(fold(" ".join(group.get("forms", {}).values())).split())

    assert {word for word in french if len(word) < 4} == {it for it in reviewed if len(it) < 4}


def test_every_correction_takes_effect(french, dictionary):
    stems = [entry.stem for entry in dictionary[1]]
    added = [word for word, _ in [*OURS.inflected, *OURS.single_forms]]

    assert OURS.removed - set(stems) == set()
    assert [word for word in added if not is_playable(fold(word)) or word not in french] == []
    # A model with two entries, like the noun and the verb « manger », would lend either's forms.
    assert [model for model in {it for _, it in OURS.inflected} if stems.count(model) != 1] == []


def test_base_forms_are_found_by_their_tiles():
    forms = [Form("côtés", "côté"), Form("cotes", "coter"), Form("cote", "cote"), Form("à", "à")]

    pages = paginate(forms)

    assert list(pages) == ["COT"]
    assert set(look_up("COTES", pages["COT"])) == set(forms[:2])
    assert look_up("COT", pages["COT"]) == []
