"""What a player does on a page, knowing only what the page shows."""

import json
import time

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from games.chevalet.engine import Board, find_plays
from games.chevalet.engine.squares import square_name
from games.freecell.engine import Card, Position, solve
from tests.playing import PASSWORD
from tests.waiting import wait_until


def view_on(page):
    return json.loads(page.locator("#view").text_content())


def press(page, name):
    page.get_by_role("button", name=name).click()
    page.wait_for_load_state()


def follow(page, name):
    page.get_by_role("link", name=name).first.click()
    page.wait_for_load_state()


def wait_for(page, expression):
    # Playwright's own wait_for_function needs eval, which the site's policy forbids.
    wait_until(lambda: page.evaluate(expression), lambda: f"Never true: {expression}")


def wait_for_move(page, number):
    wait_for(page, f"document.getElementById('game')?.dataset.number >= {number}")


def sign_up(page, name):
    page.goto("/")
    follow(page, "S’inscrire")
    page.get_by_label("Pseudo").fill(name)
    page.get_by_label("Mot de passe", exact=True).fill(PASSWORD)
    page.get_by_label("Le même mot de passe").fill(PASSWORD)
    press(page, "Créer mon compte")


def position_on(page):
    """Read the cards where they lie on the page."""
    cards = page.locator(".pile").evaluate_all(
        "all => all.map((pile) => [...pile.querySelectorAll('.slot')].map((it) => it.dataset.card))"
    )
    piles = [tuple(map(Card.parse, pile)) for pile in cards]
    cells = tuple(next(iter(pile), None) for pile in piles[:4])
    return Position(tuple(piles[8:]), cells, tuple(map(len, piles[4:8])))


def click_card(page, card, **options):
    page.click(f"#card-{card}", **options)


def destination_of(position, move):
    pile = position.cards_moved(move)[0].suit if move.destination == "h" else move.destination
    return f"#pile-{pile} > :last-child"


def click_move(page, position, move):
    page.mouse.click(*centre(page, f"#card-{position.cards_moved(move)[0]}"))
    page.mouse.click(*centre(page, destination_of(position, move)))


def play_out(page, moves, make_move=click_move):
    """Make these moves, less those that auto-play makes, and never wait for the server."""
    position = shown = position_on(page)
    for move in moves:
        card = position.cards_moved(move)[0]
        if shown.home_rank(card.suit) < card.rank:
            make_move(page, shown, move)
            shown, _ = shown.play(move).send_home(only_safe=True)
        position = position.play(move)
    assert position_on(page) == shown


def win_freecell(page):
    play_out(page, solve(position_on(page), seconds=600).moves)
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


def touch(page, kind, *points, at=None):
    if not hasattr(page, "screen"):
        page.screen = page.context.new_cdp_session(page)
    event = {"type": kind, "touchPoints": [{"x": x, "y": y} for x, y in points]}
    page.screen.send("Input.dispatchTouchEvent", event | ({"timestamp": at} if at else {}))


def double_tap(page, selector, *, apart=0.12):
    """The taps carry their own times, so that a slow machine cannot part them."""
    point, start = centre(page, selector), time.time()
    for at in (start, start + apart):
        touch(page, "touchStart", point, at=at)
        touch(page, "touchEnd", at=at + 0.03)


def drag(page, source, destination, *, finger=False, midway=lambda: None):
    """Drag with real input events, by mouse or by finger."""
    (x, y), (to_x, to_y) = centre(page, source), centre(page, destination)
    path = [(x + (to_x - x) * step / 2, y + (to_y - y) * step / 2) for step in (1, 2)]
    if finger:
        touch(page, "touchStart", (x, y))
        for point in path:
            touch(page, "touchMove", point)
        midway()
        touch(page, "touchEnd")
    else:
        page.mouse.move(x, y)
        page.mouse.down()
        for point in path:
            page.mouse.move(*point)
        midway()
        page.mouse.up()


def flick(page, source, destination):
    """Drag fast by finger. The events carry their own times, so the speed is always the same."""
    (x, y), (to_x, to_y), start = centre(page, source), centre(page, destination), time.time()
    touch(page, "touchStart", (x, y), at=start)
    for step in range(1, 6):
        point = x + (to_x - x) * step / 5, y + (to_y - y) * step / 5
        touch(page, "touchMove", point, at=start + step * 0.012)
    touch(page, "touchEnd", at=start + 0.065)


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


# A headless browser shows all its tabs.
HIDE = """(value) => {
  Object.defineProperty(document, "hidden", { value, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


def set_hidden(page, is_hidden):
    page.evaluate(HIDE, is_hidden)
