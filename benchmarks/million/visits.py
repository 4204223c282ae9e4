"""Every route that answers a GET, as a long-standing player who is also staff."""

import math
import re
import time
from collections.abc import Callable, Iterable, Iterator
from itertools import product

from django.contrib import admin
from django.db import connection
from django.test import Client
from django.urls import URLPattern, URLResolver, get_resolver

from accounts.api.keys import create_key
from accounts.models import Player
from championship.club.models import Season, Table
from championship.models import Quest, Round
from games.chevalet.duplicate.days import today
from games.chevalet.lexicons.models import WordList
from games.chevalet.progress.measuring import measure_some
from games.chevalet.progress.models import Miss
from games.models import DAY, Game, Kind, Status
from games.referees import Json

LOADS = 3
BLANK = re.compile(r"<(?:\w+:)?(\w+)>")
# Only a link in an e-mail, or a button, leads to these.
NOT_BROWSED = {"token", "key_id", "player_id", "content_type_id", "proposal_id", "message_id"}


class Visitor:
    def __init__(self, player: Player, other: Player) -> None:
        Player.objects.filter(pk=player.pk).update(is_staff=True, is_superuser=True)
        bearer = f"Bearer {create_key(player, 'benchmark')}"
        self.client = Client(SERVER_NAME="localhost", headers={"Authorization": bearer})
        self.client.force_login(player)
        measure_some(player.pk)
        self.values = _examples(player, other)
        paths = [
            path for route in _routes(get_resolver().url_patterns) for path in self._fill(route)
        ]
        paths += _searches(other)
        self.paths = [path for path in paths if self.client.get(path).status_code == 200]

    def time_pages(self, pages: dict[str, Json]) -> None:
        """Keep, in `pages`, each one's best time so far and its number of queries."""
        queries: list[str] = []

        def note(execute: Callable[..., object], sql: str, *arguments: object) -> object:
            queries.append(sql)
            return execute(sql, *arguments)

        for path in self.paths:
            page = pages.setdefault(path, {"ms": math.inf, "queries": math.inf})
            for _ in range(LOADS):
                queries.clear()
                with connection.execute_wrapper(note):
                    start = time.perf_counter()
                    assert self.client.get(path).status_code == 200, path
                    milliseconds = round(1000 * (time.perf_counter() - start), 1)
                page["ms"] = min(page["ms"], milliseconds)
                # Now and then, one more notes the visit.
                page["queries"] = min(page["queries"], len(queries))

    def _fill(self, route: str) -> Iterator[str]:
        names = BLANK.findall(route)
        if "(?P<" in route or NOT_BROWSED.intersection(names):
            return
        values = self.values | _first_object(route)
        for chosen in product(*(values[name] for name in names)):
            yield "/" + BLANK.sub("{}", route).format(*chosen)


def _routes(patterns: Iterable[URLPattern | URLResolver], prefix: str = "") -> Iterator[str]:
    for each in patterns:
        if isinstance(each, URLResolver):
            yield from _routes(each.url_patterns, prefix + str(each.pattern))
        else:
            yield prefix + str(each.pattern)


def _examples(player: Player, other: Player) -> dict[str, list[object]]:
    own = Game.objects.filter(seats__player=player).order_by("pk")
    games = [
        own.filter(kind=Kind.FREECELL)[0],
        own.filter(is_rated=True)[0],
        *(Game.objects.filter(status=status)[0] for status in (Status.PLAYING, Status.WAITING)),
    ]
    place = player.participations.earliest("pk")
    table = Table.objects.earliest("pk")
    rounds = Round.objects.order_by("-closes_at")
    return {
        "code": [*(game.code for game in games), place.room.code],
        "day": [today() - DAY],
        "deck": ["dear"],
        "evening": [today() - DAY],
        "participant_id": [place.pk],
        "kind": list(Kind.values),
        "list_id": [WordList.objects.default().pk],
        "meeting_id": [table.round.meeting_id],
        "member_id": [player.pk],
        "miss_id": [
            *Miss.objects.filter(performance__player=player).values_list("pk", flat=True)[:1]
        ],
        "name": [player.username, other.username],
        "number": [1],
        "quest_id": [Quest.objects.latest("month").pk],
        "rank": [1],
        "round_id": [round_.pk for round_ in rounds[:4]],
        "season_id": [Season.objects.earliest("pk").pk],
        "table_id": [table.pk],
        "thing_id": ["felt-wine"],
        "typed": ["617"],
        "word": ["VERBE"],
    }


def _first_object(route: str) -> dict[str, list[object]]:
    for model in admin.site._registry:
        if route.startswith(f"admin/{model._meta.app_label}/{model._meta.model_name}/"):
            first = list(model._base_manager.order_by("pk").values_list("pk", flat=True)[:1])
            return {"object_id": first, "id": first}
    return {}


def _searches(other: Player) -> Iterator[str]:
    name = other.username
    yield from (f"/players/?q={name[:3]}", "/admin/games/game/?status__exact=playing")
    for model, model_admin in admin.site._registry.items():
        if model_admin.search_fields:
            yield f'/admin/{model._meta.app_label}/{model._meta.model_name}/?q="{name}"'
