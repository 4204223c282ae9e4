import json
import re

import pytest
from django.test import Client
from django.utils import translation

from championship.attempts import start_attempt
from scripts.messages import stored


@pytest.mark.parametrize(
    ("asked", "title"),
    [
        ("", "Une table au coin du feu"),
        ("de", "Une table au coin du feu"),
        ("fr-CA,en;q=0.8", "Une table au coin du feu"),
        ("en-US,fr;q=0.5", "A table by the fire"),
    ],
)
def test_the_browser_chooses_at_first(client, asked, title):
    assert title in client.get("/", headers={"Accept-Language": asked}).text


def test_a_visitors_choice_outranks_their_browser(client):
    client.post("/language/", {"language": "fr"})

    assert '<html lang="fr">' in client.get("/", headers={"Accept-Language": "en"}).text


def test_a_players_choice_follows_them_to_another_device(client, zoe):
    client.force_login(zoe)
    client.post("/language/", {"language": "en-gb"})
    client.post("/language/", {"language": "klingon"})
    tablet = Client(headers={"Accept-Language": "fr"})
    tablet.force_login(zoe)

    assert "Take a seat, Zoé" in tablet.get("/").text
    assert "Sound on" in tablet.get("/translations.js").text


def test_zero_is_singular_in_french_alone():
    def zero():
        return translation.ngettext("%d minute", "%d minutes", 0) % 0

    with translation.override("fr"):
        assert zero() == "0 minute"
    with translation.override("en-gb"):
        assert zero() == "0 minutes"


def test_the_ledger_is_stored_in_no_language(zoe, rounds):
    with translation.override("en-gb"):
        start_attempt(zoe, rounds["freecell"])

    assert zoe.wallet.entries.latest("pk").note == "FreeCell, 10/03/2027"


@pytest.mark.parametrize("language", ["fr", "en-gb"])
def test_scripts_get_every_form_of_a_plural(client, language):
    script = client.get("/translations.js", headers={"Accept-Language": language}).text

    catalogue = json.loads(re.search(r"const newcatalog = (.+?\});\n", script, re.DOTALL)[1])

    assert set(catalogue["%s point"]) == {"%s point", "%s points"}
    assert all(all(forms) for forms in catalogue.values())


def test_no_library_translates_our_french_into_other_french():
    ours = [it.id for it in stored("django") if it.id and not (it.context or it.pluralizable)]

    with translation.override("fr"):
        assert [text for text in ours if translation.gettext(text) != text] == []
