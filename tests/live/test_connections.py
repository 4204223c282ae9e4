import re
from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from games.chevalet.actions import start_bot_game
from games.models import Game
from games.referees import reloaded
from tests.playing import table

from .hands import pass_turn, take_turn, type_word, view_on, wait_for_move
from .wire import Wire


def shown_on(page):
    page.wait_for_selector("#game[data-connected]")
    shown = "#board, #turns, #bag, #unseen, .score, .to-move .name, #outcome"
    parts = page.locator(shown).all_inner_texts()
    return parts, {**view_on(page), "remaining_ms": None}


# Twelve turns go through every combination of cuts.
@pytest.mark.parametrize("most_turns", [12, pytest.param(100, marks=pytest.mark.full)])
def test_with_the_socket_cut_at_every_turn_no_move_is_lost_or_doubled(
    visit, zoe, noel, french, most_turns
):
    game, wires = table(zoe, noel), (Wire(), Wire())
    pages = [
        visit(player, game, before=wire.tap)
        for player, wire in zip((zoe, noel), wires, strict=True)
    ]
    second_tab = visit(zoe, game)

    turns = 0
    while turns < most_turns and not (view := view_on(second_tab))["is_over"]:
        seat = view["to_move"]
        wires[seat].cut_at_command = ("before", "after")[turns // 2 % 2]
        if turns % 3 == 0:
            wires[1 - seat].cut()
        take_turn(pages[seat], french)
        turns += 1
        for page in (*pages, second_tab):
            wait_for_move(page, turns)
            page.wait_for_selector("#game[data-connected]")

    assert game.moves.count() == turns > 10
    assert sum(wire.connections for wire in wires) > turns
    assert shown_on(pages[0]) == shown_on(second_tab)
    for page in pages:
        before = shown_on(page)
        page.reload()
        assert shown_on(page) == before


def test_a_word_that_ends_with_a_chosen_joker_is_sent_again_after_a_cut(visit, zoe, noel):
    game, wire = table(zoe, noel, racks=("O?", "A")), Wire()
    page = visit(zoe, game, before=wire.tap)
    type_word(page, "H8", "o?")
    page.click("#joker-picker [value=U]")
    wire.cut_at_command = "before"

    page.keyboard.press("Enter")

    wait_for_move(page, 1)
    assert game.moves.get().command == "lay H8=O H9=u"


def test_a_socket_that_dies_silently_gives_a_warning_then_the_move(visit, zoe, noel):
    game, wire = table(zoe, noel, racks=("OU", "A")), Wire()
    page, opponent = visit(noel, game, before=wire.tap), visit(zoe, game)

    page.evaluate("""() => new MutationObserver(() => {
      window.warning ||= document.getElementById("link").textContent;
    }).observe(document.getElementById("link"), { childList: true })""")

    wire.is_silent = True
    type_word(opponent, "H8", "ou\n")
    wait_for_move(opponent, 1)
    expect(page.locator("#H8")).to_be_empty()
    wire.is_silent = False

    expect(page.locator("#H8")).to_have_text("O1")
    assert "Connexion perdue" in page.evaluate("warning")
    expect(page.locator("#link")).to_be_empty()


def test_reconnecting_while_the_bot_thinks_brings_one_move_and_resets_no_clock(visit, zoe):
    game = start_bot_game(zoe, turn_time=timedelta(minutes=3))
    while game.to_move != 1:
        game = start_bot_game(zoe, turn_time=timedelta(minutes=3))
    wire = Wire()
    # The bot's task was sent from this process, so it thinks until a sweep asks again.
    page = visit(zoe, game, before=wire.tap)

    wire.cut()
    Game.objects.filter(pk=game.pk).update(bot_due_at=timezone.now())
    wait_for_move(page, 1)
    deadline = reloaded(game).deadline
    page.reload()

    assert shown_on(page)[1]["deadline"] == deadline.isoformat()
    assert (game.moves.count(), reloaded(game).deadline) == (1, deadline)


def test_the_page_says_when_the_opponent_has_left_and_when_they_are_back(visit, zoe, noel):
    game = table(zoe, noel, turn_time=timedelta(minutes=5))
    page, opponent = visit(zoe, game), visit(noel, game)
    pass_turn(page)

    opponent.goto("/")

    expect(page.locator("#absence")).to_contain_text(f"{noel} n’est plus là")
    expect(page.locator("#absence")).to_contain_text("Vous pouvez partir")
    opponent.get_by_role("link", name="Jouer", exact=True).click()
    expect(page.locator("#absence")).to_be_empty()


def test_the_clock_is_the_servers_and_warns_when_it_runs_low(visit, zoe, noel):
    game = table(zoe, noel)
    page = visit(zoe, game, before=lambda page: page.clock.set_system_time("2001-01-01T00:00:00"))
    clock = page.locator("[data-seat='0'] .clock")
    expect(clock).to_have_text(re.compile(r"^[23]:\d\d$"))

    page.clock.set_system_time("2001-01-01T05:00:00")
    expect(clock).to_have_text(re.compile(r"^2:[0-4]\d$|^2:5[0-7]$"))
    expect(page.locator(".low")).to_have_count(0)

    Game.objects.filter(pk=game.pk).update(deadline=timezone.now() + timedelta(seconds=20))
    expect(page.locator("[data-seat='0'].low")).to_be_visible()
    expect(page.locator("#spoken")).to_contain_text("Plus que")

    pass_turn(page)
    expect(page.locator(".to-move")).to_have_attribute("data-seat", "1")
    expect(page.locator(".low")).to_have_count(0)


def test_the_warning_is_spoken_though_the_device_had_counted_down_to_zero(visit, zoe, noel):
    game, wire = table(zoe, noel), Wire()

    def prepare(page):
        wire.tap(page)
        page.clock.set_system_time("2001-01-01T00:00:00")

    page = visit(zoe, game, before=prepare)
    wire.is_silent = True
    page.clock.set_system_time("2001-01-01T05:00:00")
    expect(page.locator(".low .clock")).to_have_text("0:00")

    # The next figure that the page hears is low already.
    Game.objects.filter(pk=game.pk).update(deadline=timezone.now() + timedelta(seconds=20))
    wire.is_silent = False
    wire.cut()

    expect(page.locator("#spoken")).to_contain_text("Plus que")


def test_a_word_taken_back_while_the_link_is_down_is_not_played(visit, zoe, noel):
    game, wire = table(zoe, noel, racks=("OUITRES", "A")), Wire()
    page = visit(zoe, game, before=wire.tap)
    wire.is_silent = True
    wire.cut()
    expect(page.locator("#link")).to_contain_text("perdue")

    type_word(page, "H8", "ou\n")
    expect(page.locator("#notice")).to_contain_text("partira dès le retour")
    page.keyboard.press("Escape")
    page.keyboard.type("tours\n")
    wire.is_silent = False
    wire.cut()

    expect(page.locator("#turns li")).to_contain_text(["TOURS"])
