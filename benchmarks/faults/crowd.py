"""The load: simulated players who play on through every fault."""

import asyncio
import random
from datetime import datetime, timedelta
from statistics import median

from benchmarks.load.tables import Table, close_tables, open_tables


class Crowd:
    def __init__(self, tables: list[Table], thinker: Table) -> None:
        """The thinker never moves, so their deadline shows what is given back."""
        self.tables, self.thinker = tables, thinker
        self.codes = [game["code"] for table in tables for game in table.games]
        self.is_leaving = False
        self.games: list[asyncio.Task[None]] = []

    async def arrive(self, seconds_a_move: float) -> None:
        await open_tables([*self.tables, self.thinker])
        self.games = [asyncio.create_task(self._play(it, seconds_a_move)) for it in self.tables]

    async def play_on(self, *, with_bots: bool = True) -> None:
        """Wait until each table has had a move acknowledged and answered."""
        counts = [len(table.moves) for table in self.tables]
        for table, game, count in zip(self.tables, self.games, counts, strict=True):
            while len(table.moves) == count and (with_bots or len(table.sessions) > 1):
                if game.done():
                    game.result()
                await asyncio.sleep(0.05)

    def moves_since(self, start: float) -> dict[str, float]:
        """Time the moves between people, from sending to the opponent's page."""
        tables = (table for table in self.tables if len(table.sessions) > 1)
        times = [move.seconds for table in tables for move in table.moves if move.sent_at > start]
        return {"moves": len(times), "median_seconds": round(median(times or [0]), 3)}

    @property
    def deadline(self) -> datetime:
        return datetime.fromisoformat(self.thinker.pages[0].view["deadline"])

    async def see_deadline_move(self, start: datetime, seconds: float) -> None:
        await self.thinker.pages[0].until(
            lambda: self.deadline - start >= timedelta(seconds=seconds)
        )

    async def finish_turns(self) -> None:
        """Stop with no move on its way, so that the database must hold exactly those made."""
        self.is_leaving = True
        await asyncio.gather(*self.games)

    async def leave(self) -> None:
        for game in self.games:
            game.cancel()
        await asyncio.gather(*self.games, return_exceptions=True)
        await close_tables([*self.tables, self.thinker])

    async def _play(self, table: Table, seconds_a_move: float) -> None:
        while not self.is_leaving:
            await asyncio.sleep(random.uniform(0, 2 * seconds_a_move))
            if table.is_over:
                await table.open_next_game()
                self.codes.append(table.code)
            await table.play_turn()
