"""The board, by keyboard, mouse and finger."""

import re

import pytest
from playwright.sync_api import expect

from games.chevalet.actions import start_bot_game
from games.chevalet.models import ChevaletGame
from games.referees import reloaded
from tests.drawing import board_with
from tests.playing import rig, table

from .conftest import DESKTOP, TABLET
from .hands import (
    centre,
    double_tap,
    drag,
    flick,
    laid_on,
    pass_turn,
    press,
    rack_on,
    type_word,
    wait_for,
    wait_for_move,
)
from .wire import Wire

RACKS = ("TE?RSKA", "OUWXYJQ")
by_mouse_and_finger = pytest.mark.parametrize(
    ("device", "finger"), [(DESKTOP, False), (TABLET, True)], ids=["mouse", "finger"]
)


@pytest.fixture
def game(zoe, noel):
    return table(zoe, noel, racks=RACKS)


def tile(letter):
    return f"#rack [data-letter='{letter}']"


def test_a_dead_key_then_e_lays_the_real_e_and_shortcuts_are_left_alone(visit, zoe, game):
    page = visit(zoe, game)
    page.click("#H8")

    def keydown(**key):
        """Return whether the browser may go on to act on the key."""
        event = "new KeyboardEvent('keydown', { ...key, bubbles: true, cancelable: true })"
        return page.evaluate(f"(key) => document.activeElement.dispatchEvent({event})", key)

    assert keydown(key="r", ctrlKey=True)
    assert keydown(key="l", metaKey=True)
    assert keydown(key="Dead", code="BracketLeft")
    assert not keydown(key="ê", code="KeyE")

    assert (laid_on(page), rack_on(page)) == ({"H8": "E"}, "T?RSKA")


def test_a_tile_lands_with_the_key_itself_even_offline(visit, zoe, game):
    page = visit(zoe, game)
    page.click("#H8")
    page.context.set_offline(True)

    landed = page.evaluate("""() => {
      document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "t", bubbles: true }));
      document.querySelector("#rack [data-letter=E]").click();
      return [...document.querySelectorAll(".pending, #pending-score")].map((it) => it.textContent);
    }""")

    assert landed == ["T1", "E1", "+4"]


@by_mouse_and_finger
def test_a_tile_is_dragged_to_the_board_around_it_back_and_along_the_rack(
    visit, zoe, game, device, finger
):
    page = visit(zoe, game, device)

    drag(page, tile("T"), "#H8", finger=finger)
    drag(page, tile("E"), "#H7", finger=finger)
    drag(page, tile("K"), "#A1", finger=finger)
    drag(page, "#A1", "#O15", finger=finger)
    drag(page, "#H7", "#H8", finger=finger)
    assert laid_on(page) == {"H7": "T", "H8": "E", "O15": "K"}

    drag(page, "#O15", tile("?"), finger=finger)
    drag(page, tile("R"), tile("A"), finger=finger)
    assert (laid_on(page), rack_on(page)) == ({"H7": "T", "H8": "E"}, "K?SAR")
    press(page, "Poser")
    expect(page.locator("#turns")).to_contain_text("H7 TE +4")


def test_a_finger_moves_a_laid_joker_and_nothing_scrolls_or_zooms(visit, zoe, game):
    page = visit(zoe, game, TABLET)
    drag(page, tile("?"), "#H8", finger=True)
    page.tap("#joker-picker [value=Z]")
    expect(page.locator("#joker-picker")).to_be_hidden()

    drag(page, "#H8", "#B2", finger=True)
    x, y = centre(page, "#shuffle")
    page.screen.send("Input.synthesizeTapGesture", {"x": x, "y": y, "tapCount": 2})

    assert laid_on(page) == {"B2": "z"}
    assert page.evaluate("[scrollY, visualViewport.offsetTop, visualViewport.scale]") == [0, 0, 1]
    page.tap("#B2")
    # A tap's click comes after its touch, and a key can overtake it.
    expect(page.locator("#joker-picker")).to_be_visible()
    page.keyboard.press("e")
    assert laid_on(page) == {"B2": "e"}


def test_the_tap_that_follows_a_quick_drag_counts(visit, zoe, game):
    page = visit(zoe, game, TABLET)
    for square in ("B2", "A8", "B14"):
        flick(page, tile("T"), f"#{square}")
        assert laid_on(page) == {square: "T"}

        page.tap(f"#{square}")

        expect(page.locator("#board .pending")).to_have_count(0)


def test_with_the_cursor_off_a_tile_waits_for_its_square_and_that_is_remembered(visit, zoe, game):
    page = visit(zoe, game, TABLET)
    page.tap("#A1")
    expect(page.locator("#notice")).to_have_text("Mot compte triple")
    expect(page.locator("#A1")).to_have_attribute("data-cursor", "across")

    press(page, "Curseur")
    page.reload()
    page.tap("#C3")
    page.tap(tile("K"))
    assert laid_on(page) == {}
    page.tap("#H8")

    expect(page.locator("#H8 .pending")).to_be_visible()
    assert laid_on(page) == {"H8": "K"}
    expect(page.locator("[data-cursor]")).to_have_count(0)


def test_an_exchanged_tile_drops_a_notch_and_can_be_kept(visit, zoe, game):
    page = visit(zoe, game, reduced_motion="reduce")
    _, height = centre(page, tile("K"))

    press(page, "Changer")
    page.click(tile("K"))
    assert centre(page, tile("K"))[1] > height + 8
    press(page, "Garder tout")

    assert centre(page, tile("K"))[1] == height
    assert reloaded(game).move_count == 0


def test_my_arrangement_and_trial_tiles_outlive_the_opponents_move(visit, zoe, noel):
    game = table(noel, zoe, racks=RACKS[::-1])
    page, opponent = visit(zoe, game), visit(noel, game)
    press(page, "Mêler")
    order = rack_on(page)
    assert order != RACKS[0]
    type_word(page, "H9", "zk")
    assert laid_on(page) == {"H9": "z", "H10": "K"}

    def opponent_plays():
        type_word(opponent, "H8", "ou\n")
        wait_for_move(page, 1)

    drag(page, "#H10", "#A1", midway=opponent_plays)

    assert (laid_on(page), rack_on(page)) == ({"A1": "K"}, order.replace("K", ""))
    expect(page.locator(tile("?"))).to_have_text("0")
    expect(page.locator(".last-play")).to_have_text(["O1", "U1"])
    page.reload()
    expect(page.locator(".last-play")).to_have_count(2)
    press(page, "Rappel")
    assert rack_on(page) == order


def test_a_double_tap_passes_once_against_a_quick_bot(visit, zoe):
    game = start_bot_game(zoe, turn_time=None)
    while game.to_move != 0:
        game = start_bot_game(zoe, turn_time=None)
    page = visit(zoe, game, TABLET)

    for _ in range(2):
        page.touchscreen.tap(*centre(page, "#pass"))
    yes = centre(page, "#question [value=yes]")
    page.touchscreen.tap(*yes)
    wait_for_move(page, 2)
    page.touchscreen.tap(*yes)

    page.reload()
    expect(page.locator("#turns .mine")).to_have_count(1)


def test_the_bag_and_the_unseen_tiles(visit, zoe, noel):
    game = table(zoe, noel, racks=("?KWXYZE", "A"), board=board_with("H8 jE"))
    page = visit(zoe, game, TABLET)

    expect(page.locator(".bag")).to_contain_text("Sac 88")
    press(page, "Coups")

    unseen = page.locator("#unseen li").all_inner_texts()
    assert unseen[:5] == ["A×9", "B×2", "C×2", "D×3", "E×13"]
    assert (unseen[-1], "J" in unseen, "K" in unseen) == ("V×2", True, False)


def test_sound_has_a_switch_that_is_remembered(visit, zoe, game):
    count = """window.notes = 0; const start = OscillatorNode.prototype.start;
      OscillatorNode.prototype.start = function (at) { notes++; start.call(this, at); };
      const Audio = AudioContext; AudioContext = function () { return window.audio = new Audio(); };
    """
    page = visit(zoe, game, before=lambda page: page.add_init_script(count))
    page.click("#H8")
    wait_for(page, "audio.state === 'running'")
    page.keyboard.type("t")
    assert page.evaluate("notes") > 0

    press(page, "Son On")
    page.reload()
    type_word(page, "H8", "te")

    expect(page.locator("#sound")).to_have_text("Son Off")
    assert page.evaluate("notes") == 0


def test_a_refused_word_is_proposed_and_a_played_one_looked_up(visit, zoe, game):
    page = visit(zoe, game)
    type_word(page, "H8", "tsk\n")
    expect(page.locator("#notice")).to_contain_text("Ce n’est pas la liste officielle.")
    press(page, "Proposer ce mot")
    expect(page.locator("#notice")).to_contain_text("Merci")

    press(page, "Rappel")
    page.keyboard.type("rates\n")
    page.locator("#turns").get_by_role("link", name="RATES").click()

    link = page.locator("#entry").get_by_role("link", name="rater")
    expect(link).to_have_attribute("href", "https://fr.wiktionary.org/wiki/rater#Fran%C3%A7ais")


def test_in_training_hints_tell_the_square_the_length_then_lay_the_word(visit, zoe):
    page = visit(zoe, "/chevalet/")
    page.click("#play-bot summary")
    page.get_by_label("Entraînement").check()
    press(page, "Jouer contre le robot")
    page.wait_for_selector("#game[data-connected]")
    expect(page.locator("#notice")).to_contain_text("À vous")

    game = ChevaletGame.objects.get(seats__player=zoe)
    rig(game, board=board_with("H8 OU"), racks=("AEINRST", "AEINRST"))
    page.reload()
    page.wait_for_selector("#game[data-connected]")

    page.dblclick("#hint")
    expect(page.locator("#notice")).to_have_text(
        re.compile(r"^Le mot part de [A-O]\d+, vers [^.]+\.$")
    )
    for told in ("lettres.", "Suggestion"):
        expect(page.locator("#board .pending")).to_have_count(0)
        page.wait_for_timeout(600)
        press(page, "Indice")
        expect(page.locator("#notice")).to_contain_text(told)
    page.keyboard.press("Enter")

    expect(page.locator("#turns .mine")).to_have_count(1)


def test_the_end_offers_a_rematch_that_the_other_starts(visit, zoe, noel):
    game = table(zoe, noel, passes=3)
    page, opponent = visit(zoe, game), visit(noel, game)
    pass_turn(page)

    press(page, "Revanche")
    expect(opponent.locator("#outcome")).to_contain_text("vous propose une revanche")
    press(opponent, "Revanche")

    expect(opponent.locator("#notice")).to_have_text("À vous de jouer.")
    expect(page.locator("#notice")).to_contain_text("réfléchit")
    assert page.url == opponent.url


def test_tile_then_square_goes_on_working_and_a_double_tap_is_one(visit, zoe, game):
    page = visit(zoe, game, TABLET)

    for letter, square in (("T", "#B2"), ("E", "#C2")):
        page.tap(tile(letter))
        double_tap(page, square)
        expect(page.locator(f"{square} .pending")).to_be_visible()
    assert laid_on(page) == {"B2": "T", "C2": "E"}

    double_tap(page, "#exchange")
    expect(page.locator("#notice")).to_have_text("Choisissez les lettres à changer.")


@pytest.mark.parametrize("has_left", [False, True], ids=["offline", "dead link"])
def test_an_exchange_that_is_taken_back_is_never_played(visit, zoe, game, has_left):
    wire = Wire()
    page = visit(zoe, game, before=wire.tap)
    wire.is_silent = True
    if not has_left:
        wire.cut()
        page.wait_for_selector("#game:not([data-connected])")
    page.keyboard.type("3k")
    page.keyboard.press("Enter")

    press(page, "Garder tout")

    expect(page.locator("#notice")).to_contain_text("parti" if has_left else "pas envoyé")
    wire.is_silent = False
    wire.cut()
    page.wait_for_selector("#game:not([data-connected])")
    page.wait_for_selector("#game[data-connected]")
    pass_turn(page)
    wait_for_move(page, 1)
    assert [move.command for move in game.moves.all()] == ["pass"]


def test_laid_tiles_outlive_a_reload_and_a_block(visit, zoe, game):
    page = visit(zoe, game)
    type_word(page, "H8", "tas")
    page.keyboard.type("u")

    page.reload()
    press(page, "Parler")
    press(page, "Bloquer ce joueur")

    expect(page.locator("#notice")).to_contain_text("ne peut plus vous parler")
    assert laid_on(page) == {"H8": "T", "H9": "A", "H10": "S", "H11": "u"}
    page.keyboard.press("Backspace")
    page.click("#play")
    wait_for_move(page, 1)
    page.reload()
    assert laid_on(page) == {}
