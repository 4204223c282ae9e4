"""The same code as separate processes, on PostgreSQL and Redis."""

import psycopg
from playwright.sync_api import expect

from tests.waiting import wait_until

from .hands import follow, press, sign_up, take_turn, view_on, wait_for_move
from .processes import Site


def test_a_worker_plays_the_bot_and_beat_closes_the_round(tmp_path, servers, new_page, french):
    with (
        Site(tmp_path, **servers) as site,
        psycopg.connect(servers["DATABASE_URL"], autocommit=True) as db,
    ):
        site.manage("migrate")
        site.manage("build_lexicon")
        site.spawn("-m", "celery", "-A", "config", "worker", "--concurrency=2")
        site.spawn("-m", "celery", "-A", "config", "beat")
        web = site.spawn("-m", "uvicorn", "config.asgi:application", "--port", str(site.port))
        web.wait_for("Uvicorn running")
        wait_until(lambda: db.execute("SELECT count(*) FROM championship_round").fetchone() == (2,))
        # Whatever the time of day, the round must outlast the game.
        db.execute("UPDATE championship_round SET closes_at = now() + interval '2 hours'")

        page = new_page(site)
        sign_up(page, "Zoé")
        follow(page, "Championnat de Chevalet")
        press(page, "Tenter un essai")
        page.wait_for_selector("#game[data-connected]")
        while (view := view_on(page))["points"][0] < 80:
            take_turn(page, french)
            wait_for_move(page, view["number"] + 2)
        press(page, "Abandonner")
        press(page, "Oui, j’abandonne")
        wait_for_move(page, view["number"] + 1)

        db.execute("UPDATE championship_round SET closes_at = now()")
        wait_until(lambda: db.execute("SELECT balance FROM accounts_wallet").fetchone() == (495,))
        page.goto("/championship/chevalet/")
        expect(page.locator("#results .mine")).to_contain_text("300 jetons")
