"""A short evening in real Firefox and WebKit. Every other browser test runs in Chromium."""

import pytest
from selenium.webdriver import ActionChains
from selenium.webdriver.common.actions.pointer_input import PointerInput
from selenium.webdriver.common.by import By

from accounts.models import Player
from games.freecell.actions import start_game
from games.freecell.engine import deal
from games.referees import reloaded
from tests.playing import PASSWORD, table
from tests.waiting import wait_until

from .drivers import firefox, webkit
from .relay import Relay


class Visitor:
    def __init__(self, driver, url, pointer):
        self.driver, self.url, self.pointer = driver, url, pointer

    def open(self, path):
        self.driver.get(self.url + path)

    def open_game(self, game):
        self.open(game.get_absolute_url())
        self.find("#game[data-connected]")
        self.run("window.errors = []; onerror = (message) => errors.push(message)")

    def run(self, script):
        return self.driver.execute_script(script)

    def find(self, selector):
        found = wait_until(
            lambda: self.driver.find_elements(By.CSS_SELECTOR, selector),
            lambda: f"No {selector} in: {self.run('return document.body.innerText')}",
        )
        return found[0]

    def hand(self):
        return ActionChains(self.driver, duration=0, devices=[PointerInput(self.pointer, "hand")])

    def tap(self, selector):
        self.hand().click(self.find(selector)).perform()

    def drag(self, source, destination):
        hand = self.hand().click_and_hold(self.find(source)).move_by_offset(0, -20)
        hand.move_to_element(self.find(destination)).release().perform()

    def assert_fits(self, selector, *, least_width):
        box = self.run(
            f"return document.querySelector('{selector}').getBoundingClientRect().toJSON()"
        )
        width, height = self.run("return [innerWidth, innerHeight]")
        assert box["width"] >= least_width
        assert 0 <= box["x"] <= width - box["width"]
        assert 0 <= box["y"] <= height - box["height"]


# WebKitGTK's driver has no finger.
@pytest.mark.parametrize(("launch", "pointer"), [(firefox, "touch"), (webkit, "mouse")])
def test_a_newcomer_plays_both_games_across_a_cut(site, noel, require, tmp_path, launch, pointer):
    with Relay(site) as link, launch(require, tmp_path) as driver:
        visitor = Visitor(driver, link.url, pointer)
        player = sign_up(visitor, f"Léa {launch.__name__}")
        play_freecell(visitor, start_game(player, number=1))
        play_chevalet(visitor, table(player, noel, racks=("OUESTRA", "KWXYJQH")), link)


def sign_up(visitor, name):
    visitor.open("/")
    assert not visitor.find("#old-browser").is_displayed()
    visitor.tap(".visitor .button")
    for field, text in (("username", name), ("password1", PASSWORD), ("password2", PASSWORD)):
        visitor.find(f"[name={field}]").send_keys(text)
    visitor.find(".sheet .main").click()
    visitor.find("#my-profile")
    return Player.objects.get(username=name)


def play_freecell(visitor, game):
    visitor.open_game(game)
    visitor.assert_fits("#card-6S .card", least_width=50)

    visitor.drag("#card-6S", "#pile-a")
    visitor.find("#pile-a #card-6S")
    visitor.tap("#card-9C")
    visitor.find("#card-9C[aria-pressed=true]")
    visitor.tap("#pile-b")

    visitor.find("#game[data-number='2']")
    assert reloaded(game).progress.position == deal(1).play("1a").play("2b")
    assert visitor.run("return errors") == []


def play_chevalet(visitor, game, link):
    visitor.open_game(game)
    visitor.assert_fits("#board", least_width=350)
    visitor.assert_fits("#O15", least_width=20)

    visitor.drag("#rack [data-letter=O]", "#E5")
    visitor.drag("#E5 .pending", "#H8")
    visitor.find("#H8 .pending")
    assert visitor.run("return getSelection().toString()") == ""
    visitor.tap("#rack [data-letter=U]")
    visitor.find("#rack .held[aria-pressed=true]")
    visitor.tap("#H9")
    visitor.find("#H9 .pending")

    link.cut()
    visitor.find("#game:not([data-connected])")
    visitor.tap("#play")
    assert reloaded(game).move_count == 0
    link.mend()

    visitor.find("#game[data-number='1'] #H9 .tile:not(.pending)")
    assert [move.command for move in game.moves.all()] == ["lay H8=O H9=U"]
    assert visitor.run("return errors") == []
