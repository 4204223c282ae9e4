import sys

from playwright.sync_api import expect

from accounts.api.keys import create_key
from tests.waiting import PATIENCE

from .hands import press
from .processes import ROOT, Process

EXAMPLE = ROOT / "examples/play_chevalet.py"


def test_the_example_client_plays_a_whole_game(site, zoe, tmp_path):
    environment = {"VEILLEE_KEY": create_key(zoe, "Exemple"), "PYTHONUTF8": "1"}

    client = Process([sys.executable, EXAMPLE, site.url], environment, tmp_path / "client.log")

    try:
        assert client.popen.wait(3 * PATIENCE) == 0, client.output
    finally:
        client.stop()
    seat = zoe.seats.get()
    assert f"{zoe}: {seat.score}, {seat.outcome}" in client.output
    assert seat.game.status == "finished"
    assert seat.game.moves.filter(seat=0, command__startswith="lay").count() > 1
    assert len(EXAMPLE.read_text().splitlines()) < 100


def test_a_key_made_on_its_page_works_in_the_docs(visit, zoe):
    errors = []

    def listen(page):
        # Where Chromium reports what the content security policy has blocked.
        page.on("console", lambda it: it.type == "error" and errors.append((it.text, it.location)))

    page = visit(zoe, "/preferences/api/", before=listen)
    page.get_by_label("Nom du programme").fill("Essai")
    press(page, "Créer la clé")
    secret = page.get_by_label("Votre nouvelle clé").input_value()

    page.get_by_role("link", name="Documentation de l’API").click()
    press(page, "Authorize")
    page.locator(".modal-ux input").fill(secret)
    press(page, "Apply credentials")
    page.locator(".close-modal").click()
    page.get_by_text("Read whose key this is").click()
    press(page, "Try it out")
    press(page, "Execute")

    expect(page.locator(".live-responses-table")).to_contain_text(f'"{zoe}"')
    assert errors == []
