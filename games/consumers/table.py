import asyncio
import time
from contextlib import suppress

from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.shared.refusals import Refusal
from games import actions, advice, phrases
from games.access import viewpoint
from games.arrivals import SECONDS_BETWEEN_TRIES, OutOfOrder
from games.events import group_of, milliseconds_until, whole_view_of, with_names
from games.finding import game_with
from games.models import Game, Status
from games.protocol import Message, Ping, Question, Remark, Submission, read_message, unreadable
from games.referees import Json, referee_of, reloaded
from games.threads import in_thread

from .inbox import DatingConsumer
from .poller import Milestone, poller
from .rate_limits import commands_of

# After these refusals the client may be behind, so it gets the whole state again.
OUT_OF_STEP = frozenset({"repeated", "stale", "too_late", "game_over", "not_started"})
LOCKED_OUT = frozenset({"signed_out", "key_invalid"})
SECONDS_BETWEEN_REMARKS = 2


class TableConsumer(DatingConsumer):
    """Follows one game for a player or a spectator. A subclass says how to show it."""

    game: Game
    seat: int | None = None
    shown: Json
    was_refused = False
    spoke_at = float("-inf")
    # A program sees all that it is sent. A page may be in a hidden tab.
    sees_at_once = True

    async def present(self, view: Json, shown: Json | None) -> None:
        """Send a view. If it follows on from `shown`, its `moves` are only the new ones."""
        raise NotImplementedError

    def submit(self, number: int, command: str) -> Json:
        return actions.submit(
            self.player(), self.game, number=number, command=command, arrived_at=self.arrived_at
        )

    def admit(self, player: Player) -> None:
        game = game_with(self.scope["url_route"]["kwargs"]["code"])
        seat = viewpoint(game, player)
        self.seat = seat.index if seat else None
        # Actions read the rest afresh, and it would stay in memory for as long as the socket.
        self.game = Game.from_db(game._state.db, ["id", "kind"], [game.pk, game.kind])

    async def welcome(self) -> None:
        # Listen before reading, so that no move falls between the two.
        await self.listen_to(group_of(self.game.pk))
        poller.games[self] = self.game.pk
        await self.show_afresh()

    async def show_afresh(self) -> None:
        await self.show_everything()
        await self.signal_presence(is_here=True, asks_who_is_there=True)

    async def disconnect(self, code: int) -> None:
        if self.seat is not None:
            await self.signal_presence(is_here=False, asks_who_is_there=True)

    # From the client

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        try:
            await self.handle(read_message(text_data))
        except Refusal as refusal:
            if refusal.code in LOCKED_OUT:
                await self.turn_away(refusal)
                return
            if refusal.code in OUT_OF_STEP:
                await self.show_everything()
            await self.refuse(refusal)

    async def handle(self, message: Message) -> None:
        match message:
            case Submission(follows=True) if self.was_refused:
                pass
            case Submission(first, commands):
                self.was_refused = False
                for number, command in enumerate(commands, start=first):
                    await self.play(number, command, is_last=number == first + len(commands) - 1)
            case Remark(phrase):
                commands_of(self.player_id).spend()
                if time.monotonic() - self.spoke_at < SECONDS_BETWEEN_REMARKS:
                    reason = _("Un message à la fois : patientez un instant.")
                    raise Refusal("too_fast", reason, retry_after=SECONDS_BETWEEN_REMARKS)
                self.spoke_at = time.monotonic()
                await in_thread(lambda: phrases.say(self.player(), self.game, phrase))
            case Question(question):
                commands_of(self.player_id).spend()
                if known := await in_thread(lambda: advice.ask(self.player(), self.game, question)):
                    await self.game_advised({"advice": known})
            case Ping():
                await self.answer_ping()
            case _:
                raise unreadable()

    async def play(self, number: int, command: str, *, is_last: bool) -> None:
        try:
            commands_of(self.player_id).spend()
            event = await self.submit_in_order(number, command)
        except Refusal as refusal:
            # A batch sent again after a cut goes on from where it had got to.
            if refusal.code == "repeated" and not is_last:
                return
            self.was_refused = refusal.code != "repeated"
            refusal.details.update(number=number, command=command)
            raise
        # The sender need not wait for the channel layer, which may even be down.
        await self.game_moved(event)

    async def submit_in_order(self, number: int, command: str) -> Json:
        while True:
            with suppress(OutOfOrder):
                return await in_thread(self.submit, number, command)
            await asyncio.sleep(SECONDS_BETWEEN_TRIES)

    async def answer_ping(self) -> None:
        if self.may_be_behind():
            await self.show_everything()
        else:
            await self.pong()

    async def pong(self) -> None:
        await self.tell(pong={"remaining_ms": milliseconds_until(self.milestone.deadline)})

    def may_be_behind(self) -> bool:
        shown = self.milestone
        known = poller.milestones.get(self.game.pk, shown)
        return known != shown and known.number >= shown.number

    # From the game's group

    async def game_moved(self, event: Json) -> None:
        view = next(view for view in event["views"] if view["seat"] == self.seat)
        if view["number"] == self.shown["number"] + 1 and self.shown["status"] == Status.PLAYING:
            view = referee_of(self.game).completed(view, self.shown)
            await self.show(with_names(view), self.shown)
        elif view["number"] > self.shown["number"]:
            await self.show_everything()

    async def game_changed(self, event: Json) -> None:
        await self.show_everything()

    async def game_advised(self, event: Json) -> None:
        await self.tell(advice=event["advice"])

    async def game_presence(self, event: Json) -> None:
        """Presence is never stored: a socket that opens or closes asks the others who is there."""
        if event["seat"] not in (None, self.seat):
            await self.tell(presence={"seat": event["seat"], "is_here": event["is_here"]})
        is_from_another = event["sender"] != self.channel_name
        if event["asks_who_is_there"] and is_from_another and self.seat is not None:
            await self.signal_presence(is_here=True, asks_who_is_there=False)

    # To the client and the group

    async def signal_presence(self, **presence: bool) -> None:
        event = {"type": "game.presence", "seat": self.seat, "sender": self.channel_name}
        await self.channel_layer.group_send(group_of(self.game.pk), event | presence)

    async def show_everything(self) -> None:
        await self.show(await in_thread(self.read_view), None)

    async def show(self, view: Json, shown: Json | None) -> None:
        self.shown, self.milestone = view, Milestone.of(view)
        await self.present(view, shown)
        if view["is_over"] and self.seat is not None and self.sees_at_once:
            await in_thread(actions.note_end_seen, self.game, self.seat)

    def read_view(self) -> Json:
        game = reloaded(self.game)
        seat = None if self.seat is None else game.table[self.seat]
        if self.sees_at_once:
            game = actions.note_opened(game, seat)
        return whole_view_of(game, seat)
