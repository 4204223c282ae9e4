from accounts.api.errors import error_of
from accounts.api.keys import use_key
from accounts.api.models import ApiKey
from accounts.models import Player
from accounts.shared import rate_limits
from accounts.shared.refusals import Refusal
from games.consumers.base import PlayerConsumer
from games.consumers.handshake import header
from games.consumers.poller import poller


class KeyedSocket(PlayerConsumer):
    """A program's socket, which a key opens. List it before the class that it changes."""

    key: ApiKey

    def player(self) -> Player:
        self.key = use_key(header(self.scope, "authorization"))
        return self.key.player

    def admit(self, player: Player) -> None:
        self.count_request()
        super().admit(player)

    async def welcome(self) -> None:
        poller.keys[self] = self.key.pk
        await super().welcome()

    @property
    def has_dead_key(self) -> bool:
        return self.key.pk in poller.dead_keys

    def count_request(self) -> None:
        rate_limits.spend("requests", self.key.player_id)

    async def refuse(self, refusal: Refusal) -> None:
        # As over HTTP, a repeat is no error: the game has just been sent.
        if refusal.code != "repeated":
            await self.tell(error=error_of(refusal))
