from games.api.keyed_socket import KeyedSocket
from games.protocol import Message
from games.referees import Json
from games.threads import in_thread

from ..consumers import RoomFollower
from . import fair_play
from .serializers import RoomSerializer


class RoomSocket(KeyedSocket, RoomFollower):
    """A room's changes for a program, in the same JSON as the HTTP API."""

    async def handle(self, message: Message) -> None:
        await in_thread(self.count_request)
        await super().handle(message)

    def submit(self, number: int, command: str) -> None:
        self.player()
        fair_play.submit(
            self.key, self.room, number=number, command=command, arrived_at=self.arrived_at
        )

    async def present(self, view: Json) -> None:
        await self.tell(room=RoomSerializer(view).data)

    async def after_a_silence(self) -> None:
        """A program gets a pong only when it asks."""
        if self.has_dead_key:
            await self.player_changed({})
