import pytest
from django.test import Client

from accounts.models import Player
from accounts.shared.refusals import Refusal
from championship.club.members import members
from config import first_owner
from tests.playing import PASSWORD, new_player

from .browsing import Browser, path_of
from .signing import can_sign_in

FIELDS = {
    "club_name": "Les Mots du Mardi",
    "name": "Odile",
    "password": PASSWORD,
    "again": PASSWORD,
}


@pytest.fixture
def link(monkeypatch):
    monkeypatch.setattr(first_owner, "_token", None)
    return first_owner.new_setup_path()


def test_the_link_creates_the_owner_and_names_the_site(link):
    page = Browser().open(link).send(**FIELDS)

    owner = members().get()
    assert path_of(page) == "/desk/"
    assert (str(owner), owner.is_staff, owner.is_superuser) == ("Odile", True, True)
    assert can_sign_in("Odile")
    assert "Les Mots du Mardi</title>" in Client().get("/").text


def test_the_link_serves_once(link):
    first, second = Browser().open(link), Browser().open(link)
    first.send(**FIELDS)

    page = second.send(**FIELDS | {"name": "Luc", "club_name": "Autre"})

    assert page.status_code == 404
    assert "Les Mots du Mardi</title>" in page.text
    assert Player.objects.count() == 1


def test_the_link_is_checked_again_when_the_owner_is_stored(link):
    new_player("Hôte", is_staff=True)

    with pytest.raises(Refusal):
        first_owner.create_owner(link.split("/")[2], name="Luc", password_hash="!", club_name="A")


def test_a_used_link_stays_dead_if_the_site_loses_its_staff(
    link, django_capture_on_commit_callbacks
):
    with django_capture_on_commit_callbacks(execute=True):
        Client().post(link, FIELDS)

    Player.objects.update(is_staff=False)

    assert Client().get(link).status_code == 404


def test_the_link_dies_once_an_owner_is_made_another_way(link):
    new_player("Hôte", is_staff=True, is_superuser=True)

    assert Client().post(link, FIELDS).status_code == 404
    assert Player.objects.count() == 1


def test_only_the_link_of_the_last_start_works(link, monkeypatch):
    latest = first_owner.new_setup_path()

    assert len(latest.split("/")[2]) >= 32
    assert [Client().get(it).status_code for it in (link, "/setup/x/", latest)] == [404, 404, 200]
    monkeypatch.setattr(first_owner, "_token", None)
    assert Client().post("/setup/None/", FIELDS).status_code == 404


def test_no_other_page_shows_the_link_and_its_own_is_neither_kept_nor_passed_on(link):
    page = Client().get(link)

    assert "no-store" in page["Cache-Control"]
    assert page["Referrer-Policy"] == "same-origin"
    for path in ("/", "/accounts/login/", "/desk/", "/setup/x/"):
        assert link not in Client().get(path, follow=True).text


@pytest.mark.parametrize(
    "mistake",
    [
        {"club_name": " "},
        {"club_name": "x" * 500},
        {"name": "<b>"},
        {"name": "zoe"},
        {"name": "O\0dile"},
        {"password": "1234", "again": "1234"},
        {"password": "Odile Lefèvre", "again": "Odile Lefèvre", "name": "Odile Lefèvre"},
        {"again": "autre chose"},
    ],
)
def test_a_mistake_is_shown_and_does_not_spend_the_link(link, mistake):
    new_player("Zoé")

    page = Client().post(link, FIELDS | mistake)

    assert list(page.context["form"].errors) == [next(iter(mistake))]
    assert Client().post(link, FIELDS).url == "/desk/"
