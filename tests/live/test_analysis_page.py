import re

from playwright.sync_api import expect

from games.chevalet.analysis.actions import analyse, ask_for_analysis
from tests.reviewing import short_game

from .conftest import TABLET
from .hands import drag, follow, laid_on, serious_faults


def test_a_game_is_stepped_through_and_its_answers_come_on_request(visit, zoe, noel):
    page = visit(zoe, short_game(zoe, noel))
    follow(page, "Analyser")
    tiles = page.locator("#board .tile")

    page.get_by_role("button", name="Tour 1").click()
    expect(page.locator("#sheet-1")).to_contain_text("78 points manqués")
    expect(page.locator("#sheet-1 .answers")).to_be_hidden()
    expect(tiles).to_have_text(["N1", "E1", "Z10"])
    page.get_by_role("button", name="Voir la réponse").click()
    expect(page.locator(".suggested")).to_have_count(7)
    assert serious_faults(page) == []

    page.keyboard.press("ArrowRight")
    expect(page).to_have_url(re.compile(r"\?turn=2$"))
    page.reload()
    expect(page.locator(".last-play")).to_have_text(["O1", "M2"])
    page.click("#chart [data-turn='1']")
    expect(tiles).to_have_count(3)
    expect(page.locator("#score-0")).to_have_text("24")


def test_the_turn_on_show_stays_when_the_analysis_arrives(visit, zoe, noel):
    page = visit(zoe, f"/chevalet/analysis/{short_game(zoe, noel).code}/?turn=1")

    expect(page.locator("#sheet-1 .missed")).to_be_visible()
    expect(page.locator("#sheet-0")).to_be_hidden()


def test_a_turn_is_tried_again_with_the_games_own_controls(visit, zoe, noel):
    game = short_game(zoe, noel)
    ask_for_analysis(zoe, game)
    analyse(game.pk)
    page = visit(zoe, f"/chevalet/analysis/{game.code}/?turn=1", TABLET)

    page.get_by_role("button", name="Rejouer ce tour").press("Enter")
    expect(page.locator("#board .tile")).to_have_count(0)
    drag(page, "#rack [data-letter='Z']", "#H12", finger=True)
    expect(page.locator("#H12 .pending")).to_be_visible()
    page.keyboard.press("Enter")
    expect(page.locator("#notice")).to_contain_text("doit passer par la case centrale.")
    assert laid_on(page) == {"H12": "Z"}
    assert serious_faults(page) == []

    page.get_by_role("button", name="Un indice").press("Enter")
    expect(page.locator("#H6")).to_have_attribute("data-cursor", "across")
    page.keyboard.type("tendrez")
    expect(page.locator("#pending-score")).to_have_text("+102")
    expect(page.locator("#sheet-1 .answers")).to_be_hidden()
    page.keyboard.press("Enter")
    expect(page.locator("#notice")).to_contain_text("Bravo")
    expect(page.locator("#sheet-1 .answers [aria-pressed='true']")).to_contain_text("TENDReZ")


IS_TAP_IGNORED_AT = """(link, timeStamp) => {
    const tap = new MouseEvent("click", { detail: 1, cancelable: true, clientX: timeStamp });
    return !link.dispatchEvent(Object.defineProperty(tap, "timeStamp", { value: timeStamp }));
}"""


def test_a_missed_move_reaches_the_profile_and_is_found_with_clues(visit, zoe, noel):
    short_game(zoe, noel)
    page = visit(zoe, f"/players/{zoe.username}/", TABLET)

    expect(page.locator("#progress")).to_contain_text("23 % du top")
    follow(page, "Mes coups manqués (1)")
    follow(page, "Chercher")
    expect(page.locator("#notice")).to_have_text("Trouvez un coup à 102 points.")
    assert serious_faults(page) == []
    page.get_by_role("button", name="Un indice").press("Enter")
    expect(page.locator("#notice")).to_have_text("Le mot part de H6, vers la droite.")
    page.keyboard.type("tendrez")
    page.keyboard.press("Enter")

    expect(page.locator("#notice")).to_contain_text("Bravo")
    following = page.get_by_role("link", name="Suivant")
    assert [following.evaluate(IS_TAP_IGNORED_AT, ms) for ms in (200, 600)] == [True, False]
    expect(page.locator("#misses")).to_contain_text("Ceux que j’ai retrouvés (1)")
