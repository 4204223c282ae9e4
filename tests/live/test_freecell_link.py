"""The player never waits for the server, and the server has the last word."""

import pytest
from playwright.sync_api import expect

from games.freecell.actions import start_game
from games.freecell.engine import deal, solve
from games.referees import reloaded
from tests.playing import send
from tests.waiting import wait_until

from .hands import click_move, play_out, position_on, wait_for_move
from .wire import Wire

LATENCY = """
  const send = WebSocket.prototype.send;
  WebSocket.prototype.send = function (message) {
    setTimeout(() => this.readyState === 1 && send.call(this, message), 300);
  };
"""


@pytest.fixture
def game(zoe):
    return start_game(zoe, number=1)


def win_fast(page, meanwhile=lambda count: None):
    made = []

    def make_move(page, position, move):
        meanwhile(len(made))
        click_move(page, position, move)
        made.append(move)

    play_out(page, solve(deal(1), seconds=600).moves, make_move)
    return made


def assert_all_arrived(page, game, made):
    expect(page.locator("#outcome")).to_contain_text("Gagné")
    assert [move.command[:2] for move in game.moves.all()] == [str(move)[:2] for move in made]


def test_with_300_ms_of_latency_a_fast_player_loses_no_move(visit, zoe, game):
    page = visit(zoe, game, before=lambda page: page.add_init_script(LATENCY))

    assert_all_arrived(page, game, win_fast(page))


@pytest.mark.full
def test_ten_seconds_offline_hold_nobody_up(visit, zoe, game):
    wire = Wire()
    page = visit(zoe, game, before=lambda page: (wire.tap(page), page.clock.install()))

    def go_offline(count):
        wire.is_silent = count >= 5

    made = win_fast(page, go_offline)
    assert reloaded(game).move_count <= 5
    page.clock.run_for(10_000)
    expect(page.locator("#link")).to_contain_text("Connexion perdue")
    wire.is_silent = False
    wire.cut()

    assert_all_arrived(page, game, made)


def test_when_the_server_disagrees_its_position_wins_and_the_page_says_so(visit, zoe, game):
    wire = Wire()
    page, other_tab = visit(zoe, game, before=wire.tap), visit(zoe, game)
    wire.held = []
    other_tab.keyboard.type("1a")
    wait_for_move(other_tab, 1)

    page.keyboard.type("2b3c")
    assert position_on(page) == deal(1).play("2b").play("3c")
    wire.release()

    expect(page.locator("#notice")).to_contain_text("position qui fait foi")
    assert position_on(page) == deal(1).play("1a")
    page.keyboard.type("4d")
    wait_for_move(other_tab, 2)
    assert position_on(other_tab) == position_on(page) == reloaded(game).progress.position


def test_moves_leave_at_once_while_the_site_is_slow_to_answer(visit, zoe, game):
    wire = Wire()
    page = visit(zoe, game, before=wire.tap)
    wire.held = []

    page.keyboard.type("1a2b3c")

    # The wire runs only while Playwright does.
    wait_until(lambda: page.wait_for_timeout(20) or reloaded(game).move_count == 3)
    assert wire.connections == 1


def test_a_tap_is_not_lost_while_the_scripts_are_on_their_way(visit, zoe, game):
    page, held = visit(zoe, "/"), []
    page.route("**/freecell/main.js", lambda route: held.append(route))
    page.goto(send(zoe, game, "1a", "quit").get_absolute_url(), wait_until="commit")
    button = page.locator("[data-replay]")
    button.wait_for(state="attached")
    page.wait_for_timeout(500)
    expect(page.locator("#game > :visible")).to_have_count(0)

    held[0].continue_()
    button.click()
    expect(page.get_by_role("slider")).to_be_visible()
