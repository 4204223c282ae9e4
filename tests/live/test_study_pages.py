from playwright.sync_api import expect

from games.chevalet.study import drills
from games.chevalet.study.decks import Deck

from .conftest import PHONE
from .test_word_pages import check_page


def test_a_search_is_typed_with_the_signs_buttons_and_prints_without_its_form(visit, zoe):
    page = visit(zoe, "/study/", PHONE)
    check_page(page)

    page.get_by_role("searchbox").tap()
    page.keyboard.type("cœurs")
    page.get_by_role("button", name="un joker").tap()
    page.keyboard.press("Enter")

    word = page.locator("#letters").get_by_role("link", name="SECOURS")
    expect(word).to_be_visible()
    check_page(page)
    page.emulate_media(media="print")
    expect(page.get_by_role("searchbox")).to_be_hidden()
    expect(word).to_be_visible()


def test_a_rack_is_tapped_and_typed_through_a_double_tap_and_a_lost_link(visit, zoe):
    first, second, *_ = drills.deal(zoe, Deck.SEVEN).answers
    page = visit(zoe, "/study/drills/seven/", PHONE)
    field, verdict = page.get_by_label("Votre mot"), page.locator("#verdict")

    for letter in first:
        page.locator(f"#rack [value={letter}][aria-disabled=false]").first.dblclick()
    expect(field).to_have_value(first)
    page.get_by_role("button", name="Valider").dblclick()
    expect(verdict).to_contain_text(f"Oui, {first}")
    expect(field).to_have_value("")
    check_page(page)

    page.route("**/guess/", lambda route: route.abort())
    field.fill(second.lower())
    expect(page.locator("#rack [aria-disabled=true]")).to_have_count(7)
    field.press("Enter")
    expect(verdict).to_contain_text("n’a pas répondu")
    page.unroute("**/guess/")
    field.press("Enter")
    expect(verdict).to_contain_text(f"Oui, {second}")

    page.get_by_role("button", name="Voir la réponse").dblclick()
    expect(page.locator("#result")).to_contain_text("2 mots trouvés")
    check_page(page)
    page.get_by_role("link", name="Tirage suivant").tap()
    expect(page.get_by_text("Tirage n° 2")).to_be_visible()
    assert zoe.study_cards.get().number == 1
