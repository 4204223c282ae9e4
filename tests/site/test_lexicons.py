import io

import pytest
from django.contrib.auth.models import Permission
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.urls import reverse

from games import compute
from games.chevalet.engine import Lexicon, french
from games.chevalet.engine.base_forms import Form, paginate
from games.chevalet.engine.importing import Cause, Skip
from games.chevalet.engine.packing import pack
from games.chevalet.lexicons import proposals, versions, wording
from games.chevalet.lexicons.models import BaseFormPage, Proposal, Verdict, WordList
from tests.playing import new_player, refusal_of, send, table

HTMX = {"headers": {"HX-Request": "true"}}
FORMS = [Form("côtés", "côté"), Form("cotes", "coter"), Form("ka", "ka"), Form("été", "être")]


@pytest.fixture(autouse=True)
def site(db):
    """A list small enough to be rebuilt at once."""
    BaseFormPage.objects.replace(paginate(FORMS))
    lexicon = Lexicon(form.written for form in FORMS)
    return WordList.objects.store(lexicon, name="Grammalecte", is_default=True)


@pytest.fixture
def staff(client, clock):
    player = new_player("Odile")
    player.is_staff = player.is_superuser = True
    player.save()
    client.force_login(player)
    return player


@pytest.fixture
def propose(client, zoe, site):
    def propose(*words, player=zoe, word_list=site):
        client.force_login(player)
        url = reverse("lexicons:propose", args=[word_list.pk])
        response = client.post(url, {"word": words}, **HTMX)
        assert response.status_code == 200
        return response.text

    return propose


@pytest.fixture
def act(client, staff):
    """Run an action of the admin."""

    def act(action, *objects):
        client.force_login(staff)
        url = reverse(f"admin:lexicons_{objects[0]._meta.model_name}_changelist")
        fields = {"action": action, "_selected_action": [it.pk for it in objects]}
        return client.post(url, fields, follow=True).text

    return act


@pytest.fixture
def import_file(tmp_path):
    def import_file(content, *options, name="Club", file="mots.txt"):
        (tmp_path / file).write_text(content, encoding="utf-8")
        return command("import_lexicon", tmp_path / file, "--name", name, *options)

    return import_file


def command(*arguments):
    call_command(*arguments, stdout=(output := io.StringIO()))
    return output.getvalue()


def default_words():
    return " ".join(WordList.objects.default().lexicon)


def upload(client, content, **fields):
    fields = {"name": "Club", "words": SimpleUploadedFile("mots.txt", content), **fields}
    return client.post(reverse("admin:lexicons_wordlist_add"), fields)


# Looking words up


def test_a_visitor_checks_a_word_however_it_is_typed(client):
    page = client.get(reverse("lexicons:checker"), {"word": " Côtés "}, follow=True).text

    assert "<b>valable</b> dans le lexique «\xa0Grammalecte\xa0»" in page
    assert "https://fr.wiktionary.org/wiki/c%C3%B4t%C3%A9#" in page
    assert "https://fr.wiktionary.org/wiki/coter#" in page


@pytest.mark.parametrize("text", ["a", "week-end", "<b>", "a" * 16, "a/b"])
def test_the_checker_says_what_a_word_is(client, text):
    page = client.get(reverse("lexicons:checker"), {"word": text, "word_list": "x"}).text

    assert "de 2 à 15 lettres" in page
    assert 'value="<b>' not in page


def test_the_game_page_gets_a_fragment(client, site):
    fragment = client.get(reverse("lexicons:word", args=[site.pk, "ETe"]), **HTMX)

    assert "être" in fragment.text
    assert "<html" not in fragment.text
    assert "HX-Request" in fragment["Vary"]


def test_a_word_without_a_base_form_links_to_a_search(client):
    club = WordList.objects.store(Lexicon(["WUS"]), name="Club")

    assert "search=wus" in client.get(reverse("lexicons:word", args=[club.pk, "WUS"])).text


def test_a_missing_word_can_be_proposed_from_its_page(client, zoe, site):
    client.force_login(zoe)
    url = reverse("lexicons:propose", args=[site.pk])

    page = client.get(reverse("lexicons:word", args=[site.pk, "zou"])).text

    assert ("n’est pas" in page, url in page) == (True, True)
    assert "nous examinerons ZOU" in client.post(url, {"word": "ZOU"}, follow=True).text


def test_the_short_words_are_listed_by_length(client, site):
    response = client.get(reverse("lexicons:short_words", args=[site.pk]))

    rows = [section["rows"] for section in response.context["sections"]]
    assert rows == [[("K", ["KA"])], [("E", ["ETE"])]]


# Proposals


def test_a_word_is_proposed_once_however_many_ask(propose, noel):
    assert propose("zou", "KA", "zoù") == propose("ZOU") == "Merci, nous examinerons ZOU."
    propose("ZOU", player=noel)

    assert [(it.word, it.players.count()) for it in Proposal.objects.all()] == [("ZOU", 2)]


def test_a_visitor_cannot_propose(client, site):
    response = client.post(reverse("lexicons:propose", args=[site.pk]), {"word": "ZOU"})

    assert (response.status_code, Proposal.objects.count()) == (302, 0)


def test_a_useless_proposal_is_told_why(propose):
    official = WordList.objects.store(Lexicon(["KA"]), name="ODS", is_official=True)

    assert "de 2 à 15 lettres" in propose("<b>")
    assert "de 2 à 15 lettres" in propose()
    assert "KA figure déjà" in propose("KA")
    assert "liste officielle" in propose("ZOU", word_list=official)
    assert not Proposal.objects.exists()


def test_a_player_has_only_so_many_words_waiting(propose, act, monkeypatch):
    monkeypatch.setattr(proposals, "MOST_PENDING", 2)
    propose("AA", "BB")

    assert "2 mots en attente au plus" in propose("CC")
    assert "Merci" in propose("AA")
    act("reject", Proposal.objects.get(word="AA"))
    assert "Merci" in propose("CC")


def test_accepted_words_make_one_new_version_and_leave_the_old(propose, act, site, staff):
    propose("ZOU", "BI")

    assert "version 2 de «\xa0Grammalecte\xa0»" in act("accept", *Proposal.objects.all())

    assert default_words() == "BI COTES ETE KA ZOU"
    assert "ZOU" not in WordList.objects.get(pk=site.pk).lexicon
    assert [it.version for it in WordList.objects.offered()] == [2]
    assert {it.decided_by for it in Proposal.objects.all()} == {staff}
    assert "figure déjà dans le lexique des nouvelles parties" in propose("ZOU")


def test_the_page_of_an_older_version_follows_the_verdict(client, propose, act, site):
    def page_of(word_list):
        client.logout()
        return client.get(reverse("lexicons:word", args=[word_list.pk, "ZOU"])).text

    propose("ZOU")
    act("accept", Proposal.objects.get())
    page, second = page_of(site), WordList.objects.default()
    assert ("<b>valable</b>" in page, "le refusent encore" in page) == (True, True)
    assert "pour le proposer" not in page
    assert "encore" not in page_of(second)

    act("reject", Proposal.objects.get())
    page = page_of(second)
    assert ("<b>n’est pas</b>" in page, "l’acceptent encore" in page) == (True, True)


def test_a_game_that_began_before_says_why_it_still_refuses_the_word(propose, act, zoe, noel):
    game = table(zoe, noel, racks=("ZOU", "A"))
    propose("ZOU")
    act("accept", Proposal.objects.get())

    refusal = refusal_of(send, zoe, game, "lay H8=Z H9=O H10=U")

    assert refusal.message.endswith("accepté depuis, pour les nouvelles parties.")


def test_each_proposer_is_told_the_verdicts_until_they_have_read_them(
    client, propose, act, zoe, noel, lea
):
    def home_of(player):
        client.force_login(player)
        return client.get("/").text

    propose("ZOU", "BI", "XQ")
    propose("ZOU", player=noel)
    assert "Votre mot" not in home_of(zoe)

    act("accept", *Proposal.objects.exclude(word="XQ"))
    act("reject", Proposal.objects.get(word="XQ"))

    assert "J’ai lu" not in home_of(lea)
    assert "Vos mots <b>BI, ZOU</b> entrent" in home_of(zoe)
    assert "<b>XQ</b> n’a pas été retenu" in home_of(zoe)
    client.post(reverse("dismiss_notices"))
    assert "ZOU" not in home_of(zoe)
    assert "Votre mot <b>ZOU</b> entre" in home_of(noel)


def test_a_rejected_word_makes_no_version_and_is_not_asked_again(propose, act):
    propose("ZOU")

    act("reject", Proposal.objects.get())

    assert WordList.objects.count() == 1
    assert "n’a pas été retenu" in propose("ZOU")


def test_a_word_accepted_by_mistake_can_be_taken_back(propose, act):
    propose("ZOU")

    act("accept", Proposal.objects.get())
    act("reject", Proposal.objects.get())

    assert (WordList.objects.default().version, default_words()) == (3, "COTES ETE KA")


def test_staff_give_an_accepted_word_its_base_form(client, propose, act):
    propose("KEKES")
    proposal = Proposal.objects.get()
    act("accept", proposal)

    client.post(
        reverse("admin:lexicons_proposal_change", args=[proposal.pk]), {"base_form": "kéké"}
    )

    page = client.get(reverse("lexicons:checker"), {"word": "kekes"}, follow=True)
    assert "/wiki/k%C3%A9k%C3%A9#" in page.text


def test_a_version_that_slips_in_during_a_build_is_not_lost(site):
    def build(previous):
        if previous == site:
            versions.publish(site.name, lambda it: pack(it.lexicon, ["BI"]))
        return pack(previous.lexicon, ["ZOU"])

    versions.publish(site.name, build)

    assert default_words() == "BI COTES ETE KA ZOU"


# The built-in list


def test_a_release_with_other_corrections_keeps_accepted_words(propose, staff, monkeypatch):
    propose("ZOU")
    proposals.decide(staff, Proposal.objects.all(), Verdict.ACCEPTED)
    monkeypatch.setattr(french, "french_forms", lambda report: [Form("papis", "papi")])

    assert "version 3" in command("build_lexicon")
    assert default_words() == "PAPIS ZOU"
    assert BaseFormPage.objects.look_up("PAPIS") == [Form("papis", "papi")]
    assert command("build_lexicon") == ""

    monkeypatch.setattr(french, "RULES_VERSION", french.RULES_VERSION + 1)
    assert "version 3" in command("build_lexicon")


def test_a_release_leaves_the_owners_default_alone(import_file, monkeypatch):
    import_file("wu\nxi\n", "--default")
    monkeypatch.setattr(french, "french_forms", lambda report: [Form("papi", "papi")])

    command("build_lexicon")

    offered = [(it.name, it.version) for it in WordList.objects.offered()]
    assert offered == [("Club", 1), ("Grammalecte", 2)]


# Imports


def test_the_command_imports_and_reports(import_file):
    output = import_file("Mots\nœuf\nweek-end\nété\n")

    assert "Skipped 1: has a space, a hyphen or an apostrophe\n  line 3: week-end" in output
    assert command("export_lexicon", "--name=club") == "ETE\nOEUF\n"
    assert WordList.objects.default().name == "Grammalecte"


def test_importing_again_makes_a_version_only_if_the_words_differ(import_file, propose, act):
    import_file("wu\nxi\n", "--default")
    assert "already version 1" in import_file("XI\nWU\n", name=" club ")
    propose("ZOU", word_list=WordList.objects.default())
    act("accept", Proposal.objects.get())

    assert "Kept 1 more" in import_file("aa\nwu\n")
    assert default_words() == "AA WU ZOU"

    import_file("aa\nwu\n", "--official")
    assert default_words() == "AA WU"


def test_the_command_finds_the_aff_beside_a_dic(import_file, tmp_path):
    with pytest.raises(CommandError, match=r"need its \.aff"):
        import_file("1\nka/S\n", file="fr.dic")
    (tmp_path / "fr.aff").write_text("SFX S Y 1\nSFX S 0 s .\n")

    import_file("1\nka/S\n", "--default", file="fr.dic")

    assert default_words() == "KA KAS"


def test_a_refused_import_changes_nothing(import_file, tmp_path):
    with (tmp_path / "huge.txt").open("wb") as huge:
        huge.truncate(50_000_001)

    with pytest.raises(CommandError, match="over 50 MB"):
        command("import_lexicon", huge.name, "--name=Club", "--default")
    with pytest.raises(CommandError, match="No such file"):
        command("import_lexicon", tmp_path / "absent", "--name=Club")
    with pytest.raises(CommandError, match="not words"):
        import_file("1 2 3\n", "--default")
    for name in ("grammalecte", " ", "x" * 61):
        with pytest.raises(CommandError, match="Choose a name"):
            import_file("wu\n", name=name)

    assert list(WordList.objects.values_list("name", "is_default")) == [("Grammalecte", True)]


def test_the_command_asks_for_an_encoding_that_it_cannot_tell(tmp_path):
    (file := tmp_path / "mac.txt").write_bytes("chat\nété\n".encode("mac-roman"))

    with pytest.raises(CommandError, match=r"--encoding.*See line 2\."):
        command("import_lexicon", file, "--name=Club")
    output = command("import_lexicon", file, "--name=Club", "--default", "--encoding=mac-roman")

    assert (output.splitlines()[0], default_words()) == ("Read 2 words, in mac-roman.", "CHAT ETE")


def test_the_admin_asks_for_it_too(client, staff):
    content = "chat\nété\n".encode("mac-roman")

    assert "dans le champ «\xa0Encodage\xa0»" in upload(client, content).text
    assert "Cet encodage est inconnu" in upload(client, content, encoding="pomme").text
    assert "Voyez la ligne 2" in upload(client, content, encoding="utf-8").text
    upload(client, content, encoding="mac-roman", is_default="on")

    assert default_words() == "CHAT ETE"


def test_staff_upload_a_list_which_a_child_process_reads(client, staff):
    with compute.child_processes():
        refused = upload(client, b"1\nka/S\n").text
        report = upload(client, b"c\x9cur\r\n<i>\r\nwu\r\n", is_default="on").text

    assert "sans son fichier .aff" in refused
    assert "ligne 2 : &lt;i&gt;" in report.replace("\xa0", " ")
    assert default_words() == "COEUR WU"


def test_importing_and_choosing_the_default_are_separate_rights(client, staff):
    staff.is_superuser = False
    staff.save()
    assert upload(client, b"wu\n").status_code == 403
    staff.user_permissions.add(Permission.objects.get(codename="add_wordlist"))

    upload(client, b"wu\n", is_default="on")

    assert [it.name for it in WordList.objects.offered()] == ["Grammalecte", "Club"]


def test_staff_choose_the_default_and_withdraw_a_list(act, site):
    club = WordList.objects.store(Lexicon(["WU"]), name="Club")

    assert "un seul lexique" in act("make_default", site, club)
    assert "un autre lexique par défaut" in act("withdraw", site)
    act("make_default", club)
    act("withdraw", site)
    assert list(WordList.objects.offered()) == [club]
    act("offer", site)
    assert list(WordList.objects.offered()) == [club, site]


def test_every_cause_and_reason_is_worded_for_staff():
    assert (set(wording.CAUSES), set(wording.SKIPS)) == (set(Cause), set(Skip))
