"""Past a limit, the page says so and loses nothing."""

from django.conf import settings
from playwright.sync_api import expect

from games.freecell.actions import start_game
from tests.playing import send

from .hands import press, wait_for_move

# Another socket keeps the player's pace used up, while the page makes sixty moves at once.
RUSH = """(code) => new Promise((resolve) => {
  const socket = new WebSocket(`ws://${location.host}/ws/games/${code}/`);
  const waste = () => socket.send('{"number": 999, "command": "?"}');
  let clicks = 0;
  socket.onclose = () => resolve("closed");
  socket.onmessage = ({ data }) => {
    if (document.getElementById("link").textContent) {
      resolve(document.getElementById("link").textContent);
      socket.close();
    } else if (data.includes("throttled")) {
      while (clicks < 60) document.getElementById(clicks++ % 2 ? "redo" : "undo").click();
      setTimeout(waste, 30);
    } else if (data.includes("malformed") || !clicks) waste();
  };
})"""
OPEN_SOCKETS = """(count) => {
  window.sockets = Array.from({ length: count }, () => new WebSocket(`ws://${location.host}/ws/news/`));
}"""


def test_moves_beyond_the_pace_wait_and_all_arrive(visit, zoe):
    game = send(zoe, start_game(zoe, number=617, is_training=True), "7a")
    page = visit(zoe, game)

    said = page.evaluate(RUSH, game.code)

    assert "enregistre vos coups" in said
    wait_for_move(page, 61)
    assert [move.command for move in game.moves.all()[1:]] == ["goto 0", "goto 1"] * 30


def test_the_oldest_of_too_many_pages_sleep_and_wake_at_a_touch(visit, zoe):
    lobby, table = visit(zoe, "/freecell/"), visit(zoe, start_game(zoe))
    expect(lobby.locator("body[data-live]")).to_be_attached()

    visit(zoe, "/freecell/").evaluate(OPEN_SOCKETS, settings.MOST_SOCKETS)

    expect(lobby.get_by_text("celle-ci est en veille")).to_be_visible()
    expect(table.locator("#link")).to_contain_text("celle-ci est en veille")
    press(table, "Quitter")
    press(table, "Oui, quitter")
    wait_for_move(table, 1)
    lobby.get_by_role("heading", level=1).click()
    expect(lobby.get_by_text("celle-ci est en veille")).to_be_hidden()
