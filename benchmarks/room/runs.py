import asyncio
import random
import time
from contextlib import suppress
from datetime import datetime
from statistics import mean, median

import psutil

from benchmarks.load.pages import Json
from benchmarks.load.site import Mode, Site, prepared_site

from .players import RoomPage, open_pages

SCENE = "benchmarks.room.scene"
RUSH_SECONDS = 2
# An answer that leaves later than this before the deadline may fairly arrive after it.
SECONDS_ON_THE_WAY = 0.02


def measure(mode: Mode, players: list[int], turns: int, seconds: int) -> Json:
    with prepared_site(mode) as site:
        rooms = [
            site.call(f"{SCENE}:fill_room", players=size, turns=turns + 1, seconds=seconds)
            for size in players
        ]
        site.start()
        small, large = (asyncio.run(play(site, room, turns)) for room in rooms)
        site.manage("audit")
        site.check_logs()
    compared = ("processor_ms_to_end_a_turn", "characters_to_a_player_a_turn")
    ratios = {name: round(large[name] / small[name], 2) for name in compared}
    return {"small": small, "large": large, "large_over_small": ratios}


async def play(site: Site, room: Json, turns: int) -> Json:
    host, *players = pages = await open_pages([web.url for web in site.webs], room)
    sent: set[tuple[int, int, str]] = set()
    costs: list[float] = []
    delays: list[list[float]] = []
    # The first turn is left out: it has each process unpack the word list.
    for number in range(1, turns + 2):
        if number == 2:
            costs, delays, heard = [], [], sum(page.characters_heard for page in players)
        await host.send(number, "start")
        await host.reach(number)
        deadline = datetime.fromisoformat(host.view["deadline"]).timestamp()
        plays = room["plays"][number - 1]
        answers = asyncio.gather(
            *(
                answer(
                    page, number, random.choice(plays), deadline, is_late=2 * index < len(players)
                )
                for index, page in enumerate(players)
            )
        )
        await asyncio.sleep(deadline - time.time())
        before = processor_seconds(site)
        await asyncio.gather(*(page.see_top(number) for page in pages))
        costs.append(processor_seconds(site) - before)
        delays.append([page.saw_top_at[number] - deadline for page in players])
        sent.update(filter(None, await answers))
    heard = sum(page.characters_heard for page in players) - heard
    await asyncio.gather(*(page.close() for page in pages))
    stored = await asyncio.to_thread(site.call, f"{SCENE}:answers_in", code=room["code"])
    return {
        "players": len(players),
        "answers_sent_in_time": len(sent),
        "answers_lost": len(sent - set(map(tuple, stored))),
        "reconnections": sum(page.connections - 1 for page in pages),
        "processor_ms_to_end_a_turn": round(1000 * mean(costs), 1),
        "seconds_to_the_top": {
            "median": round(median(delay for turn in delays for delay in turn), 2),
            "slowest": round(max(map(max, delays)), 2),
        },
        "characters_to_a_player_a_turn": round(heard / len(players) / turns),
    }


async def answer(
    page: RoomPage, number: int, command: str, deadline: float, *, is_late: bool
) -> tuple[int, int, str] | None:
    """Return the answer, if it left in time."""
    await page.reach(number)
    rush = deadline - RUSH_SECONDS
    span = (rush, deadline - 2 * SECONDS_ON_THE_WAY) if is_late else (time.time(), rush)
    await asyncio.sleep(random.uniform(*span) - time.time())
    await page.send(number, command)
    is_in_time = time.time() < deadline - SECONDS_ON_THE_WAY
    return (page.view["me"]["id"], number, command) if is_in_time else None


def processor_seconds(site: Site) -> float:
    """Count all the site's processes, its servers' included."""
    total = 0.0
    for service in site.services.values():
        parent = psutil.Process(service.process.pid)
        for process in (parent, *parent.children(recursive=True)):
            with suppress(psutil.NoSuchProcess):
                total += sum(process.cpu_times()[:2])
    return total
