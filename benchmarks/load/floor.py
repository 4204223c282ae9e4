"""The least that any Channels site must do for a move, to measure ours against.

It knows no rules. It runs in the site's own web processes, on their threads, tables and layer.
"""

import json
from typing import Any

from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer
from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore
from django.db import transaction
from django.template import Context, Engine
from django.utils import timezone

from games.models import Game, Move, Seat
from games.referees import Json
from games.threads import in_thread

SQUARES = Engine().from_string(
    '{% for square in squares %}<div id="{{ square.name }}" hx-swap-oob="innerHTML">'
    '<span class="tile">{{ square.letter }}<sub>{{ square.value }}</sub></span></div>{% endfor %}'
)
FIVE_SQUARES = [{"name": f"H{n}", "letter": "E", "value": "1"} for n in range(4, 9)]


class FloorConsumer(AsyncWebsocketConsumer):
    async def dispatch(self, message: dict[str, Any]) -> None:
        # Without the visit to Channels' database thread, which the site's sockets skip too.
        await getattr(self, get_handler_name(message))(message)

    async def connect(self) -> None:
        seat = await in_thread(self.find_seat)
        self.game_id, self.seat, self.group = seat.game_id, seat.index, f"floor.{seat.game_id}"
        self.groups = [self.group]
        await self.channel_layer.group_add(self.group, self.channel_name)
        await self.accept()
        await self.moved({"number": seat.game.move_count, "squares": []})

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        message = json.loads(text_data or "")
        number = await in_thread(self.store, message["commands"][0])
        event = {"type": "moved", "number": number, "squares": FIVE_SQUARES}
        await self.channel_layer.group_send(self.group, event)

    def find_seat(self) -> Seat:
        code = self.scope["url_route"]["kwargs"]["code"]
        seats = Seat.objects.select_related("game")
        return seats.get(game__code=code, player=self.scope["session"][SESSION_KEY])

    def store(self, command: str) -> int:
        if SESSION_KEY not in SessionStore(self.scope["session"].session_key):
            raise PermissionError("The session has ended")
        with transaction.atomic():
            game = Game.objects.select_for_update(no_key=True).get(pk=self.game_id)
            game.move_count += 1
            move = {"number": game.move_count, "seat": self.seat, "command": command}
            Move.objects.create(game=game, played_at=timezone.now(), **move)
            game.save(update_fields=["move_count", "state"])
        return game.move_count

    async def moved(self, event: Json) -> None:
        view = {"number": event["number"], "seat": self.seat, "to_move": event["number"] % 2}
        html = SQUARES.render(Context({"squares": event["squares"]}))
        await self.send(json.dumps({"view": view, "html": html}))
