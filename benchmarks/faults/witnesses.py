"""Real pages in Chromium, which nobody reloads."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from playwright.async_api import Browser, Page, async_playwright, expect

from benchmarks.load.tables import Table
from scripts.tools import CHROMIUM


class Witnesses:
    """Two players at one table, each on a web process of their own if there are two."""

    def __init__(self, browser: Browser, table: Table) -> None:
        self.browser, self.table, self.code = browser, table, table.games[0]["code"]
        self.urls = [web.url for web in table.site.webs]
        self.players: list[Page] = []
        self.rankings: dict[str, Page] = {}
        self.turns = 0
        self.errors: list[str] = []

    async def sit_down(self, contenders_session: str, kinds: list[str]) -> None:
        for seat, session in enumerate(self.table.sessions):
            page = await self._open(
                self.urls[seat % len(self.urls)], f"/games/{self.code}/", session
            )
            await expect(page.locator("#game[data-connected]")).to_be_attached()
            self.players.append(page)
        for kind in kinds:
            page = await self._open(self.urls[0], f"/championship/{kind}/", contenders_session)
            await expect(page.locator("body[data-live]")).to_be_attached()
            self.rankings[kind] = page

    async def take_turn(self) -> None:
        """Exchange a tile, whether or not the site is there to hear it."""
        page = self.players[self.turns % 2]
        await page.click("#exchange")
        await page.locator("#rack .tile:visible").first.click()
        await page.click("#send-exchange")
        self.turns += 1

    async def see_the_turn(self) -> None:
        for page in self.players:
            game = page.locator("#game[data-connected]")
            await expect(game).to_have_attribute("data-number", str(self.turns))

    async def see_a_warning(self) -> None:
        """Look at the page that has just moved."""
        page = self.players[(self.turns - 1) % 2]
        await expect(page.locator("#link")).to_contain_text("Connexion perdue")

    async def see_results(self, kind: str) -> None:
        await expect(self.rankings[kind].locator("#results .mine")).to_be_attached()

    async def describe(self) -> list[object]:
        state = "game => ({...game.dataset, notice: document.getElementById('notice').textContent})"
        games = [await page.locator("#game").evaluate(state) for page in self.players]
        return games + [await page.inner_text("#round") for page in self.rankings.values()]

    def summary(self) -> dict[str, int]:
        return {"turns": self.turns, "web_processes": len({page.url for page in self.players})}

    async def _open(self, url: str, path: str, session: str) -> Page:
        context = await self.browser.new_context(locale="fr-FR")
        await context.add_cookies([{"name": "sessionid", "value": session, "url": url}])
        page = await context.new_page()
        await page.goto(url + path)
        page.on("load", lambda page: self.errors.append(f"{page.url} was reloaded"))
        page.on("pageerror", lambda error: self.errors.append(f"{page.url} threw {error}"))
        return page


@asynccontextmanager
async def witnesses_at(table: Table, patience: float) -> AsyncIterator[Witnesses]:
    expect.set_options(timeout=1000 * patience)
    if not (chromium := CHROMIUM.find()):
        raise SystemExit(CHROMIUM.absence)
    async with (
        async_playwright() as playwright,
        await playwright.chromium.launch(executable_path=chromium) as browser,
    ):
        yield Witnesses(browser, table)
