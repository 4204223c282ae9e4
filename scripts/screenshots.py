"""Take the main pages' screenshots, on a new demonstration: `python -m scripts.screenshots`."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from .services import free_port
from .tools import CHROMIUM

ROOT = Path(__file__).resolve().parent.parent
MANAGE = [sys.executable, str(ROOT / "manage.py")]
PLAYER, PASSWORD = "Honoré (démo)", "au coin du feu"


@contextmanager
def demonstration() -> Iterator[str]:
    with tempfile.TemporaryDirectory() as folder:
        variables, port = {**os.environ, "VEILLEE_DATA_DIR": folder}, free_port()
        demo = [*MANAGE, "demo", "--days", "3", "--password", PASSWORD]
        subprocess.run(demo, env=variables, check=True)
        serve = [*MANAGE, "serve", "--port", f"{port}"]
        with subprocess.Popen(serve, env=variables, stdout=subprocess.PIPE, text=True) as site:
            try:
                assert site.stdout
                next(line for line in site.stdout if "Ctrl-C" in line)
                yield f"http://127.0.0.1:{port}"
            finally:
                site.terminate()
                site.communicate()


def take_all(page: Page) -> None:
    def take(name: str, height: int) -> None:
        page.set_viewport_size({"width": 1024, "height": height})
        page.wait_for_load_state("networkidle")
        page.screenshot(path=ROOT / "docs" / f"{name}.jpg", quality=80)

    page.goto("/accounts/login/")
    page.fill("[name=login]", PLAYER)
    page.fill("[name=password]", PASSWORD)
    page.click("main button.main")
    page.click("#notices .dismiss")
    page.wait_for_selector("#notices:empty", state="attached")
    take("home", 1200)
    page.locator("#podiums .button").last.click()
    take("results", 1200)
    page.goto("/collection/")
    take("shop", 1000)


def main() -> None:
    chromium = CHROMIUM.find() or sys.exit(CHROMIUM.absence)
    with demonstration() as url, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        take_all(browser.new_page(base_url=url, locale="fr-FR"))


if __name__ == "__main__":
    main()
