import io
import shutil
import zipfile

import pytest
from django.core.management import CommandError, call_command
from django.urls import reverse

from config import tasks
from config.backups.writing import write_backup
from games.chevalet.engine import Lexicon, french
from games.chevalet.engine.base_forms import Form, paginate
from games.chevalet.engine.definitions import building, store
from games.chevalet.lexicons import definitions, proposals, versions
from games.chevalet.lexicons.models import BaseFormPage, Proposal, WordList
from tests.glosses import sample_articles
from tests.playing import send, table

FORMS = [Form("côtés", "côté"), Form("cotes", "coter"), Form("boche", "boche"), Form("wu", "wu")]
OLD_WORDS = ["BOCHE", "COTES", "WU", "ZORBALE"]


@pytest.fixture(autouse=True)
def site(db, settings, tmp_path):
    settings.CACHE_DIR = tmp_path
    BaseFormPage.objects.replace(paginate(FORMS))
    return WordList.objects.store(Lexicon(OLD_WORDS), name="Grammalecte", is_default=True)


@pytest.fixture
def build(monkeypatch):
    """Build the file from the sample's articles, which are made once for all the tests."""
    articles = sample_articles()
    monkeypatch.setattr(building, "make_articles", lambda glosses: articles)
    return lambda: definitions.build([])


@pytest.fixture
def entry(client, site):
    def entry(word):
        url = reverse("lexicons:word", args=[site.pk, word])
        return client.get(url, headers={"HX-Request": "true"}).text

    return entry


@pytest.fixture
def propose(zoe, site, build):
    def propose(word):
        proposals.propose(zoe, site, [word])
        return Proposal.objects.get(word=word)

    build()
    return propose


@pytest.fixture
def decide(staff):
    """Press a button of the desk."""

    def decide(button, proposal, written=""):
        fields = {button: "", f"inflections-{proposal.pk}": written}
        return staff.post(reverse("desk:decide", args=[proposal.pk]), fields, follow=True).text

    return decide


def new_words():
    return " ".join(it for it in WordList.objects.default().lexicon if it not in OLD_WORDS)


def files():
    return sorted(it.name for it in definitions.path().parent.glob("*.sqlite3"))


# Reading


def test_an_entry_gains_its_definitions_and_their_credit_once_they_are_built(entry, build):
    before = entry("COTES")
    build()
    after = entry("COTES")

    assert ("/wiki/coter#" in before, "CC BY-SA" in before) == (True, False)
    assert "<li>Partie droite ou gauche d’un corps, R&amp;D comprise.</li>" in after
    assert "<li>Donner une note.</li>" in after
    assert 'by-sa/4.0/" target="_blank" rel="noreferrer">CC BY-SA 4.0</a>' in after


def test_a_word_without_a_definition_keeps_its_link_and_a_slur_says_why(entry, build):
    build()

    assert ("/wiki/wu#" in entry("WU"), "CC BY-SA" in entry("WU")) == (True, False)
    assert ("peut choquer" in entry("BOCHE"), "Allemand" in entry("BOCHE")) == (True, False)


def test_the_api_gives_definitions_with_their_credit(client, site, build):
    build()

    answer = client.get(f"/api/v1/word-lists/{site.pk}/words/cotes/").json()

    assert {it["base"]: it["definitions"] for it in answer["readings"]}["coter"] == [
        "Donner une note."
    ]
    assert (answer["credit"]["name"], answer["credit"]["licence"]) == (
        "Wiktionnaire",
        "CC BY-SA 4.0",
    )


def test_a_profiles_best_word_opens_in_its_own_games_list(client, zoe, noel, site):
    game = table(zoe, noel, racks=("WUAAAAA", "EEEEEEE"))
    send(noel, send(zoe, game, "lay H8=W H9=U"), "resign")
    versions.make_default(WordList.objects.store(Lexicon(["KA"]), name="Club"))
    client.force_login(zoe)

    page = client.get(reverse("profiles:profile", args=[zoe.username])).text

    assert f'<a class="entry" href="/words/{site.pk}/word/WU/">' in page
    assert page.count('id="entry-dialog"') == 1


# Building


def test_a_build_clears_what_an_older_release_or_a_killed_build_left(build):
    definitions.path().parent.mkdir()
    for name in ("draft.sqlite3", "0123.sqlite3"):
        definitions.path().with_name(name).write_text("half")

    assert (build(), build()) == (True, False)
    assert files() == [definitions.path().name]


@pytest.mark.parametrize("bytes_left", [0, 50, 4096])
def test_a_damaged_file_breaks_no_page_and_is_built_again(entry, build, bytes_left):
    build()
    with definitions.path().open("r+b") as file:
        file.truncate(bytes_left)

    assert "<b>valable</b>" in entry("COTES")
    assert build()
    assert "Donner une note." in entry("COTES")


def test_a_build_that_fails_half_way_leaves_nothing(build, monkeypatch):
    def write_half(path, articles):
        path.write_text("half")
        raise OSError("No space left on device")

    monkeypatch.setattr(store, "write", write_half)

    with pytest.raises(OSError, match="No space"):
        build()
    assert (files(), definitions.are_built()) == ([], False)


def test_the_last_of_a_disk_is_left_to_the_games(tmp_path, monkeypatch):
    monkeypatch.setattr("os.nice", lambda increment: 0)
    monkeypatch.setattr(definitions, "LEAST_FREE_BYTES", 2 * shutil.disk_usage(tmp_path).total)

    with pytest.raises(CommandError, match=r"less than \d+ MB is free"):
        call_command("build_definitions")


def test_the_worker_says_why_a_build_failed_and_waits_before_the_next(
    tmp_path, monkeypatch, caplog
):
    (tmp_path / "cache").mkdir()
    (tmp_path / "cache" / "definitions").write_text("in the folder's way")
    monkeypatch.setenv("VEILLEE_DATA_DIR", str(tmp_path))
    monkeypatch.setenv("DJANGO_SETTINGS_MODULE", "config.settings")
    monkeypatch.setattr(tasks, "_next_build", 0.0)

    tasks.build_definitions()
    tasks.build_definitions()

    assert ["Cannot write to" in it for it in caplog.messages] == [True]


@pytest.mark.django_db(transaction=True)
def test_a_backup_holds_no_definition(build, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    build()

    write_backup(content := io.BytesIO())

    with zipfile.ZipFile(content) as backup:
        stored = b"".join(map(backup.read, backup.namelist()))
    assert (b"Grammalecte" in stored, b"Donner une note" in stored) == (True, False)


# Proposals


@pytest.mark.parametrize("page", ["desk:home", "admin:lexicons_proposal_changelist"])
def test_staff_see_a_definition_and_the_forms_that_the_list_lacks(propose, decide, staff, page):
    decide("reject", propose("ZORBALES"))
    propose("ZORBAUX")

    text = staff.get(reverse(page)).text

    assert ("Relatif aux zorbes." in text, "CC BY-SA 4.0" in text) == (True, True)
    assert ">zorbal</textarea>" in text


def test_a_proposals_own_page_has_its_definition(propose, staff):
    url = reverse("admin:lexicons_proposal_change", args=[propose("KERNS").pk])

    assert "Fantassin irlandais." in staff.get(url).text


def test_words_and_their_corrected_inflections_make_one_version(propose, staff, entry):
    kern, zorbal = propose("KERN"), propose("ZORBAL")
    fields = {
        **{"action": "accept", "_selected_action": [kern.pk, zorbal.pk]},
        f"inflections-{kern.pk}": "kerns,\r\n Kérné ; kerns",
        f"inflections-{propose('FERIA').pk}": "ferias",
    }

    staff.post(reverse("admin:lexicons_proposal_changelist"), fields)

    assert (new_words(), WordList.objects.count()) == ("KERN KERNE KERNS ZORBAL", 2)
    assert "Fantassin irlandais." in entry("KERNS")


@pytest.mark.parametrize(
    ("written", "cause"),
    [("kerns <b>", "«\xa0&lt;b&gt;\xa0» n’est pas un mot"), ("ka " * 9999, "150 formes au plus")],
    ids=["markup", "flood"],
)
def test_a_wrong_inflection_is_named_and_nothing_is_accepted(propose, decide, written, cause):
    assert cause in decide("accept", propose("KERN"), written)
    assert (new_words(), Proposal.objects.pending().count()) == ("", 1)


def test_taking_a_word_back_removes_the_forms_that_came_with_it_and_no_others(propose, decide):
    decide("accept", propose("ZORBALES"))
    decide("accept", zorbal := propose("ZORBAL"), "zorbale zorbales zorbaux")
    assert new_words() == "ZORBAL ZORBALES ZORBAUX"

    decide("reject", zorbal)

    assert (new_words(), "ZORBALE" in WordList.objects.default().lexicon) == ("ZORBALES", True)


def test_a_proposal_of_an_inflection_follows_its_word(propose, decide, zoe):
    kern, kerns = propose("KERN"), propose("KERNS")

    decide("accept", kern, "kerns")
    assert [it.verdict for it in zoe.untold_proposals.all()] == ["accepted"] * 2
    decide("reject", kern)
    kerns.refresh_from_db()

    assert (kerns.verdict, new_words()) == ("rejected", "")


def test_a_rebuild_keeps_the_inflections_but_for_one_taken_back(propose, decide, monkeypatch):
    kern, kernes = propose("KERN"), propose("KERNES")
    decide("accept", kern, "kerns kernes")
    decide("reject", kernes)
    assert new_words() == "KERN KERNS"
    monkeypatch.setattr(french, "french_forms", lambda report: [Form("papi", "papi")])

    call_command("build_lexicon", stdout=io.StringIO())

    assert new_words() == "KERN KERNS PAPI"
