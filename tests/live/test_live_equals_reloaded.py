"""Whatever has happened to a table, it shows what a reload would."""

import random
from datetime import timedelta
from pathlib import Path

import pytest

from games.chevalet.actions import ask_rematch
from games.freecell.actions import start_game
from games.freecell.engine import solve
from games.models import Phrase
from games.referees import reloaded
from tests.playing import table
from tests.waiting import wait_until

from .hands import pass_turn, press, take_turn, view_on
from .wire import Wire

SEEDS = [1, *(pytest.param(seed, marks=pytest.mark.full) for seed in range(2, 12))]
SHOWN = (Path(__file__).parent / "read_table.js").read_text()


class Table:
    """A page that lives through everything, and a second tab that is reloaded."""

    def __init__(self, visit, player, game):
        self.wire = Wire()
        self.page = visit(player, game, before=self.wire.tap)
        self.fresh = self.page.context.new_page()
        self.game, self.moment, self.story = game, None, []

    def without_the_link(self, happen):
        self.wire.is_silent = True
        happen()
        self.wire.is_silent = False
        self.wire.cut()

    def replay(self, moment):
        self.moment = moment
        self.show_moment(self.page)

    def show_moment(self, page):
        if not page.locator("#moment").is_visible():
            press(page, "Revoir")
        page.locator("#moment").fill(str(self.moment))

    def check(self, event):
        self.story.append(event)
        self.fresh.goto(self.game.get_absolute_url())
        self.fresh.wait_for_selector("#game[data-connected]")
        if self.moment is not None:
            self.show_moment(self.fresh)

        def differences():
            live, fresh = self.page.evaluate(SHOWN), self.fresh.evaluate(SHOWN)
            return {name: (live[name], fresh[name]) for name in live if live[name] != fresh[name]}

        wait_until(lambda: not differences(), lambda: f"After {self.story}: {differences()}")
        self.page.wait_for_selector("#game[data-connected]")


@pytest.mark.parametrize("seed", SEEDS)
def test_chevalet(visit, zoe, noel, french, seed):
    dice = random.Random(seed)
    game = table(zoe, noel, turn_time=timedelta(minutes=5))
    mine, theirs = Table(visit, zoe, game), visit(noel, game)

    def say():
        said = view_on(theirs)["seats"][1]["phrase"]
        phrase = dice.choice([each for each in Phrase if each != said])

        # The site takes one phrase every two seconds.
        def is_said():
            press(theirs, "Parler")
            theirs.click(f"#phrases [value={phrase.value}]")
            theirs.wait_for_timeout(400)
            return view_on(theirs)["seats"][1]["phrase"] == phrase

        wait_until(is_said)

    def move():
        now = reloaded(game)
        page = (mine.fresh, theirs)[now.to_move]
        page.wait_for_selector(f"#game[data-number='{now.move_count}']")
        take_turn(page, french) if dice.random() < 0.8 or now.match.passes else pass_turn(page)
        page.wait_for_selector(f"#game[data-number='{now.move_count + 1}']")

    def resign():
        press(theirs, "Abandonner")
        press(theirs, "Oui, j’abandonne")
        theirs.wait_for_selector(".ending")

    def step_back():
        mine.replay(dice.randrange(reloaded(game).move_count))

    def offer_rematch():
        ask_rematch(noel, game)
        # This process tells no socket: a phrase does.
        say()

    mine.check("start")
    playing, over = [move, move, move, say], [step_back, say, offer_rematch]
    for event in [*dice.sample(playing, 4), resign, step_back, *dice.sample(over, 3)]:
        is_cut = event is not step_back and dice.random() < 0.4
        mine.without_the_link(event) if is_cut else event()
        mine.check((event.__name__, is_cut))


def first_key_move(position):
    return str(solve(position, seconds=60).moves[0])[:2]


@pytest.mark.parametrize("seed", SEEDS)
def test_freecell(visit, zoe, seed):
    dice = random.Random(seed)
    # The first seed's keys lead to a position with no move left.
    number = 3374 if seed == 1 else seed
    keys = "6d 8c 7b 1a 51 86".split() if seed == 1 else None
    mine = Table(visit, zoe, game := start_game(zoe, number=number))

    mine.check("start")
    for step in range(6):
        position = reloaded(game).progress.position
        typed = keys[step] if keys else first_key_move(position)
        page, is_cut = dice.choice([mine.page, mine.fresh]), dice.random() < 0.4

        def play(page=page, typed=typed, number=step + 1):
            page.keyboard.type(typed.replace("h", "f"))
            if page is mine.fresh:
                page.wait_for_selector(f"#game[data-number='{number}']")

        mine.without_the_link(play) if is_cut else play()
        mine.page.wait_for_selector(f"#game[data-number='{step + 1}']")
        mine.check((typed, page is mine.fresh, is_cut))
    if keys:
        assert "Plus aucun coup" in mine.fresh.locator("#notice").inner_text()
    press(mine.fresh, "Quitter")
    press(mine.fresh, "Oui, quitter")
    mine.page.wait_for_selector(".ending")
    mine.check("quit")
    mine.replay(dice.randrange(6))
    mine.wire.cut()
    mine.page.wait_for_selector("#game:not([data-connected])")
    mine.page.wait_for_selector("#game[data-connected]")
    mine.check("a cut during the replay")
