"""The games under what a player's browser lacks, or has been told to do."""

import pytest
from playwright.sync_api import expect

from games.freecell.actions import start_game
from games.freecell.engine import deal
from games.referees import reloaded
from tests.playing import send, table

from .conftest import TABLET
from .hands import drag, laid_on, position_on, press, rack_on, type_word, wait_for_move
from .wire import Wire

RACKS = ("OUE?TRA", "KWXYJQH")
EARLY_SAFARI_15 = """
  for (const name of ["at", "findLast", "toSorted"]) delete Array.prototype[name];
  for (const name of ["showModal", "close", "open"]) delete HTMLDialogElement.prototype[name];
  delete HTMLElement.prototype.inert;
  delete Object.hasOwn;
  const supports = CSS.supports;
  CSS.supports = (property, value) => !/dvh/.test(value) && supports(property, value);
"""
# As Chrome does it: each text gives way to elements that hold another, whenever one appears.
TRANSLATE = """() => {
  const translate = () => {
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    const texts = [];
    while (walker.nextNode()) texts.push(walker.currentNode);
    for (const text of texts) {
      const parent = text.parentElement;
      if (!text.data.trim() || !parent.translate || parent.closest("font, script")) continue;
      const font = document.createElement("font");
      font.append(text.data.replace(/\\p{L}/gu, "x"));
      text.replaceWith(font);
    }
  };
  new MutationObserver(translate).observe(document.body, { childList: true, subtree: true });
  translate();
}"""


@pytest.fixture
def game(zoe, noel):
    return table(zoe, noel, racks=RACKS)


def test_early_safari_15_gets_what_it_lacks(visit, zoe, game):
    def without_dvh(route):
        route.fulfill(content_type="text/css", body=route.fetch().text().replace("dvh", "unknown"))

    def downgrade(page):
        page.add_init_script(EARLY_SAFARI_15)
        page.route("**/base.css", without_dvh)

    page = visit(zoe, game, TABLET, before=downgrade)
    expect(page.locator("#old-browser")).to_be_hidden()
    assert page.locator("body").bounding_box()["height"] == 1024

    type_word(page, "H8", "o?")
    expect(page.locator(".backdrop + #joker-picker")).to_be_in_viewport(ratio=1)
    page.keyboard.press("Escape")
    expect(page.locator("#joker-picker")).to_be_hidden()
    page.tap("#rack [data-letter='?']")
    page.tap("#joker-picker [value=U]")
    page.keyboard.type("t")
    page.keyboard.press("Backspace")
    assert laid_on(page) == {"H8": "O", "H9": "u"}
    page.tap("#play")
    expect(page.locator("#H9.last-play")).to_be_visible()


@pytest.mark.parametrize(
    "answers",
    ["property !== 'aspect-ratio'", "property !== 'translate'", "true"],
    ids=["safari-14", "chromium-103", "firefox-114"],
)
def test_an_older_browser_gets_a_plain_notice(site, new_page, answers):
    page = new_page(site)
    page.add_init_script(f"CSS.supports = (property) => {answers}")
    if answers == "true":
        page.add_init_script("delete Array.prototype.toSorted")
    # Such a browser may fail to read any of the others.
    page.route("**/js/page.js", lambda route: route.abort())

    page.goto("/")

    expect(page.get_by_role("alert")).to_contain_text("Ce navigateur est trop ancien")


def test_a_browser_that_cannot_read_swagger_ui_is_led_to_the_schema(site, new_page):
    page = new_page(site)
    page.route("**/swagger-ui-bundle.js", lambda route: route.abort())

    page.goto("/api/v1/docs/")

    expect(page.get_by_role("link", name="schema")).to_be_visible()


def test_moves_lost_with_their_page_are_owned_up_to_once(visit, zoe):
    wire, game = Wire(), start_game(zoe, number=1)
    page = visit(zoe, game, before=wire.tap)
    wire.is_silent = True
    wire.cut()
    page.wait_for_selector("#game:not([data-connected])")
    page.keyboard.type("1a")
    context = page.context

    # As on iOS, nothing asks first.
    page.on("dialog", lambda dialog: dialog.accept())
    page.goto("/")
    page = context.new_page()
    page.goto(game.get_absolute_url())

    expect(page.locator("#notice")).to_contain_text("fermée avant l’envoi")
    assert position_on(page) == deal(1)
    page.reload()
    page.wait_for_selector("#game[data-connected]")
    expect(page.locator("#notice")).to_be_empty()


def test_a_link_is_copied_on_plain_http_or_the_button_says_that_it_was_not(visit, zoe):
    def without_clipboard(page):
        page.add_init_script("delete Navigator.prototype.clipboard")

    page = visit(zoe, "/freecell/deals/1/", before=without_clipboard)
    address = page.url
    page.evaluate(TRANSLATE)
    page.click("[data-copies] font")
    page.goto("/players/")
    page.locator("input[name=q]").press("ControlOrMeta+v")
    expect(page.locator("input[name=q]")).to_have_value(address)

    page.goto(address)
    page.evaluate("() => { document.execCommand = () => false; }")
    press(page, "Copier")
    expect(page.locator("[data-copies]")).to_have_text("À copier à la main")


def test_translation_spares_tiles_words_and_names_and_chevalet_goes_on(visit, zoe, noel):
    game = table(noel, zoe, racks=RACKS[:1] * 2)
    page = visit(zoe, send(noel, game, "lay H8=O H9=U"))
    page.evaluate(TRANSLATE)

    expect(page.locator("#notice")).to_contain_text(f"{noel} xxxx OU xx")
    type_word(page, "H10", "rt\n")
    expect(page.locator("#notice")).to_contain_text("OURT x’xxx xxx")
    page.keyboard.press("Escape")
    page.keyboard.type("tre")
    page.click("#play font")
    expect(page.locator("#turns b")).to_have_text(["OU", "OUTRE"])
    expect(page.locator("#turns .who")).to_have_text([str(noel), str(zoe)])
    expect(page.locator(".name")).to_have_text([str(zoe), str(noel)])
    expect(page.locator(".tile font")).to_have_count(0)

    send(noel, game, "resign")
    expect(page.locator("#outcome")).to_contain_text(f"{noel} x xxxxxxxxx")
    page.click("[data-replay] font")
    page.get_by_role("slider").fill("2")
    expect(page.locator("#H10 .tile")).to_be_visible()
    page.click("#back font")
    expect(page.locator("#H10 .tile")).to_be_hidden()


def test_translation_spares_cards_and_freecell_goes_on(visit, zoe):
    page = visit(zoe, start_game(zoe, number=1))
    page.evaluate(TRANSLATE)

    drag(page, "#card-6S", "#pile-a")
    page.click("#quit font")
    page.click("#question [value=yes] font")
    page.click("[data-replay] font")

    expect(page.get_by_role("slider")).to_be_visible()
    expect(page.locator(".card font")).to_have_count(0)


def look_of(page, selector, pseudo=None):
    return page.locator(selector).first.evaluate(
        """(element, pseudo) => {
          const style = getComputedStyle(element, pseudo);
          return [style.color, style.backgroundColor, style.backgroundImage, style.boxShadow];
        }""",
        pseudo,
    )


def test_in_forced_colours_the_pieces_look_as_ever_and_the_turn_is_marked(visit, zoe, game):
    def assert_unchanged(*parts):
        page.emulate_media(forced_colors="none")
        looks = [look_of(page, *part) for part in parts]
        page.emulate_media(forced_colors="active")
        assert [look_of(page, *part) for part in parts] == looks

    page = visit(zoe, game)
    type_word(page, "H8", "o", "down")
    assert_unchanged(["#A1"], ["#A2"], ["#A4"], [".pending"], ["#rack .tile"], ["#I8", "::before"])
    borders = page.locator(".side").evaluate_all(
        "sides => sides.map((side) => getComputedStyle(side).borderColor)"
    )
    assert len(set(borders)) == 2

    page.goto(start_game(zoe, number=1).get_absolute_url())
    page.click("#card-6S")
    assert_unchanged(["#card-6S .card"], ["#card-5H .card"], [".place"], [".card-table"])


# A small laptop, and a tablet either way up, less the browser's own bars.
@pytest.mark.parametrize("size", [(640, 300), (512, 345), (384, 475)], ids=str)
def test_both_games_are_played_at_200_percent(visit, zoe, game, size):
    viewport = dict(zip(("width", "height"), size, strict=True))
    page = visit(zoe, game, {"viewport": viewport, "device_scale_factor": 2})
    assert page.locator("#H8").bounding_box()["width"] >= 14
    cramped = "all => all.filter((it) => it.scrollWidth > it.clientWidth).map((it) => it.id)"
    assert page.locator("#turn-buttons button").evaluate_all(cramped) == []
    for letter, square in (("O", "H8"), ("U", "H9")):
        page.click(f"#rack [data-letter={letter}]")
        page.click(f"#{square}")
    press(page, "Poser")
    wait_for_move(page, 1)

    page.goto(start_game(zoe, number=1, is_training=True).get_absolute_url())
    assert page.locator("#card-6S").bounding_box()["width"] >= 30
    page.click("#card-6S")
    page.click("#pile-a")
    press(page, "Annuler")
    wait_for_move(page, 2)


SHIFT, CTRL, ALT = {"shiftKey": True}, {"ctrlKey": True}, {"altKey": True}
ALT_GR = {**CTRL, **ALT, "modifierAltGraph": True}
# What each keyboard sends, as (key, code, modifiers).
AZERTY = {
    "1": [("&", "Digit1", {}), ("1", "Digit1", SHIFT), ("1", "Numpad1", {})],
    "2": [("2", "Digit2", SHIFT)],
    "3": [('"', "Digit3", {}), ("3", "Digit3", SHIFT)],
    "4": [("'", "Digit4", {}), ("4", "Digit4", SHIFT)],
    "?": [("?", "KeyM", SHIFT)],
    "A": [("a", "KeyQ", {}), ("à", "Digit0", {})],
    "E": [("é", "Digit2", {}), ("è", "Digit7", {}), ("É", "Digit2", {})],
    "OE": [("œ", "KeyO", ALT_GR), ("œ", "KeyO", ALT)],
    "": [("#", "Digit3", ALT_GR), ("é", "Digit2", CTRL), ("Dead", "BracketLeft", {})],
}
SWISS = {
    "1": [("1", "Digit1", {})],
    "?": [("?", "Minus", SHIFT)],
    "E": [("é", "Semicolon", {})],
    "U": [("ü", "BracketLeft", SHIFT)],
    "": [("@", "Digit2", ALT_GR), ("*", "Digit3", SHIFT)],
}
QUEBEC = {
    "3": [("3", "Digit3", {})],
    "?": [("?", "Digit6", SHIFT)],
    "E": [("é", "Slash", {}), ("É", "Slash", SHIFT)],
    "U": [("ù", "IntlBackslash", {})],
    "": [("@", "Digit2", ALT_GR), ("Dead", "Quote", {})],
}


def strike(page, key, code, modifiers):
    event = "new KeyboardEvent('keydown', { ...key, bubbles: true, cancelable: true })"
    page.evaluate(
        f"(key) => document.activeElement.dispatchEvent({event})",
        {"key": key, "code": code, **modifiers},
    )


def test_chevalets_keys_work_in_france_belgium_switzerland_and_quebec(visit, zoe, game):
    page = visit(zoe, game)

    def effect_of(stroke):
        page.keyboard.press("ArrowUp")
        before = rack_on(page)
        strike(page, *stroke)
        signs = {
            "2": page.locator("#question").is_visible(),
            "3": page.locator("#exchange-buttons").is_visible(),
            "4": "Dans le sac" in page.locator("#spoken").text_content(),
            "?": page.locator("#joker-picker").is_visible(),
            "1": rack_on(page) != before and not laid_on(page),
        }
        laid = "".join(laid_on(page).values())
        for _ in range(2):
            page.keyboard.press("Escape")
        return laid + "".join(name for name, is_seen in signs.items() if is_seen)

    for keyboard in (AZERTY, SWISS, QUEBEC):
        for meant, strokes in keyboard.items():
            for stroke in strokes:
                assert effect_of(stroke) == meant, stroke


def test_freecells_keys_work_there_too(visit, zoe):
    game = start_game(zoe, number=1, is_training=True)
    page = visit(zoe, game)
    strokes = [
        *(("&", "Digit1", {}), ("a", "KeyQ", {})),
        *(("é", "Digit2", {}), ("B", "KeyB", {})),
        # Belgium's 8, then with Caps Lock on.
        *(("!", "Digit8", {}), ("c", "KeyC", {}), ("Z", "KeyW", CTRL)),
        # Switzerland's Z and Y are swapped.
        *(("z", "KeyY", {}), ("y", "KeyZ", {})),
    ]

    for stroke in strokes:
        strike(page, *stroke)

    wait_for_move(page, 6)
    assert reloaded(game).progress.position == deal(1).play("1a").play("2b")
