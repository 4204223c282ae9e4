"""21:00 in real browsers, on PostgreSQL and Redis with two web processes.

The pages of benchmarks.peak are open beside them, and must ask for what they ask.
"""

import asyncio
import json
import re
import threading
from contextlib import contextmanager
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from benchmarks.load.pages import Page
from benchmarks.load.site import Mode, prepared_site
from benchmarks.peak.crowd import PATHS
from benchmarks.peak.readers import Reader
from benchmarks.peak.runs import SCENE, bell_settings
from scripts.tools import POSTGRES, REDIS
from tests.waiting import PATIENCE, wait_until

from .hands import HIDE, set_hidden

STATES = "parts => Object.fromEntries(parts.map((it) => [it.dataset.part, it.dataset.state]))"


@contextmanager
def event_loop():
    loop = asyncio.new_event_loop()
    thread = threading.Thread(target=loop.run_forever)
    thread.start()
    try:
        yield lambda work: asyncio.run_coroutine_threadsafe(work, loop).result(PATIENCE)
    finally:
        loop.call_soon_threadsafe(loop.stop)
        thread.join()


def open_beside(reader, page):
    """Open the same page as a simulated one, and note what it asks for."""
    page.requests, page.subscriptions = [], []

    def note(request):
        if not urlsplit(request.url).path.startswith(("/static/", "/manifest")):
            page.requests.append(urlsplit(request.url).path)

    def note_frame(text):
        if "parts" in (message := json.loads(text)):
            page.subscriptions.append(list(message["parts"]))

    page.on("request", note)
    page.on("websocket", note)
    page.on("websocket", lambda socket: socket.on("framesent", note_frame))
    page.context.add_cookies([{"name": "sessionid", "value": reader.session, "url": reader.url}])
    if reader.is_hidden:
        page.add_init_script(f"({HIDE})(true)")
    page.goto(reader.path)
    page.wait_for_selector("body[data-live]")
    return page


async def finish(url, attempt):
    page = Page([url], f"/ws/games/{attempt['code']}/", attempt["session"])
    await page.reach(0)
    assert await page.play(attempt["command"])
    await page.close()


def states_of(page):
    states = page.locator("[data-part]").evaluate_all(STATES)
    # Who was seen last changes by itself.
    return {it: state for it, state in states.items() if it not in ("company", "opponents")}


@pytest.mark.full
def test_every_page_turns_at_21_and_asks_only_what_the_simulated_ones_do(require, new_page):
    require(POSTGRES), require(REDIS)
    with prepared_site(Mode.PRODUCTION, **bell_settings()) as site, event_loop() as run:
        # The first is short of tokens, and all are ranked at FreeCell.
        sessions = site.call(f"{SCENE}:seat_readers", count=6)
        site.call(f"{SCENE}:begin_evening")
        [attempt] = site.call(f"{SCENE}:start_attempts", count=1)
        site.start()
        paths = [*(path.format("freecell") for path in PATHS), "/wallet/"]
        readers, pages = [], []
        for number, (path, session) in enumerate(zip(paths, sessions, strict=True)):
            web = site.webs[number % 2]
            readers.append(Reader(web.url, path, session, is_hidden=number == 5))
            run(readers[-1].load())
            pages.append(open_beside(readers[-1], new_page(web)))
        round_, _, wallet, quest, _, hidden = pages
        archive = new_page(site.webs[1])
        open_beside(
            Reader(site.webs[1].url, "/championship/freecell/archive/", sessions[0]), archive
        )
        standing = quest.inner_text("#standing")

        run(finish(site.webs[1].url, attempt))
        expect(round_.locator("#ranking")).to_contain_text("Finaliste")
        site.call(f"{SCENE}:ring_the_bell", seconds=3)

        for page in pages[:5]:
            expect(page.locator("#notices")).to_contain_text(re.compile(r"\d(re|e)\splace"))
        wait_until(lambda: all(reader.told_at for reader in readers[:5]))
        expect(round_.locator("#results")).to_contain_text("Finaliste")
        expect(round_.locator("#ranking")).to_contain_text("Personne n’est encore classé")
        expect(round_.locator("#balance")).not_to_have_text("40 jetons")
        expect(wallet.locator("h1")).to_have_text(wallet.inner_text("#balance"))
        expect(quest.locator("#standing")).not_to_have_text(standing, use_inner_text=True)
        expect(archive.locator("#rounds li")).to_have_count(2)
        assert archive.requests.count("/championship/freecell/archive/") == 2
        for reader, page in zip(readers, pages, strict=True):
            assert page.requests == reader.requests == [reader.path, "/ws/page/"]
            assert page.subscriptions == reader.subscriptions
            run(reader.close())

        expect(hidden.locator("#notices")).to_be_empty()
        set_hidden(hidden, False)
        expect(hidden.locator("#notices")).to_contain_text(re.compile(r"\d(re|e)\splace"))
        for page in pages:
            live = states_of(page)
            page.reload()
            assert states_of(page) == live, page.url
        site.check_logs()
