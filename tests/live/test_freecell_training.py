import pytest
from playwright.sync_api import expect

from games.freecell import lesson
from games.freecell.actions import start_game
from games.freecell.engine import deal, solve
from games.freecell.engine.record import Record
from tests.drawing import LOSING_LINE
from tests.playing import send

from .conftest import TABLET
from .hands import centre, position_on, press, view_on


def train(visit, player, number=1):
    return visit(player, start_game(player, number=number, is_training=True))


def follow_hint(page):
    page.keyboard.press("i")
    page.wait_for_selector(".slot.suggested")
    spots = [
        centre(page, selector) for selector in (".slot.suggested", ".pile.suggested > :last-child")
    ]
    for spot in spots:
        page.mouse.click(*spot)


@pytest.mark.full
@pytest.mark.parametrize("auto_play", [True, False])
def test_following_hints_wins_without_repeating_a_position(visit, zoe, auto_play):
    zoe.auto_play = auto_play
    zoe.save()
    page = train(visit, zoe)
    for _ in range(3):
        follow_hint(page)
    page.keyboard.type("zz1d")

    seen = [position_on(page)]
    while not seen[-1].is_won:
        follow_hint(page)
        assert position_on(page) not in seen
        seen.append(position_on(page))
        assert page.locator("#verdict").inner_text() != "Perdue"

    expect(page.locator("#outcome")).to_contain_text("pour l’entraînement")


def test_undo_and_redo_move_the_verdict_with_the_cards(visit, zoe):
    game = send(zoe, start_game(zoe, number=1, is_training=True), *LOSING_LINE)
    page = visit(zoe, game)
    lost = position_on(page)
    expect(page.locator("#verdict")).to_have_text("Perdue")
    press(page, "Indice")
    expect(page.locator("#notice")).to_contain_text("ne peut plus être gagnée")

    for _ in LOSING_LINE:
        press(page, "Annuler")
    assert position_on(page) == deal(1)
    expect(page.locator("#verdict")).to_have_text("Gagnable")
    page.reload()
    page.keyboard.type("y" * len(LOSING_LINE))

    assert position_on(page) == lost


def test_after_a_lost_game_the_coach_returns_to_the_last_winnable_position(visit, zoe):
    page = visit(zoe, send(zoe, start_game(zoe, number=1), *LOSING_LINE, "quit"))

    press(page, "Où est l’erreur")

    expect(page.locator("#notice")).to_contain_text("Voici la dernière position")
    expect(page.locator("#verdict")).to_have_text("Gagnable")
    page.keyboard.press("y")
    assert solve(position_on(page), seconds=600).verdict == "lost"


def test_the_solution_plays_itself_until_it_is_stopped(visit, zoe):
    page = visit(
        zoe, start_game(zoe, number=1, is_training=True), before=lambda page: page.clock.install()
    )
    press(page, "Solution")
    expect(page.locator("#moves")).not_to_have_text("0")
    press(page, "Arrêter")
    stopped = position_on(page)
    page.clock.run_for(2000)
    assert position_on(page) == stopped

    press(page, "Solution")
    while not position_on(page).is_won:
        page.clock.run_for(1500)

    expect(page.locator("#outcome")).to_contain_text("Gagné")


def test_where_no_solution_is_found_in_time_the_hint_says_so(visit, zoe):
    def answer_unsure(page_end):
        server_end = page_end.connect_to_server()
        server_end.on_message(lambda text: page_end.send(text.replace('"winnable"', '"unsure"')))

    game = start_game(zoe, number=1, is_training=True)
    page = visit(
        zoe, game, before=lambda page: page.route_web_socket("**/ws/games/**", answer_unsure)
    )

    press(page, "Indice")

    expect(page.locator("#notice")).to_contain_text("Aucune solution n’a été trouvée à temps")
    expect(page.locator("#verdict")).to_have_text("Incertaine")


def test_a_finished_game_is_replayed_step_by_step(visit, zoe):
    page = visit(zoe, send(zoe, start_game(zoe, number=1), "6a+", "6b+", "1c+", "quit"))

    press(page, "Revoir")
    page.get_by_role("slider").fill("0")
    assert position_on(page) == deal(1)
    press(page, "Avancer")
    press(page, "Avancer")

    assert position_on(page) == Record.after(deal(1), ("6a+", "6b+")).progress.position
    expect(page.locator("#notice")).to_have_text("Coup 2 : 2 de trèfle dans la cellule B.")
    press(page, "Fermer")
    assert str(position_on(page)) == view_on(page)["position"]


def test_a_first_time_player_is_guided_to_a_win_then_an_easy_deal(visit, zoe):
    page = visit(zoe, "/", TABLET)
    press(page, "Jouer à FreeCell")
    page.wait_for_selector(".suggested")
    page.keyboard.type("3a")
    expect(page.locator("#notice")).to_contain_text("essayez d’abord")

    for step in lesson.STEPS:
        expect(page.locator("#step")).to_have_text(str(step["text"]))
        page.tap(".slot.suggested")
        page.tap(".pile.suggested > :last-child")

    expect(page.get_by_role("button", name="Une donne facile")).to_be_visible()
    assert position_on(page).is_won
    press(page, "Une donne facile")
    expect(page.locator("h1")).to_contain_text("donne n°")
