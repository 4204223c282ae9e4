"""The table, by mouse, finger and keyboard."""

import random
import re

import pytest
from playwright.sync_api import expect

from games.freecell.actions import start_game
from games.freecell.engine import IllegalMove, Move, deal, solve
from games.freecell.engine.record import GoTo, Quit, Record, Turn
from games.freecell.models import state_of
from games.freecell.wording import refusal_for
from games.referees import reloaded
from tests.drawing import draw
from tests.playing import table
from tests.reference import FOLDER, reference

from .conftest import DESKTOP, PHONE, TABLET, TABLET_ON_ITS_SIDE
from .freecell import filled, game_at
from .hands import (
    centre,
    click_card,
    destination_of,
    double_tap,
    drag,
    play_out,
    position_on,
    press,
    scrolls,
    serious_faults,
    wait_for,
    wait_for_move,
)

PHONE_ON_ITS_SIDE = {**PHONE, "viewport": {"width": 667, "height": 375}}
LONGEST_COLUMN = "2C,3C,4C,5C,6C,7C,KS,QH,JS,TH,9S,8H,7S,6H,5S,4H,3S,2H,AS"


def a_deal_and_its_solution():
    """From the outside data if it is there."""
    if not (FOLDER / "deals.json").exists():
        return 1, solve(deal(1), seconds=600).moves
    entry = reference("deals")[0]
    return entry["number"], [Move.parse(move) for move in entry["solution"]]


@pytest.mark.parametrize(
    ("device", "finger"),
    [pytest.param(DESKTOP, False, marks=pytest.mark.full), (TABLET, True)],
    ids=["mouse", "touch"],
)
def test_a_deal_is_won_by_real_drags(visit, zoe, device, finger):
    number, solution = a_deal_and_its_solution()
    zoe.auto_play = False
    zoe.save()
    game = start_game(zoe, number=number)
    page, position = visit(zoe, game, device), deal(number)

    for move in solution:
        card = position.cards_moved(move)[0]
        drag(page, f"#card-{card}", destination_of(position, move), finger=finger)
        position = position.play(move)

    expect(page.locator("#outcome")).to_contain_text("Gagné")
    expect(page.locator("#game")).to_have_class(re.compile("celebrating"))
    assert page.locator("#score").inner_text() == page.locator("#final-score").inner_text().replace(
        "\xa0", "\u202f"
    )
    assert reloaded(game).move_count == len(solution)


def test_a_run_too_long_slides_back_and_says_why(visit, zoe):
    position = filled(draw(cells="KS KH KC --", columns="KD,9S,8H,7S,6H,5S 9C TD -- -- QC QD QH"))
    page = visit(zoe, game_at(zoe, position))
    expect(page.locator("#limit")).to_have_text("4")

    drag(page, "#card-9S", "#card-TD")
    expect(page.locator("#notice")).to_contain_text(
        "compte 5 cartes, et il n’y a de place que pour en déplacer 4"
    )
    drag(page, "#card-8H", "#pile-4 .place")
    expect(page.locator("#notice")).to_contain_text("pour en déplacer 3")
    assert position_on(page) == position
    wait_for(page, "document.getAnimations().length === 0")
    assert centre(page, "#card-5S .card") == pytest.approx(centre(page, "#card-5S"), abs=1)

    drag(page, "#card-8H", "#card-9C")
    assert position_on(page) == position.play("12")


def test_drag_taps_and_double_taps_all_work_and_a_slow_second_tap_deselects(visit, zoe):
    page = visit(zoe, start_game(zoe, number=1), TABLET)

    double_tap(page, "#card-6S", apart=0.9)
    expect(page.locator("[aria-pressed=true]")).to_have_count(0)
    assert position_on(page) == deal(1)

    double_tap(page, "#card-9C")
    expect(page.locator("#pile-a #card-9C")).to_be_visible()
    page.tap("#card-TC")
    expect(page.locator(".pile.open")).to_have_count(3)
    page.tap("#pile-c")
    expect(page.locator("#pile-c #card-TC")).to_be_visible()
    drag(page, "#card-6C", "#card-7D", finger=True)
    assert position_on(page) == deal(1).play("2a").play("8c").play("58")


def test_a_triple_click_is_one_move_and_a_right_click_goes_home(visit, zoe):
    position = filled(draw("4H,9S 5C 5D 5H 5S 6C 6D 7C", home=(0, 0, 3, 0)))
    game = game_at(zoe, position)
    page = visit(zoe, game)

    click_card(page, "9S", click_count=3)
    assert position_on(page) == position.play("1a")
    expect(page.locator("[aria-pressed=true]")).to_have_count(0)
    click_card(page, "4H", button="right")

    wait_for_move(page, 2)
    assert position_on(page) == reloaded(game).progress.position == position.play("1a").play("1h")


def test_a_double_click_that_cannot_work_says_why(visit, zoe):
    position = filled(draw(cells="KS KH KC --", columns="4H,9S 5C 5D 5H 5S 6C 6D 7C"))
    page = visit(zoe, game_at(zoe, position))

    click_card(page, "4H", click_count=2)
    expect(page.locator("#notice")).to_contain_text("Seule une carte libre")
    click_card(page, "9S", click_count=2)
    click_card(page, "5C", click_count=2)

    expect(page.locator("#notice")).to_have_text("Aucune cellule n’est libre.")
    assert position_on(page) == position.play("1d")


def test_with_no_move_left_the_page_points_to_quitter_which_asks_first(visit, zoe):
    columns = "AC,3C,KC AD,5C AH,7C AS,9C 2C,JC 2D,3S 2H,5S 2S,7S"
    page = visit(zoe, game_at(zoe, filled(draw(columns, cells="KS KH KD --"))))

    click_card(page, "KC", click_count=2)

    expect(page.locator("#notice")).to_contain_text("Quitter")
    press(page, "Quitter")
    press(page, "Non, je continue")
    expect(page.locator("#final-score")).to_have_count(0)
    press(page, "Quitter")
    press(page, "Oui, quitter")
    expect(page.locator("#final-score")).to_have_text("0")


def test_options_apply_at_once_and_are_kept_and_chevalet_follows_large_print(visit, zoe, noel):
    page = visit(zoe, start_game(zoe, number=1))
    size = "(element) => parseFloat(getComputedStyle(element).fontSize)"
    index = page.locator("#card-AS b")
    small = index.evaluate(size)
    word_game = visit(zoe, table(zoe, noel))
    small_tile = word_game.locator("#rack .tile").first.evaluate(size)

    press(page, "Options")
    for label in ("Montée automatique", "Gros caractères", "As marqués 1"):
        with page.expect_response("**/options/"):
            page.get_by_label(label).click()
    assert (index.inner_text(), index.evaluate(size) > 1.3 * small) == ("1", True)

    page.reload()
    page.keyboard.type("6a6b")
    assert (index.inner_text(), position_on(page).cards_home) == ("1", 0)
    word_game.reload()
    assert word_game.locator("#rack .tile").first.evaluate(size) > 1.2 * small_tile


def luminance(colour):
    red, green, blue = (
        ((int(part) / 255 + 0.055) / 1.055) ** 2.4 for part in re.findall(r"\d+", colour)
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


@pytest.mark.parametrize("four_colours", [False, True])
def test_in_greyscale_suits_and_colours_can_be_told_apart(visit, zoe, four_colours):
    zoe.four_colours = four_colours
    zoe.save()
    page = visit(zoe, start_game(zoe, number=1))

    looks = {
        suit: page.locator(f"#card-5{suit} .card").evaluate(
            """(card) => [getComputedStyle(card).color, getComputedStyle(card).outlineStyle,
              document.querySelector(card.querySelector("use").href.baseVal).innerHTML]"""
        )
        for suit in "CDHS"
    }

    light = {suit: luminance(look[0]) + 0.05 for suit, look in looks.items()}
    assert min(light["D"], light["H"]) > 2.3 * max(light["C"], light["S"])
    assert [look[1] for look in looks.values()] == ["none", "solid", "solid", "none"]
    assert len({look[2] for look in looks.values()}) == 4
    assert len({look[0] for look in looks.values()}) == (4 if four_colours else 2)


@pytest.mark.parametrize("motion", ["reduce", "no-preference"])
def test_a_move_shows_with_its_key_and_slides_unless_motion_is_reduced(visit, zoe, motion):
    page = visit(zoe, start_game(zoe, number=1), reduced_motion=motion)

    pile, animations = page.evaluate("""() => {
      const press = (key) => new KeyboardEvent("keydown", { key, bubbles: true });
      for (const key of "1a") document.body.dispatchEvent(press(key));
      return [document.getElementById("card-6S").parentElement.id, document.getAnimations().length];
    }""")

    assert (pile, animations > 0) == ("pile-a", motion != "reduce")


@pytest.mark.parametrize("device", [DESKTOP, TABLET, TABLET_ON_ITS_SIDE, PHONE, PHONE_ON_ITS_SIDE])
def test_every_card_of_the_longest_column_is_readable_and_reachable(visit, zoe, device):
    position = filled(draw(f"{LONGEST_COLUMN} 9D -- -- -- -- -- --"))
    page = visit(zoe, game_at(zoe, position, is_training=device != PHONE_ON_ITS_SIDE), device)

    cards = page.locator("#pile-1 .slot").evaluate_all("""(slots) => slots.map((slot) => {
      const index = slot.querySelector("b").getBoundingClientRect();
      const middle = [index.left + index.width / 2, index.top + index.height / 2];
      return [document.elementFromPoint(...middle) === slot, index.height];
    })""")

    assert [is_reached for is_reached, _ in cards] == [True] * 19
    assert min(height for _, height in cards) >= 16
    assert not scrolls(page)
    widths = page.locator(".actions button:visible").evaluate_all(
        "all => all.map((it) => it.offsetWidth)"
    )
    assert min(widths) >= 48


@pytest.mark.full
def test_a_whole_game_is_played_by_keys_from_what_is_read_out(visit, zoe):
    page = visit(zoe, start_game(zoe, number=1))
    assert 'group "Colonne 1"' in (tree := page.locator("#piles").aria_snapshot())
    assert len(re.findall(r'button "\w+ de \w+"', tree)) == 52

    for key in (
        "ArrowDown",
        "ArrowRight",
        "Enter",
        "ArrowUp",
        "ArrowLeft",
        *["ArrowUp"] * 7,
        "Enter",
    ):
        page.keyboard.press(key)
    expect(page.locator("#spoken")).to_have_text("9 de trèfle dans la cellule A.")
    expect(page.locator("#pile-a :focus")).to_have_count(1)

    def by_keys(page, position, move):
        page.keyboard.type(move.source * len(position.cards_moved(move)))
        assert "En main" in page.locator("#spoken").inner_text()
        page.keyboard.type(move.destination.replace("h", "f"))

    play_out(page, solve(position_on(page), seconds=600).moves, by_keys)
    expect(page.locator("#outcome[role=status]")).to_contain_text("Gagné")


def test_axe_finds_nothing_serious(visit, zoe):
    page = visit(zoe, start_game(zoe, number=1, is_training=True), reduced_motion="reduce")
    page.keyboard.type("6a6b1")
    assert serious_faults(page) == []

    press(page, "Quitter")
    press(page, "Oui, quitter")
    page.wait_for_selector("#final-score")
    assert serious_faults(page) == []
    for path in ("/freecell/", "/freecell/deals/1/", "/freecell/lesson/"):
        page.goto(path)
        assert serious_faults(page) == [], path


def cases(chance):
    """Yield what the engine makes of legal, illegal and backward commands."""
    for number in range(1, 9):
        record = Record.after(deal(number))
        for elapsed in range(0, 700, 7):
            if record.progress.is_over:
                break
            legal = list(record.progress.position.legal_moves())
            wild = Move(*chance.choices("12345678abcdh", k=2), chance.choice([None, None, 2, 3]))
            move = chance.choice(legal) if legal and chance.random() < 0.5 else wild
            command = Turn(move, auto_play=chance.random() < 0.5)
            if chance.random() < 0.04:
                command = GoTo(chance.randint(0, len(record.line)))
            command = Quit() if elapsed == 693 else command
            before = state_of(record)
            try:
                record = record.apply(command, elapsed=elapsed)
            except IllegalMove as error:
                yield (before, str(command), elapsed), refusal_for(error).message
            else:
                progress = record.progress
                result = [str(progress.position), progress.moves, progress.score]
                yield (before, str(command), elapsed), [*result, progress.position.is_stuck]


def test_the_pages_rules_score_and_refusals_are_the_engines(visit, zoe):
    questions, answers = zip(*cases(random.Random(1)), strict=True)

    results = visit(zoe, start_game(zoe)).evaluate(
        """async (cases) => {
          const scripts = document.querySelector("script[type=module]").src;
          const load = (name) => import(new URL(`freecell/${name}.js`, scripts));
          const modules = ["rules", "record", "wording"].map(load);
          const [rules, record, wording] = await Promise.all(modules);
          return cases.map(([state, command, elapsed]) => {
            const before = record.recordOf({ ...state, counted_moves: state.moves });
            const isMove = !/^(goto|quit)/.test(command);
            const { error } = isMove && rules.judge(before.position, command);
            if (error) return wording.explain(error);
            const after = record.apply(before, command, elapsed);
            const { position, moves } = after;
            return [rules.textOf(position), moves, record.scoreOf(after), rules.isStuck(position)];
          });
        }""",
        [list(question) for question in questions],
    )

    assert results == list(answers)
    assert len({answer[:12] for answer in answers if isinstance(answer, str)}) >= 8
