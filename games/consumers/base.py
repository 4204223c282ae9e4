import asyncio
import json
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from typing import Any, TypeVar

from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.utils import translation
from django.utils.translation import gettext as _
from redis import RedisError

from accounts.login.sessions import signed_in_player
from accounts.models import Player
from accounts.shared.broadcast import sockets_of
from accounts.shared.refusals import Refusal
from games.referees import Json
from games.threads import in_background, in_thread

from .handshake import browser_language
from .poller import poller
from .rate_limits import Bucket, commands_of

T = TypeVar("T")

# Close codes. A page comes back after a pause, never, or when the player next touches it.
TRY_AGAIN_LATER, NOT_WELCOME, ASLEEP = 1013, 4001, 4002


@lru_cache(maxsize=2)
def _opening_slots(loop: asyncio.AbstractEventLoop, is_urgent: bool) -> asyncio.Semaphore:
    """Limit how many sockets open at once to half the threads, so that moves get the rest."""
    return asyncio.Semaphore(settings.SOCKET_THREADS // 2)


class PlayerConsumer(AsyncWebsocketConsumer):
    """A signed-in player's socket, which speaks JSON."""

    # A game's socket has the threads of moves. Any other gives way to them.
    is_urgent = True
    is_admitted = False
    opened_at: float | None = None
    # A background task that a subclass may start. It is cancelled when the socket closes.
    routine: asyncio.Task[None] | None = None
    language: str = settings.LANGUAGE_CODE

    def admit(self, player: Player) -> None:
        """Raise Refusal to turn the player away. This runs in a thread."""

    async def welcome(self) -> None:
        raise NotImplementedError

    async def show_afresh(self) -> None:
        raise NotImplementedError

    async def connect(self) -> None:
        self.groups = []
        self.messages = Bucket(*settings.MESSAGES_OF_A_SOCKET)
        self.newer_sockets: set[str] = set()
        # In a rush, as after a restart, pages give up and try again. Accepting one that has left
        # ends its socket at once, so no work is done for it and the queue can drain.
        async with _opening_slots(asyncio.get_running_loop(), self.is_urgent):
            await self.accept()
            await self.enter()

    async def enter(self) -> None:
        try:
            self.speak(browser_language(self.scope))
            player = await self.call(self.player)
            self.speak(player.language or self.language)
            commands_of(player.pk).spend()
            await self.call(self.admit, player)
        except Refusal as refusal:
            await self.turn_away(refusal)
            return
        self.player_id, self.is_admitted = player.pk, True
        poller.players[self] = player.pk
        poller.start()
        await self.listen_to(sockets_of(player.pk))
        self.opened_at = time.time()
        await self.tell_other_sockets("socket.opened")
        await self.welcome()

    async def websocket_receive(self, message: Any) -> None:
        if not self.is_admitted:
            return
        try:
            self.messages.spend()
        except Refusal as refusal:
            await self.turn_away(refusal)
        else:
            await super().websocket_receive(message)

    # The limit on open sockets. Each counts its player's newer ones, in any process, and closes if
    # there are too many. So a new game always opens, and a crash leaves no stored count behind.

    async def tell_other_sockets(self, kind: str) -> None:
        event = {"type": kind, "sender": self.channel_name, "at": self.opened_at}
        with suppress(RedisError):
            await self.channel_layer.group_send(sockets_of(self.player_id), event)

    async def socket_opened(self, event: Json) -> None:
        if event["sender"] != self.channel_name and event["at"] >= self.opened_at:
            self.newer_sockets.add(event["sender"])
        if len(self.newer_sockets) >= settings.MOST_SOCKETS:
            message = _(
                "Vous avez plus de %(most)d pages ouvertes : celle-ci est en veille. "
                "Touchez-la pour la réveiller."
            )
            await self.turn_away(
                Refusal("too_many_sockets", message % {"most": settings.MOST_SOCKETS})
            )

    async def socket_closed(self, event: Json) -> None:
        self.newer_sockets.discard(event["sender"])

    async def player_changed(self, event: Json) -> None:
        try:
            await self.call(self.player)
        except Refusal as refusal:
            await self.turn_away(refusal)

    async def layer_resumed(self, event: Json) -> None:
        """Anything may have been missed while Redis was away, even a logout."""
        self.newer_sockets.clear()
        await self.player_changed(event)
        if self.is_admitted:
            await self.show_afresh()

    async def dispatch(self, message: dict[str, Any]) -> None:
        # Channels would first visit its one database thread, which these sockets never use.
        # A group's event that this kind of socket has no use for is dropped.
        is_for_us = self.is_admitted or message["type"].startswith("websocket.")
        if is_for_us and (handler := getattr(self, get_handler_name(message), None)):
            await handler(message)

    async def call(self, function: Callable[..., T], *args: object) -> T:
        return await (in_thread if self.is_urgent else in_background)(function, *args)

    def speak(self, language: str) -> None:
        """Keep to a language for as long as the socket is open, as its page does."""
        self.language = language
        translation.activate(language)

    async def listen_to(self, group: str) -> None:
        assert self.groups is not None
        if group not in self.groups:
            self.groups.append(group)
            await self.channel_layer.group_add(group, self.channel_name)

    async def tell(self, **message: Any) -> None:
        with self.unless_closed():
            await self.send(json.dumps(message, separators=(",", ":")))

    @contextmanager
    def unless_closed(self) -> Iterator[None]:
        """A socket can close at any time. Its `disconnect` follows, and must still be handled."""
        try:
            yield
        # The page has left; or uvicorn has closed the socket, as it does a silent one.
        except (OSError, RuntimeError):
            self.is_admitted = False

    async def refuse(self, refusal: Refusal) -> None:
        await self.tell(
            refusal={"code": refusal.code, "message": refusal.message, **refusal.details}
        )

    async def turn_away(self, refusal: Refusal) -> None:
        self.is_admitted = False
        await self.refuse(refusal)
        codes = {"throttled": TRY_AGAIN_LATER, "too_many_sockets": ASLEEP}
        with self.unless_closed():
            await self.close(codes.get(refusal.code, NOT_WELCOME))

    def player(self) -> Player:
        session = self.scope["session"]
        # This copy of the session dates from the handshake, so the database is asked again.
        claimed = session.get(SESSION_KEY)
        if claimed and (player := signed_in_player(session.session_key, int(claimed))):
            return player
        raise Refusal("signed_out", _("Votre session a pris fin. Reconnectez-vous pour continuer."))

    async def __call__(self, *args: Any) -> None:
        try:
            await super().__call__(*args)
        finally:
            poller.forget(self)
            if self.routine:
                self.routine.cancel()
                # Or its traceback would keep this consumer in memory.
                self.routine = None
            # Channels does this too, but not after an error.
            for group in self.groups or ():
                await self.channel_layer.group_discard(group, self.channel_name)
            await self.channel_layer.delete_channel(self.channel_name)  # type: ignore[attr-defined]
            if self.opened_at is not None:
                await self.tell_other_sockets("socket.closed")
