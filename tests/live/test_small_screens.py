"""Every state of a table, on every small screen, with the longest names."""

import os
from datetime import timedelta
from pathlib import Path

import pytest
from playwright.sync_api import expect

from games.chevalet import actions as chevalet
from games.freecell.actions import start_game
from tests.drawing import board_with
from tests.playing import new_player, rig, send

from .conftest import PHONE, numbers
from .hands import click_card, press, type_word

SCREENS = [(375, 667), (390, 720), (740, 340), (844, 390), (768, 1024), (1024, 768)]

MEASURE = (Path(__file__).parent / "measure_screen.js").read_text()


def measure(page, state, playable):
    found = {}
    for width, height in SCREENS:
        page.set_viewport_size({"width": width, "height": height})
        found[state, width, height] = page.evaluate(MEASURE, playable)
        if folder := os.environ.get("VEILLEE_TEST_SCREENSHOTS"):
            page.screenshot(path=f"{folder}/{state}-{width}x{height}.png")
    return found


def chevalet_states(visit):
    host, guest = (new_player(f"Marie-Wilhelmine W{next(numbers):06}") for _ in range(2))
    assert len(host.username) == 24
    game = chevalet.open_table(host, turn_time=timedelta(minutes=5), is_rated=True, invitee=guest)
    page = visit(host, game, PHONE)
    yield page, "waiting", None
    chevalet.join_table(guest, game)
    board = board_with("H4 MAISONS")
    rig(game, racks=("KWXZQJA", "AEIOUST"), board=board, to_move=0, timeouts=(1, 1))
    type(game).objects.filter(pk=game.pk).update(to_move=0)
    other = visit(guest, game)
    page.reload()
    page.wait_for_selector("#game[data-connected]")
    yield page, "playing", ".square, #rack .tile"
    type_word(page, "I4", "kwxz")
    page.keyboard.press("Enter")
    other.close()
    expect(page.locator("#notice")).to_contain_text("KWXZ, MK, AW, IX et SZ ne sont pas")
    yield page, "refused", ".square, #rack .tile"
    page.set_viewport_size({"width": 375, "height": 667})
    press(page, "Lire")
    expect(page.locator("#whole-notice")).to_contain_text("pas la liste officielle")
    expect(page.locator("#whole-notice button").first).to_have_text("Proposer ces mots")
    page.keyboard.press("Escape")
    press(page, "Rappel")
    expect(page.locator("#notice")).to_have_text("À vous de jouer.")
    page.keyboard.type("3k")
    expect(page.locator(".absent").last).to_be_visible()
    yield page, "exchanging", ".square, #rack .tile"
    send(host, game, "pass")
    send(guest, game, "resign")
    page.reload()
    yield page, "finished", None
    press(page, "Revoir")
    yield page, "replaying", None


def freecell_states(visit):
    player = new_player(f"Marie-Wilhelmine W{next(numbers):06}")
    noel = new_player(f"Noël {next(numbers)}")
    page = visit(player, start_game(player, number=1), PHONE)
    yield page, "playing", ".slot"
    page.keyboard.type("1a2b3c4d56")
    expect(page.locator("#notice")).to_contain_text("ne va pas sur")
    yield page, "refused", ".slot"
    challenge = chevalet.open_table(noel, turn_time=None, invitee=player)
    page.reload()
    page.wait_for_selector(".alert")
    yield page, "challenged", ".slot"
    chevalet.close_table(player, challenge)
    press(page, "Plus tard")
    press(page, "Quitter")
    press(page, "Oui, quitter")
    page.wait_for_selector(".ending")
    yield page, "finished", None
    press(page, "Revoir")
    press(page, "Pause")
    yield page, "replaying", ".slot"


def training_states(visit):
    player = new_player(f"Élève {next(numbers)}")
    page = visit(player, start_game(player, number=1, is_training=True), PHONE)
    press(page, "Indice")
    expect(page.locator("#notice")).to_contain_text("Suggestion")
    yield page, "playing", ".slot"


def lesson_states(visit):
    page = visit(new_player(f"Élève {next(numbers)}"), "/freecell/lesson/", PHONE)
    yield page, "playing", ".column .slot"
    click_card(page, "KS", position={"x": 20, "y": 8})
    expect(page.locator("#notice")).not_to_be_empty()
    yield page, "refused", ".column .slot"


@pytest.mark.parametrize(
    "states", [chevalet_states, freecell_states, training_states, lesson_states]
)
def test_the_board_keeps_its_size_and_nothing_covers_it(visit, states):
    kind, found = states.__name__.removesuffix("_states"), {}
    for page, state, playable in states(visit):
        found |= measure(page, f"{kind}-{state}", playable)

    faults = []
    for (state, *screen), seen in found.items():
        is_finished = state.endswith("finished")
        has_list = kind == "chevalet" and not state.endswith("waiting")
        checks = {
            "size": seen["size"] >= 0.9 * found[f"{kind}-playing", *screen]["size"] > 0,
            "width": seen["width"] == screen[0],
            "covered": not seen["covered"],
            "out_of_reach": not seen["out_of_reach"],
            "list": seen["list"] in ("readable", "Coups") or not has_list,
            "main_actions": seen["main_actions"] == is_finished,
            "rows_of_others": seen["rows_of_others"] == is_finished,
        }
        faults += [(state, screen, name, seen[name]) for name, holds in checks.items() if not holds]
    assert not faults, faults
