"""What a player does on a page, knowing only what the page shows."""

import json

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from games.chevalet.engine import Board, find_plays
from games.chevalet.engine.squares import square_name
from games.freecell.engine import Card, Position, solve
from tests.playing import PASSWORD


def view_on(page):
    return json.loads(page.locator("#view").text_content())


def press(page, name):
    page.get_by_role("button", name=name).click()


def follow(page, name):
    page.get_by_role("link", name=name).first.click()


def wait_for_move(page, number):
    page.wait_for_function("n => document.getElementById('game').dataset.number >= n", arg=number)


def sign_up(page, name):
    page.goto("/")
    follow(page, "S’inscrire")
    page.get_by_label("Pseudo").fill(name)
    page.get_by_label("Mot de passe", exact=True).fill(PASSWORD)
    page.get_by_label("Le même mot de passe").fill(PASSWORD)
    press(page, "Créer mon compte")


def position_on(page):
    page.wait_for_selector("#game[data-connected]")
    view = view_on(page)
    piles = {name: tuple(map(Card.parse, cards)) for name, cards in view["piles"].items()}
    cells = tuple(next(iter(piles[name]), None) for name in "abcd")
    return Position(
        tuple(piles[name] for name in "12345678"), cells, tuple(view["foundations"].values())
    )


def click_card(page, card, **options):
    page.locator(f"#card-{card} .corner").click(**options)


def click_move(page, position, move):
    click_card(page, position.cards_moved(move)[0])
    page.locator(f"[data-pile='{move.destination}']").first.locator("button").last.click()


def win_freecell(page):
    """Follow the solver, less the moves that auto-play makes."""
    position, number = position_on(page), view_on(page)["number"]
    position_shown = position
    for move in solve(position, seconds=600).moves:
        card = position.cards_moved(move)[0]
        if position_shown.home_rank(card.suit) < card.rank:
            click_move(page, position_shown, move)
            position_shown, _ = position_shown.play(move).send_home(only_safe=True)
            wait_for_move(page, number := number + 1)
        position = position.play(move)
    expect(page.locator("#outcome")).to_contain_text("Gagné")


def type_word(page, square, letters, direction="across"):
    cursor = page.locator(f"#{square}")
    while cursor.get_attribute("data-cursor") != direction:
        cursor.click()
    page.keyboard.type(letters)


def pass_turn(page):
    press(page, "Passer")
    press(page, "Oui, je passe")


def take_turn(page, lexicon):
    """Type the best word, or pass."""
    view = view_on(page)
    board = Board.from_rows(view["rows"])
    if plays := find_plays(board, view["rack"], lexicon):
        tiles = board.new_tiles(best := max(plays, key=lambda play: play.score))
        type_word(page, square_name(min(tiles)), "", best.direction)
        for letter in tiles.values():
            if letter.islower():
                page.locator("#rack [data-letter='?']:visible").first.click()
                page.locator("#joker-picker").get_by_role(
                    "button", name=letter.upper(), exact=True
                ).click()
                page.wait_for_selector(f"#board .pending.joker:has-text('{letter.upper()}')")
            else:
                page.keyboard.press(letter.lower())
        expect(page.locator("#pending-score")).to_have_text(f"+{best.score}")
        page.keyboard.press("Enter")
    else:
        pass_turn(page)
    wait_for_move(page, view["number"] + 1)


def scrolls(page):
    return page.locator("#game button, #game .square, .mantel button").evaluate_all(
        """(all) => all.map((element) => element.getBoundingClientRect()).some((box) =>
          box.width > 0 && (box.left < 0 || box.right > innerWidth || box.bottom > innerHeight))"""
    )


def centre(page, selector):
    box = page.locator(selector).first.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag(page, source, destination, *, finger=False, midway=lambda: None):
    """Drag with real input events, by mouse or by finger."""
    (x, y), (to_x, to_y) = centre(page, source), centre(page, destination)
    path = [(x + (to_x - x) * step / 4, y + (to_y - y) * step / 4) for step in range(1, 5)]
    if finger:
        if not hasattr(page, "screen"):
            page.screen = page.context.new_cdp_session(page)

        def touch(kind, *points):
            points = [{"x": x, "y": y} for x, y in points]
            page.screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

        touch("touchStart", (x, y))
        for point in path:
            touch("touchMove", point)
        midway()
        touch("touchEnd")
    else:
        page.mouse.move(x, y)
        page.mouse.down()
        for point in path:
            page.mouse.move(*point)
        midway()
        page.mouse.up()


def rack_on(page):
    tiles = page.locator("#rack .tile:visible")
    return "".join(tiles.evaluate_all("tiles => tiles.map((tile) => tile.dataset.letter)"))


def laid_on(page):
    pairs = "tiles => tiles.map((tile) => [tile.parentElement.id, tile.dataset.laid])"
    return dict(page.locator("#board .pending").evaluate_all(pairs))


def serious_faults(page):
    """Return what axe finds serious or critical."""
    violations = Axe().run(page).response["violations"]
    serious = [fault for fault in violations if fault["impact"] in ("serious", "critical")]
    return [(fault["id"], [node["html"] for node in fault["nodes"][:3]]) for fault in serious]
