import io

import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Group
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.test import Client

from accounts.models import Player
from accounts.renaming import rename
from championship.club.members import enrol, members
from config import volunteers
from tests.engines.test_member_lists import NAMES, SAVED, workbook
from tests.playing import new_player

from .signing import can_sign_in, client_of

pytestmark = pytest.mark.usefixtures("clock")
ADD, ENROL = "/desk/members/", "/desk/members/enrol/"


def new_volunteer():
    volunteer = new_player("Odile", is_staff=True)
    volunteer.groups.add(Group.objects.get(name=volunteers.NAME))
    return volunteer


def deeds():
    entries = LogEntry.objects.order_by("pk")
    return [(str(it.user), it.object_repr, it.change_message) for it in entries]


def names():
    return set(map(str, members()))


@pytest.fixture
def desk():
    return client_of(new_volunteer())


def confirm(desk, preview, *mended):
    return desk.post(ENROL, {"names": preview.context["names"], "mended": mended}, follow=True)


def test_a_preview_tells_new_from_existing_from_ambiguous_and_does_nothing(desk):
    new_player("eloise le gall")

    page = desk.post(ADD, {"text": "Marcel Dupont\nÉloïse Le Gall\nROUX PAUL"})

    for said in ("1 compte à créer", "1 compte existe déjà", "1 ligne à éclaircir", "ROUX PAUL"):
        assert said in page.text
    assert (Player.objects.count(), names(), deeds()) == (2, set(), [])


def test_confirming_enrols_them_is_logged_and_is_harmless_twice(desk):
    new_player("Léa")
    preview = desk.post(ADD, {"text": "Marcel Dupont\nLéa\nROUX PAUL\n???"})

    assert "2 comptes ont été créés" in confirm(desk, preview, "Paul Roux", "").text
    assert "Aucun compte" in confirm(desk, preview, "Paul Roux", "").text

    assert names() == {"Marcel Dupont", "Léa", "Paul Roux"}
    assert deeds() == [
        ("Odile", "Marcel Dupont", "Compte de membre créé"),
        ("Odile", "Léa", "Inscription au club"),
        ("Odile", "Paul Roux", "Compte de membre créé"),
    ]
    marcel = members().get(username="Marcel Dupont")
    assert (marcel.has_usable_password(), marcel.email, marcel.is_here) == (False, "", False)
    assert can_sign_in("Léa")


def test_an_uploaded_workbook_can_be_read_again_in_the_other_order(desk):
    rows = [["Dupont Marcel", "Brest, centre"], [], ["Le Gall Éloïse", "Brest, port"]]
    first = desk.post(ADD, {"file": SimpleUploadedFile("club.xlsx", workbook(rows))})
    assert 'id="order"' in first.text
    assert len(first.context["source"]) < 100

    second = desk.post(ADD, {"text": first.context["source"], "order": "family-name-first"})

    plan = second.context["plan"]
    assert [(it.line, it.name) for it in plan.new] == [(1, NAMES[0]), (3, NAMES[1])]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Nom;Prénom;Ville\nRoux;Paul;Brest\nRoux;Paul;Morlaix", "La ligne 2 porte le même nom"),
        ("Marie-Christine de la Rochefoucauld", "24 caractères au plus"),
        ("Admin Durand", "pourrait passer pour"),
        ("Marcel Dupont", "est-ce la même personne"),
        ("Nom;Prénom\nDupont;Marcel", "est-ce la même personne"),
        ("Éloïse Le Gall", "est-ce la même personne"),
        ("De Luca Anne", "est-ce la même personne"),
    ],
)
def test_an_ambiguous_line_says_why(desk, text, reason):
    for name in ("Dupont Marcel", "Le Gall Éloïse", "Anne De Luca"):
        enrol(name, by=None)

    [(_, why)] = desk.post(ADD, {"text": text}).context["plan"].ambiguous

    assert reason in why


def test_a_line_given_twice_and_a_renamed_member_make_no_second_account(desk):
    enrol("Marcel Dupont", by=None)
    rename(members().get(), "Pépé")

    confirm(desk, desk.post(ADD, {"text": "Marcel Dupont\nPaul Roux\npaul roux"}))

    assert names() == {"Pépé", "Paul Roux"}


def test_a_mended_name_that_will_not_do_comes_back_and_stops_no_other(desk):
    page = desk.post(ENROL, {"names": "Paul Roux", "mended": ["<b>", "Anne\0 Roux"]})

    assert page.context["form"].initial == {"text": "<b>"}
    assert names() == {"Paul Roux", "Anne Roux"}


def test_a_list_that_cannot_be_read_is_explained(desk):
    damaged = SimpleUploadedFile("club.xlsx", b"PK\3\4")

    assert "ne se lit pas" in desk.post(ADD, {"file": damaged}).text
    assert "Aucun nom" in desk.post(ADD, {"text": " \n"}).text


def test_only_those_who_run_the_club_reach_the_members_pages():
    enrol("Paul Roux", by=None)
    own = f"{ADD}{members().get().pk}/"
    outsiders = [client_of(members().get()), client_of(new_player("Luc", is_staff=True))]

    for path in (ADD, ENROL, f"{ADD}cards/", own, f"{own}code/", f"{own}revoke/", f"{own}remove/"):
        assert [it.post(path, {"names": "Anne"}).status_code for it in outsiders] == [403, 403]
        assert Client().post(path).url.startswith("/accounts/login/")
    assert names() == {"Paul Roux"}


def test_removing_a_member_keeps_the_account_and_is_logged_once(desk):
    enrol("Paul Roux", by=None)
    own = f"{ADD}{members().get().pk}/"
    assert "Retirer du club" in desk.get(own).text

    assert [desk.post(f"{own}remove/").status_code for _ in range(2)] == [302, 302]

    assert (names(), deeds()) == (set(), [("Odile", "Paul Roux", "Retrait du club")])
    assert Player.objects.named("Paul Roux").exists()
    assert desk.get(own).status_code == 404


def run(*arguments):
    call_command("import_members", *arguments, stdout=(out := io.StringIO()))
    return out.getvalue().splitlines()


def test_the_command_previews_imports_and_is_harmless_twice(tmp_path):
    (file := tmp_path / "club.csv").write_bytes(SAVED.encode("cp1252"))

    assert run(file, "--dry-run") == [f"Would create: {name}" for name in NAMES]
    assert not Player.objects.exists()
    assert run(file) == [f"Creating: {name}" for name in NAMES]
    assert run(file) == [f"Already there: {name}" for name in NAMES]
    assert names() == set(NAMES)


def test_the_command_fails_on_ambiguous_lines_until_it_is_told_the_order(tmp_path):
    (file := tmp_path / "club.txt").write_text("DUPONT Marcel\nROUX PAUL\n")

    with pytest.raises(CommandError, match="ambiguous: 1"):
        run(file)
    assert names() == {"Marcel Dupont"}

    run(file, "--order=family-name-first")
    assert names() == {"Marcel Dupont", "Paul Roux"}


@pytest.mark.parametrize(
    ("content", "reason"), [(None, "Cannot read"), (b"", "holds no name"), (b"PK\3\4", "xlsx")]
)
def test_the_command_says_why_it_reads_nothing(tmp_path, content, reason):
    if content is not None:
        (tmp_path / "club").write_bytes(content)

    with pytest.raises(CommandError, match=reason):
        run(tmp_path / "club")
