"""What a screen reader gets: the accessibility tree and the live regions."""

import re
from datetime import timedelta

import pytest
from playwright.sync_api import expect

from games.chevalet.actions import open_table
from games.chevalet.engine import Board, find_plays
from games.chevalet.engine.squares import CENTRE, parse_square
from games.chevalet.engine.tiles import JOKER
from tests.playing import send, table

from .conftest import DESKTOP, PHONE
from .hands import serious_faults, type_word, wait_for_move


@pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_axe_finds_nothing_serious_in_a_game_of_chevalet(visit, zoe, noel, device):
    game = send(noel, table(noel, zoe, racks=("OU", "K?ERSTA")), "lay H8=O H9=U")
    page = visit(zoe, game, device)
    type_word(page, "H10", "k\n")
    expect(page.locator("#notice button")).to_be_visible()
    assert serious_faults(page) == []

    page.keyboard.press("?")
    assert serious_faults(page) == []

    page.keyboard.press("Escape")
    send(noel, game, "resign")
    page.reload()
    assert serious_faults(page) == []


def test_axe_finds_nothing_serious_around_the_games(visit, zoe, noel):
    table(zoe, noel)
    open_table(noel, turn_time=timedelta(minutes=1), invitee=zoe)
    waiting = open_table(zoe, turn_time=timedelta(minutes=1), is_private=True)
    page = visit(zoe, "/")

    for path in (
        "/",
        "/chevalet/",
        "/preferences/",
        "/championship/chevalet/",
        waiting.get_absolute_url(),
    ):
        page.goto(path)
        assert serious_faults(page) == [], path


class Listener:
    """A player who uses keys alone, and knows only what is read out."""

    def __init__(self, page):
        self.page, self.keys = page, page.keyboard

    def rack(self):
        self.keys.press("4")
        letters = re.search(r"chevalet\s:\s(.*?)\.", self.page.locator("#spoken").inner_text())[1]
        return letters.replace("joker", JOKER).replace(", ", "")

    def board(self):
        rows = [["."] * 15 for _ in range(15)]
        cells = self.page.get_by_role("grid").aria_snapshot()
        for name, joker, letter in re.findall(r'gridcell "(\w+), (joker )?([A-Z])[,"]', cells):
            row, col = parse_square(name)
            rows[row][col] = letter.lower() if joker else letter
        return Board.from_rows(map("".join, rows))

    def play(self, lexicon):
        board = self.board()
        if not (plays := find_plays(board, self.rack(), lexicon)):
            for key in ("2", "Tab", "Enter"):
                self.keys.press(key)
            return
        best = max(plays, key=lambda play: play.score)
        tiles = board.new_tiles(best)
        self.go_to(min(tiles), best.direction)
        for letter in tiles.values():
            self.keys.type(JOKER + letter if letter.islower() else letter)
        expect(self.page.locator("#spoken")).to_contain_text(f"{best.score} point")
        self.keys.press("Enter")

    def go_to(self, square, direction):
        self.keys.press("ArrowUp")
        for wanted, centre, keys in zip(
            square, CENTRE, (("Up", "Down"), ("Left", "Right")), strict=True
        ):
            for _ in range(abs(wanted - centre)):
                self.keys.press("Arrow" + keys[wanted > centre])
        active = self.page.locator(":focus").get_attribute("aria-activedescendant")
        assert parse_square(active) == square
        wanted = {"across": "horizontal", "down": "vertical"}[direction]
        while self.page.locator("#spoken").inner_text() != wanted:
            self.keys.press("Space")


@pytest.mark.full
def test_a_whole_game_is_played_by_keys_from_what_is_read_out(visit, zoe, noel, french):
    game = table(zoe, noel)
    players = [Listener(visit(player, game)) for player in (zoe, noel)]
    outcome = players[0].page.locator("#outcome[role=status]")

    turn = 0
    while not outcome.inner_text():
        player = players[turn % 2]
        expect(player.page.locator("#notice[role=status]")).to_contain_text("À vous de jouer")
        player.play(french)
        turn += 1
        for each in players:
            wait_for_move(each.page, turn)

    assert turn > 10
    expect(outcome).to_contain_text("Score final")
