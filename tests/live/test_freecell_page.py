import pytest
from playwright.sync_api import expect

from games.freecell.actions import start_game
from games.freecell.engine import Progress, deal
from games.freecell.models import state_of
from tests.drawing import draw

from .conftest import DESKTOP, PHONE, TABLET, TABLET_ON_ITS_SIDE
from .hands import click_card, position_on, press, scrolls, wait_for_move


def game_at(player, position):
    game = start_game(player)
    game.state = state_of(Progress(position))
    game.save()
    return game


def test_a_run_moves_by_its_highest_card_and_survives_a_reload(visit, zoe):
    position = draw("KD,9S,8H TD 5C 5D 5H 5S 6C 6D")
    page = visit(zoe, game_at(zoe, position))

    click_card(page, "9S")
    click_card(page, "TD")

    expect(page.locator("#pile-2 .card")).to_have_count(3)
    page.reload()
    assert position_on(page) == position.play("12")
    expect(page.locator("#moves")).to_have_text("1")


def test_a_refused_move_says_why(visit, zoe):
    page = visit(zoe, game_at(zoe, deal(1)))

    click_card(page, "6S")
    click_card(page, "9C")

    expect(page.locator("#notice")).to_contain_text("6 de pique ne va pas sur 9 de trèfle")
    assert position_on(page) == deal(1)


def test_a_double_click_fills_a_cell_and_a_right_click_a_foundation(visit, zoe):
    page = visit(zoe, game_at(zoe, draw("4H,9S 5C 5D 5H 5S 6C 6D 7C", home=(0, 0, 3, 0))))

    click_card(page, "9S", click_count=2)
    expect(page.locator("#pile-a #card-9S")).to_be_visible()
    click_card(page, "4H", button="right")

    wait_for_move(page, 2)
    assert position_on(page).foundations == (0, 0, 4, 0)


def test_with_no_move_left_the_page_points_to_quitter_which_asks_first(visit, zoe):
    stuck = draw("AC,3C AD,5C AH,7C AS,9C 2C,JC 2D,3S 2H,5S 2S,7S", cells="KS KH KD KC")
    page = visit(zoe, game_at(zoe, stuck))
    expect(page.locator("#notice")).to_contain_text("Quitter")

    press(page, "Quitter")
    press(page, "Non, je continue")
    expect(page.locator("#final-score")).to_have_count(0)
    press(page, "Quitter")
    press(page, "Oui, quitter")

    expect(page.locator("#final-score")).to_have_text("0")


def test_the_choice_of_auto_play_is_kept(visit, zoe):
    page = visit(zoe, game_at(zoe, deal(1)))

    with page.expect_response("**/auto-play/"):
        page.get_by_label("Montée automatique").uncheck()
    page.reload()

    expect(page.get_by_label("Montée automatique")).not_to_be_checked()


@pytest.mark.parametrize("device", [DESKTOP, TABLET, TABLET_ON_ITS_SIDE, PHONE])
def test_the_longest_column_fits_the_screen(visit, zoe, device):
    column = "2C,3C,4C,5C,6C,7C,KS,QH,JS,TH,9S,8H,7S,6H,5S,4H,3S,2H,AS"

    assert not scrolls(visit(zoe, game_at(zoe, draw(f"{column} 9D -- -- -- -- -- --")), device))
