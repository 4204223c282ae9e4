"""A form was opened before its player signed in or out in another tab."""

import pytest
from django.test import Client

from accounts.models import Player
from games.models import Game
from tests.playing import PASSWORD, new_player

from .browsing import Browser, path_of
from .signing import is_signed_in
from .test_routes import ROWS

# Every address that needs a sign-in, but for three that see to visitors themselves.
FORMS = sorted(
    row.path
    for row in ROWS
    if row.verb in ("GET", "POST")
    and row.outcomes[0] == "login"
    and not row.path.endswith(("/2fa/authenticate/", "/admin/login/", "/games/1/", "/duplicate/1/"))
)


def signed_in(name):
    browser = Browser()
    browser.sign_in(name)
    return browser


@pytest.mark.parametrize("path", ["/accounts/login/", "/accounts/signup/"])
def test_an_entrance_leads_on_someone_who_has_signed_in_meanwhile(zoe, path):
    tab = Browser().open(path)
    tab.browser.sign_in("Zoé")

    page = tab.send(login="Zoé", password=PASSWORD, next="/wallet/")

    assert (path_of(page), "déjà connecté" in page.text) == ("/wallet/", True)
    for elsewhere in ("//ailleurs.example/", "wallet", "http://["):
        assert path_of(tab.send(next=elsewhere)) == "/"


def test_an_old_sign_in_page_comes_back_with_its_destination(zoe):
    tab = Browser().open("/accounts/login/")
    tab.browser.sign_in("Zoé"), tab.browser.sign_out()

    page = tab.send(login="Zoé", password=PASSWORD, next="/wallet/")

    assert path_of(page) == "/accounts/login/?next=%2Fwallet%2F"
    assert "Rien n’a été fait" in page.text


def test_a_player_who_has_signed_out_and_in_again_is_obeyed(zoe):
    tab = signed_in("Zoé").open("/freecell/")
    tab.browser.sign_out(), tab.browser.sign_in("Zoé")

    assert path_of(tab.send("/freecell/new/")) == Game.objects.get().get_absolute_url()


def test_after_a_sign_out_every_form_leads_to_signing_in_and_back_to_its_page(zoe):
    tab = signed_in("Zoé").open("/freecell/?page=1")
    tab.browser.sign_out()

    places = {tab.send(path, follow=False).get("Location") for path in FORMS}

    assert places == {"/accounts/login/?next=/freecell/%3Fpage%3D1"}
    assert "n’est plus connecté" in tab.send("/freecell/new/").text


def test_no_form_of_one_player_acts_for_the_next(zoe, noel):
    tab = signed_in("Zoé").open("/freecell/")
    tab.browser.sign_out(), tab.browser.sign_in("Noël")

    places = {tab.send(path, follow=False).get("Location") for path in FORMS}

    assert (places, Game.objects.count()) == ({"/freecell/"}, 0)
    assert "Rien n’a été fait" in tab.send("/freecell/new/").text


def test_an_old_page_still_changes_the_language_and_signs_out(zoe):
    tab = Browser().open("/legal/")
    tab.browser.sign_in("Zoé")

    assert path_of(tab.send("/language/", language="en-gb")) == "/legal/"
    assert Player.objects.get().language == "en-gb"
    tab.send("/accounts/logout/")
    assert not is_signed_in(tab.browser)


def test_a_part_of_an_old_page_has_the_whole_reloaded(zoe, noel):
    tab = signed_in("Zoé").open("/")
    for meanwhile in (tab.browser.sign_out, lambda: tab.browser.sign_in("Noël")):
        meanwhile()

        answer = tab.send("/notices/dismiss/", headers={"HX-Request": "true"})

        assert (answer.status_code, answer["HX-Refresh"]) == (403, "true")


def test_staff_are_led_back_to_their_page_of_the_admin(clock):
    for name in ("Hôte", "Margot"):
        new_player(name, is_staff=True, is_superuser=True)
    tab = signed_in("Hôte").open("/admin/config/notice/")
    tab.browser.sign_out(), tab.browser.sign_in("Margot")

    page = tab.send(french="Bonsoir")

    assert (path_of(page), "Rien n’a été fait" in page.text) == (tab.path, True)


@pytest.mark.parametrize("path", ["/freecell/new/", "/accounts/logout/", "/language/"])
def test_a_form_from_another_site_or_without_its_token_or_cookie_is_refused(zoe, path):
    tab = signed_in("Zoé").open("/")

    assert tab.send(path, headers={"Origin": "http://ailleurs.example"}).status_code == 403
    assert tab.send(path, through=Client(enforce_csrf_checks=True)).status_code == 403
    tab.token = ""
    assert tab.send(path).status_code == 403
