"""A player is told of their games on whatever page they have open."""

import re
from datetime import timedelta

import pytest
from playwright.sync_api import expect

from games.freecell.actions import start_game
from games.models import DAY
from tests.playing import send, table

from .conftest import PHONE, TABLET
from .hands import follow, pass_turn, press, serious_faults, set_hidden, wait_for

# What a headless browser neither plays nor shows.
SPIES = """
window.notes = 0;
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (at) { notes++; start.call(this, at); };
window.notified = [];
window.Notification = class {
  static permission = "default";
  static async requestPermission() { Notification.permission = "granted"; }
  constructor(title, { body }) { notified.push(body); }
};
"""
BOX = "element => element.getBoundingClientRect().toJSON()"
PHONE_ON_ITS_SIDE = {**PHONE, "viewport": {"width": 740, "height": 340}}


def spy(page):
    page.add_init_script(SPIES)


def overlap(page, one, other):
    a, b = (page.locator(selector).first.evaluate(BOX) for selector in (one, other))
    across = min(a["right"], b["right"]) - max(a["left"], b["left"])
    return min(across, min(a["bottom"], b["bottom"]) - max(a["top"], b["top"])) > 1


def challenge(visit, host, guest):
    page = visit(host, "/chevalet/")
    page.click("#open-table summary")
    page.get_by_label("Défier un joueur").fill(guest.username)
    press(page, "Ouvrir une table")
    return page


def test_a_host_who_plays_freecell_meanwhile_is_told_that_someone_sat(visit, zoe, noel):
    host = visit(zoe, "/chevalet/", TABLET, before=spy)
    press(host, "Ouvrir une table")
    link = host.locator("#invitation").input_value()
    host.goto(start_game(zoe, number=1).get_absolute_url())
    host.wait_for_selector("#game[data-connected]")
    host.locator("h1").tap()
    guest = visit(noel, link)

    press(guest, "S’asseoir")

    expect(host.locator("#alerts")).to_contain_text(f"Votre partie contre {noel} a commencé")
    expect(host).to_have_title(re.compile("^La partie commence"))
    wait_for(host, "notes > 0")
    assert serious_faults(host) == []
    expect(guest.locator("#absence")).to_contain_text("n’a pas encore ouvert")
    follow(host, "Jouer")
    expect(guest.locator("#absence")).to_be_empty()
    expect(host.locator(".alert")).to_have_count(0)


def test_the_banner_covers_no_board_moves_nothing_and_lets_an_early_tap_through(visit, zoe, noel):
    games = [start_game(zoe, number=1), table(zoe, noel)]
    pages = [visit(zoe, game, size) for game in games for size in (PHONE, PHONE_ON_ITS_SIDE)]
    boxes = [page.locator("#game").evaluate(BOX) for page in pages]
    for page in pages[:2]:
        # The other game awaits a move already.
        press(page, "Plus tard")
    for page in pages:
        page.evaluate(
            """document.body.addEventListener("live:alerts", () => {
              const { x, y, width, height } = sound.getBoundingClientRect();
              window.underTheFinger = document.elementFromPoint(x + width / 2, y + height / 2).id;
            })"""
        )

    challenge(visit, noel, zoe)

    for page, box in zip(pages, boxes, strict=True):
        expect(page.locator(".alert:visible")).to_contain_text("vous défie")
        assert page.locator("#game").evaluate(BOX) == box
        assert not overlap(page, ".alert:visible", "#board, .piles")
        assert page.evaluate("underTheFinger") == "sound"
    press(pages[0], "Plus tard")
    expect(pages[0].locator(".alert:visible")).to_have_count(0)
    follow(pages[2], "Voir")
    expect(pages[2].get_by_role("heading")).to_contain_text(f"{noel} attend un adversaire")


@pytest.mark.parametrize("turn_time", [timedelta(minutes=3), DAY], ids=["minutes", "a day"])
def test_a_hidden_analysis_notifies_of_a_turn_elsewhere_if_allowed(visit, zoe, noel, turn_time):
    over = send(zoe, table(zoe, noel), "pass", "resign")
    game = table(noel, zoe, turn_time=turn_time)
    opponent, page = visit(noel, game), visit(zoe, "/preferences/", before=spy)
    press(page, "Me prévenir sur cet appareil")
    expect(page.get_by_text("Me prévenir sur cet appareil")).to_be_hidden()
    page.goto(f"/chevalet/analysis/{over.code}/")
    page.wait_for_selector("body[data-live]")
    page.evaluate("Notification.requestPermission()")
    set_hidden(page, True)

    pass_turn(opponent)

    expect(page).to_have_title(re.compile("^À vous"))
    [notified] = page.evaluate("notified")
    assert notified.startswith(f"À vous de jouer contre {noel}")
    page.reload()
    # A slow game is told once, and not on every page.
    expect(page.locator(".alert:visible")).to_have_count(int(turn_time < DAY))
