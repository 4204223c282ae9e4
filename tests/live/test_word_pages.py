import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from .conftest import DESKTOP, PHONE


def check_page(page):
    assert [fault["id"] for fault in Axe().run(page).response["violations"]] == []
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


@pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_a_player_checks_words_and_proposes_one(visit, zoe, device):
    page = visit(zoe, "/words/", device)

    page.get_by_label("Votre mot").fill("réécriraient")
    page.keyboard.press("Enter")
    link = page.get_by_role("link", name="réécrire dans le Wiktionnaire")
    assert link.get_attribute("href").startswith("https://fr.wiktionary.org/wiki/r%C3%A9%C3%A9c")
    check_page(page)

    page.get_by_label("Votre mot").fill("abracadabrantix")
    page.keyboard.press("Enter")
    propose = page.get_by_role("button", name="Proposer ce mot")
    expect(propose).to_be_visible()
    check_page(page)
    propose.click()
    expect(page.locator("p[role=status]")).to_have_text("Merci, nous examinerons ABRACADABRANTIX.")

    page.get_by_role("link", name="Les mots de 2 et 3 lettres").click()
    expect(page.get_by_role("link", name="KA", exact=True)).to_be_visible()
    check_page(page)
