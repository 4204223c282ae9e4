from channels.generic.websocket import AsyncWebsocketConsumer
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.refusals import Refusal
from accounts.sessions import signed_in_player

from . import actions
from .events import group_of, whole_view_of
from .messages import Submission, read_message
from .models import Game
from .referees import Json, referee_of, reloaded
from .rendering import table_context
from .threads import in_thread

# htmx does not reconnect after this code.
NOT_WELCOME = 4001
# After these the page may be behind, so it gets the whole state again.
OUT_OF_STEP = frozenset({"repeated", "stale", "too_late", "game_over", "not_started"})


class GameConsumer(AsyncWebsocketConsumer):
    """One player's page: commands come in as JSON, and HTML for htmx goes out."""

    game: Game
    seat: int
    shown: Json | None = None

    async def connect(self) -> None:
        await self.accept()
        try:
            self.game = await in_thread(self.find_game)
        except Refusal as refusal:
            await self.refuse(refusal)
            await self.close(NOT_WELCOME)
            return
        # Listen before reading, so that no move falls between the two.
        self.groups = [group_of(self.game)]
        await self.channel_layer.group_add(group_of(self.game), self.channel_name)
        await self.show_everything()

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self.shown is None:
            return
        try:
            event = await in_thread(self.submit, read_message(text_data))
        except Refusal as refusal:
            if refusal.code in OUT_OF_STEP:
                await self.show_everything()
            await self.refuse(refusal)
            if refusal.code == "signed_out":
                await self.close(NOT_WELCOME)
        else:
            # The sender need not wait for the channel layer, which may even be down.
            await self.game_moved(event)

    async def game_moved(self, event: Json) -> None:
        if self.shown is None:
            return
        view = event["views"][self.seat]
        if view["number"] == self.shown["number"] + 1 and self.shown["status"] == "playing":
            await self.show(view, self.shown)
        elif view["number"] > self.shown["number"]:
            await self.show_everything()

    async def game_changed(self, event: Json) -> None:
        await self.show_everything()

    async def show_everything(self) -> None:
        await self.show(await in_thread(self.read_view), None)

    async def show(self, view: Json, shown: Json | None) -> None:
        self.shown = view
        context = table_context(self.game, view, shown)
        await self.send(render_to_string(f"{referee_of(self.game).template}#update", context))

    async def refuse(self, refusal: Refusal) -> None:
        await self.send(render_to_string("games/refusal.html", {"refusal": refusal}))

    def player(self) -> Player:
        user, session = self.scope["user"], self.scope["session"]
        if user and user.pk and (player := signed_in_player(session.session_key, user.pk)):
            return player
        raise Refusal("signed_out", _("Votre session a pris fin. Reconnectez-vous pour continuer."))

    def find_game(self) -> Game:
        player = self.player()
        game = Game.objects.filter(code=self.scope["url_route"]["kwargs"]["code"]).first()
        if game is None:
            raise Refusal("no_such_game", _("Cette partie n’existe pas."))
        self.seat = actions.seat_or_refuse(game, player).index
        return game

    def read_view(self) -> Json:
        game = reloaded(self.game)
        return whole_view_of(game, game.table[self.seat])

    def submit(self, submission: Submission) -> Json:
        return actions.submit(
            self.player(), self.game, number=submission.number, command=submission.command
        )
