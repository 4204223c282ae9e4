"""Weigh the first load of both games' pages in Chromium, with an empty cache, and print JSON."""

import asyncio
import json
import sys
from collections import Counter

from playwright.sync_api import Browser, sync_playwright

from scripts.tools import CHROMIUM

from .load.pages import Json
from .load.site import Mode, prepared_site
from .load.tables import Table, post, seat_tables

MOVES_PLAYED = 20


def main() -> None:
    chromium = CHROMIUM.find() or sys.exit(CHROMIUM.absence)
    with prepared_site(Mode.ONE_PROCESS) as site:
        (table,) = seat_tables(site, 1)
        site.start()
        url, session = site.webs[0].url, table.sessions[0]
        paths = {
            "freecell": asyncio.run(post([url], "/freecell/new/", session)),
            "chevalet": asyncio.run(play_a_while(table)),
        }
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=chromium)
            weights = {name: weigh(browser, url, path, session) for name, path in paths.items()}
    print(json.dumps(weights, indent=2))


async def play_a_while(table: Table) -> str:
    await table.open_next_game()
    for _ in range(MOVES_PLAYED):
        await table.play_turn()
    await table.close()
    return f"/games/{table.code}/"


def weigh(browser: Browser, url: str, path: str, session: str) -> Json:
    """Count the bytes received, with their headers, until the table is connected and at rest."""
    context = browser.new_context(locale="fr-FR")
    context.add_cookies([{"name": "sessionid", "value": session, "url": url}])
    page = context.new_page()
    kinds: dict[str, str] = {}
    sizes: Counter[str] = Counter()
    network = context.new_cdp_session(page)
    network.on("Network.responseReceived", lambda it: kinds.update({it["requestId"]: it["type"]}))
    network.on(
        "Network.loadingFinished",
        lambda it: sizes.update({kinds[it["requestId"]]: it["encodedDataLength"]}),
    )
    network.on(
        "Network.webSocketFrameReceived",
        lambda it: sizes.update(Socket=len(it["response"]["payloadData"].encode())),
    )
    network.send("Network.enable")
    page.goto(url + path)
    page.wait_for_selector("#game[data-connected]")
    page.wait_for_load_state("networkidle")
    context.close()
    return {
        "kb": round(sizes.total() / 1000),
        "requests": len(kinds),
        "kb_by_kind": {kind.lower(): round(size / 1000, 1) for kind, size in sizes.most_common()},
    }


if __name__ == "__main__":
    main()
