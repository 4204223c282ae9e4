from accounts.shared.refusals import Refusal
from games.protocol import Subscription, read_message

from .live import LivePartsConsumer


class PageConsumer(LivePartsConsumer):
    """The socket of every page that is not a live game."""

    is_urgent = False

    async def welcome(self) -> None:
        await self.tell(pong={})

    async def show_afresh(self) -> None:
        """Nothing to do: the publisher refreshes all pages at once."""

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        try:
            if isinstance(message := read_message(text_data), Subscription):
                await self.subscribe(message)
            else:
                await self.tell(pong={})
        except Refusal as refusal:
            await self.refuse(refusal)
