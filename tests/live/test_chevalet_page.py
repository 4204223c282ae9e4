import random
import re
from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from games.chevalet.actions import start_bot_game
from games.chevalet.drawing import RULES
from games.chevalet.engine import IllegalPlay, Match, bots, find_plays
from games.chevalet.engine.squares import square_name
from games.models import Game
from games.referees import reloaded
from tests.drawing import board_with
from tests.playing import rig, table

from .conftest import DESKTOP, PHONE, TABLET, TABLET_ON_ITS_SIDE
from .hands import press, scrolls, type_word, view_on, wait_for_move

RACKS = ("TE?RSKA", "ZWXYJQH")


def pending(page):
    return page.locator("#board .pending")


def test_typing_steps_over_tiles_takes_the_joker_last_and_backspace_undoes(visit, zoe, noel):
    page = visit(zoe, table(zoe, noel, racks=RACKS, board=board_with("H8 OU")))

    type_word(page, "H7", "trees")
    page.keyboard.press("Backspace")

    expect(pending(page)).to_have_text(["T1", "R1", "E1", "E0"])
    expect(page.locator("#pending-score")).to_have_text("+5")
    page.keyboard.press("Enter")
    expect(page.locator("#notice")).to_contain_text("TOUREE n’est pas dans le lexique")
    expect(pending(page)).to_have_count(4)
    press(page, "Rappel")
    expect(page.locator("#rack .tile:visible")).to_have_count(7)


def test_a_word_is_laid_by_taps_alone_and_reaches_the_opponent(visit, zoe, noel):
    game = table(zoe, noel, racks=RACKS)
    page, opponent = visit(zoe, game, TABLET), visit(noel, game)

    page.tap("#H8")
    page.tap("#H8")
    for letter in "T?S":
        page.tap(f"#rack [data-letter='{letter}']")
        if letter == "?":
            page.tap("#joker-picker [value=E]")
    page.tap("#play")

    expect(opponent.locator("#I8 .joker")).to_have_text("E0")
    expect(opponent.locator("#turns")).to_contain_text("8H TeS +4")
    expect(opponent.locator("#notice")).to_contain_text(
        "pose TeS en 8H : 4 points. À vous de jouer."
    )
    expect(page.locator("#rack .tile:visible")).to_have_count(7)


def test_an_exchange_gives_back_the_chosen_tiles(visit, zoe, noel):
    game = table(zoe, noel, racks=RACKS, bag="BBBBBBB")
    page = visit(zoe, game)

    press(page, "Changer")
    page.click("#rack [data-letter=K]")
    page.click("#rack [data-letter=A]")
    press(page, "Changer ces lettres")

    expect(page.locator("#turns")).to_contain_text("change AK")
    assert reloaded(game).match.racks[0] == "TE?RSBB"


def test_the_worker_applies_a_timeout_and_the_page_follows(visit, zoe, noel):
    game = table(zoe, noel)
    Game.objects.filter(pk=game.pk).update(deadline=timezone.now() + timedelta(seconds=4))

    page = visit(noel, game)

    expect(page.locator("#turns")).to_contain_text("dépasse son temps")
    expect(page.locator("[data-seat='1'] .clock")).to_have_text(re.compile(r"2:\d\d"))


def test_the_bot_answers(visit, zoe):
    page = visit(zoe, "/chevalet/")

    press(page, "Jouer contre le robot")
    page.wait_for_selector("#game[data-connected]")
    expect(page.locator("#notice")).to_contain_text("À vous")
    press(page, "Passer")
    number = view_on(page)["number"]
    press(page, "Oui, je passe")

    wait_for_move(page, number + 2)
    assert view_on(page)["moves"][-1]["seat"] == 1


def scoring_cases(lexicon):
    """Yield legal plays from a whole game, and the same with one tile gone astray."""
    match, chance = Match.start("scoring"), random.Random(1)
    while not match.ending:
        board = match.board
        plays = find_plays(board, match.racks[match.to_move], lexicon)
        for play in (
            chance.sample(plays, min(20, len(plays))) + sorted(plays, key=lambda p: p.score)[-3:]
        ):
            tiles = dict(board.new_tiles(play))
            yield board, tiles
            row, col = chance.choice(sorted(tiles))
            astray = (
                (chance.randrange(15), col)
                if chance.random() < 0.5
                else (row, chance.randrange(15))
            )
            if not board.tile_at(astray):
                yield board, {astray if at == (row, col) else at: it for at, it in tiles.items()}
        match = match.apply(
            match.to_move, bots.choose_command(bots.Outlook.of(match), lexicon), lexicon
        )


def engines_score(board, tiles):
    try:
        return board.score(board.read_play(tiles))
    except IllegalPlay:
        return None


def test_the_pages_score_is_the_engines(visit, zoe, french):
    cases = list(scoring_cases(french))
    laid = [
        [board.rows, {square_name(at): it for at, it in tiles.items()}] for board, tiles in cases
    ]

    scores = visit(zoe, "/").evaluate(
        """async ([cases, rules]) => {
          const scripts = document.querySelector("script[type=module]").src;
          const { scoreOf } = await import(new URL("chevalet/scoring.js", scripts));
          return cases.map(([rows, tiles]) => scoreOf(rows, tiles, rules));
        }""",
        [laid, RULES],
    )

    assert scores == [engines_score(*case) for case in cases]
    assert 100 < scores.count(None) < len(scores) - 100


@pytest.mark.parametrize("device", [DESKTOP, TABLET, TABLET_ON_ITS_SIDE, PHONE])
def test_board_rack_and_buttons_fit_the_screen(visit, zoe, noel, device):
    assert not scrolls(visit(zoe, table(zoe, noel), device))


def test_a_whole_game_clock_runs_past_zero_and_shows_its_cost(visit, zoe, noel):
    game = table(zoe, noel, game_clock="10+0", racks=RACKS)
    # Eleven minutes and a half have gone.
    Game.objects.filter(pk=game.pk).update(deadline=timezone.now() + timedelta(seconds=210))
    page = visit(zoe, game)
    mine, theirs = page.locator("[data-seat='0']"), page.locator("[data-seat='1']")

    expect(mine).to_contain_text(re.compile(r"−20\s+−1:\d\d.*pénalité −20", re.DOTALL))
    expect(theirs.locator(".clock")).to_have_text("10:00")
    expect(page.locator("#notice")).to_contain_text("À −5:00, la partie est perdue.")
    type_word(page, "H8", "te")
    page.keyboard.press("Enter")

    expect(theirs.locator(".clock")).to_have_text(re.compile(r"9:\d\d"))
    expect(mine).to_contain_text(re.compile(r"−16\s+−1:\d\d.*pénalité −20", re.DOTALL))


def test_a_play_taken_back_is_still_told_once_the_bot_has_answered(visit, zoe):
    game = start_bot_game(zoe, turn_time=None, is_strict=True)
    page = visit(zoe, game)
    expect(page.locator("#notice")).to_contain_text("À vous de jouer. Table stricte")
    match = reloaded(game).match
    rig(game, racks=("ZWXYJQH", match.racks[1]), board=board_with("H8 OU"))
    page.reload()

    type_word(page, "H10", "wx")
    page.keyboard.press("Enter")

    expect(page.locator("#turns .mine")).to_contain_text("OUWX est inconnu")
    expect(page.locator("#notice")).to_contain_text("OUWX. À vous de jouer.")
    expect(page.locator("#notice")).to_contain_text("Coup retiré")
    expect(page.locator("#notice button")).to_have_text("Proposer ce mot")
    expect(page.locator("#rack .tile:visible")).to_have_count(7)
