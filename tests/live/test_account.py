"""An account from its first page to its last."""

import json

from playwright.sync_api import expect

from tests.playing import PASSWORD
from tests.site.signing import code_on_phone

from .conftest import PHONE
from .hands import follow, press, serious_faults, sign_up


def test_a_player_adds_a_second_step_comes_back_takes_their_data_and_leaves(site, new_page):
    page = new_page(site, PHONE)
    sign_up(page, "Apolline")
    page.goto("/accounts/2fa/totp/activate/")
    page.get_by_label("Votre mot de passe").fill(PASSWORD)
    press(page, "Continuer")
    secret = page.locator("#secret").inner_text()
    assert serious_faults(page) == []
    page.get_by_label("Code", exact=True).fill(code_on_phone(secret))
    press(page, "Activer")
    spare = page.locator(".recovery-codes li").first.inner_text()

    page.get_by_role("contentinfo").get_by_role("button", name="Se déconnecter").click()
    follow(page, "Se connecter")
    page.get_by_label("Pseudo ou adresse e-mail").fill("APOLLINE")
    password = page.get_by_label("Mot de passe", exact=True)
    password.fill(PASSWORD)
    page.get_by_role("button", name="Afficher").click()
    expect(password).to_have_attribute("type", "text")
    assert serious_faults(page) == []
    press(page, "Entrer")
    page.get_by_label("Code", exact=True).fill(spare)
    press(page, "Entrer")

    page.goto("/preferences/delete/")
    with page.expect_download() as download:
        page.get_by_role("button", name="Télécharger").click()
    assert json.loads(download.value.path().read_text())["account"]["username"] == "Apolline"
    page.get_by_label("Votre mot de passe").fill(PASSWORD)
    press(page, "Supprimer définitivement")
    expect(page.get_by_text("Votre compte est supprimé")).to_be_visible()


def test_forms_left_open_in_other_tabs_lead_on_after_a_sign_in_and_a_sign_out(site, new_page):
    first = new_page(site)
    sign_up(first, "Bérénice")
    first.context.clear_cookies()
    second = first.context.new_page()

    def sign_in(page):
        page.get_by_label("Pseudo ou adresse e-mail").fill("Bérénice")
        page.get_by_label("Mot de passe", exact=True).fill(PASSWORD)
        press(page, "Entrer")

    first.goto("/preferences/"), second.goto("/wallet/")
    sign_in(second), sign_in(first)
    expect(first.get_by_role("heading", name="Mon compte")).to_be_visible()

    press(second, "Se déconnecter")
    follow(second, "Se connecter")
    sign_in(second)
    press(first, "Enregistrer")
    expect(first.get_by_text("Vos préférences sont enregistrées")).to_be_visible()
