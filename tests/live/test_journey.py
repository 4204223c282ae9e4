"""A whole evening on a new site, from signing up to being paid by the real beat and worker."""

import contextlib
import re
import signal
import sqlite3
from datetime import date, timedelta

from playwright.sync_api import expect

from accounts.shared.closing_time import closing_on
from tests.waiting import wait_until

from .conftest import TABLET
from .hands import (
    follow,
    pass_turn,
    position_on,
    press,
    sign_up,
    take_turn,
    view_on,
    wait_for_move,
    win_freecell,
)
from .processes import Site

BADGE_REWARDS = """
    SELECT COALESCE(SUM(amount), 0) FROM accounts_entry
    JOIN accounts_player ON wallet_id = accounts_player.id
    WHERE reason = 'badge' AND username = ?
"""


def test_two_players_sign_up_play_both_games_and_are_paid_at_21(tmp_path, new_page, french):
    # Far from the end of a month, when the quest would pay too.
    closing = closing_on(date(2027, 3, 10))
    with Site(tmp_path) as site:
        site.serve(at=closing - timedelta(hours=3))
        eloise, noel = new_page(site), new_page(site, TABLET)
        for page, name in ((eloise, "Éloïse"), (noel, "Jean-Noël")):
            sign_up(page, name)
            expect(page.locator("h1")).to_contain_text(name)
            expect(page.locator("#balance")).to_have_text("200 jetons")
            expect(page.locator("#hearth .countdown")).to_have_text(re.compile(r"2 h \d\d min"))

        quit_a_freecell_game(noel)
        play_chevalet_across_a_crash(site, closing, eloise, noel, french)
        enter_both_championships(eloise, noel, french)

        # From here on nobody acts: only beat can bring 21:00 about.
        assert "Closed the round" not in site.server.output
        eloise.evaluate("window.isTheSamePage = true")
        site.jump_to(closing - timedelta(seconds=1), as_time_passing=True)
        expect(eloise.locator("#results .mine")).to_contain_text("300 jetons")
        expect(eloise.locator("#notices")).to_contain_text("Bravo")
        expect_balance(site, eloise, "Éloïse", 495)
        assert eloise.evaluate("window.isTheSamePage")
        expect(eloise.locator("#attempts-left")).to_contain_text("10 essais")
        noel.goto("/championship/chevalet/")
        expect(noel.locator("#results .mine")).to_contain_text("300 jetons")
        expect_balance(site, noel, "Jean-Noël", 490)

        # A site that is off at 21:00 pays when it starts, and nothing twice.
        press(noel, "Tenter un essai")
        score_and_resign(noel, french)
        # Ten minutes have passed for beat too.
        wait_until(lambda: list(tmp_path.glob("backups/nightly-*.zip")))
        site.server.stop()
        site.serve(at=closing + timedelta(days=2, hours=1))
        noel.goto("/")
        expect_balance(site, noel, "Jean-Noël", 785)


def expect_balance(site, page, name, without_badges):
    """The tiles are drawn at random, and a good game earns a badge with tokens of its own."""

    def is_shown():
        with contextlib.closing(
            sqlite3.connect(site.folder / "veillee.sqlite3", timeout=20)
        ) as database:
            (rewards,) = database.execute(BADGE_REWARDS, [name]).fetchone()
        return page.locator("#balance").inner_text().split()[0] == str(without_badges + rewards)

    wait_until(is_shown, page.locator("#balance").inner_text)


def quit_a_freecell_game(page):
    press(page, "Jouer à FreeCell")
    press(page, "Je connais les règles")
    page.wait_for_selector("#game[data-connected]")
    assert sum(map(len, position_on(page).columns)) == 52
    press(page, "Quitter")
    press(page, "Oui, quitter")
    expect(page.locator("#final-score")).to_have_text(re.compile(r"^(0|\d+00)$"))
    follow(page, "Veillée")


def play_chevalet_across_a_crash(site, closing, host, guest, lexicon):
    follow(guest, "Jouer à Chevalet")
    follow(host, "Jouer à Chevalet")
    press(host, "Ouvrir une table")
    press(guest, "S’asseoir")
    pages = (host, guest)
    for page in pages:
        page.wait_for_selector("#game[data-status=playing][data-connected]")

    while not (view := view_on(host))["is_over"]:
        page, number = pages[view["to_move"]], view["number"]
        if number == 0:
            pass_turn(page)
        elif number == 1:
            press(page, "Changer")
            page.locator("#rack .tile").first.click()
            press(page, "Changer ces lettres")
        else:
            take_turn(page, lexicon)
        for page in pages:
            wait_for_move(page, number + 1)
        if number == 5:
            site.server.stop(signal.SIGKILL)
            expect(host.locator("#link")).to_contain_text("Connexion perdue")
            site.serve(at=closing - timedelta(hours=2))
            for page in pages:
                page.wait_for_selector("#game[data-connected]")

    assert view["ending"] in ("out", "passes")
    assert view["timeouts"] == [0, 0]
    assert view["scores"] == view_on(guest)["scores"]
    expect(host.locator("#reckoning .total td")).to_have_text(list(map(str, view["scores"])))
    assert host.locator("#board").inner_text() == guest.locator("#board").inner_text()


def enter_both_championships(eloise, noel, lexicon):
    for page in (eloise, noel):
        page.goto("/")
        follow(page, "Championnat de FreeCell")
        expect(page.locator("#ranking")).to_contain_text("après une première partie")
        press(page, "Tenter un essai")
        page.wait_for_selector("#game[data-connected]")
    assert position_on(eloise) == position_on(noel)
    win_freecell(eloise)
    follow(eloise, "Voir le classement")
    expect(eloise.locator("#ranking .mine")).to_contain_text("Éloïse")

    noel.goto("/championship/chevalet/")
    press(noel, "Tenter un essai")
    score_and_resign(noel, lexicon)


def score_and_resign(page, lexicon):
    page.wait_for_selector("#game[data-connected]")
    while (view := view_on(page))["points"][0] < 80:
        take_turn(page, lexicon)
        wait_for_move(page, view["number"] + 2)
    press(page, "Abandonner")
    press(page, "Oui, j’abandonne")
    follow(page, "Voir le classement")
    expect(page.locator("#ranking .mine")).to_contain_text("Jean-Noël")
