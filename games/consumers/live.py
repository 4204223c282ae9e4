from typing import Any

from games.protocol import Subscription
from games.referees import Json

from .base import PlayerConsumer
from .publisher import Page, publisher


class LivePartsConsumer(PlayerConsumer):
    """A socket whose page may ask to be sent its live parts."""

    page: Page | None = None

    async def subscribe(self, message: Subscription, game_id: int | None = None) -> None:
        self.page = self.page or Page(self.player_id, self.language, self.tell_parts, game_id)
        await publisher().subscribe(self.page, message.parts)

    async def tell_parts(self, **message: Any) -> None:
        if self.is_admitted:
            await self.tell(**message)

    async def news(self, event: Json) -> None:
        if self.page:
            publisher().tell_page(self.page, event["topic"])

    async def __call__(self, *args: Any) -> None:
        try:
            await super().__call__(*args)
        finally:
            if page := vars(self).pop("page", None):
                await publisher().unsubscribe(page)
