"""Admin lists of tables that grow with every game."""

from functools import cached_property
from typing import Any

from django.contrib.admin.views.main import PAGE_VAR
from django.core.paginator import Paginator
from django.db.models import Q, QuerySet
from django.db.models.functions import Length
from django.http import HttpRequest

from accounts.models import Player
from accounts.names import name_key

PAGES_AHEAD = 10
MOST_PLAYERS_FOUND = 100


class AtLeast(int):
    def __str__(self) -> str:
        return f"{int(self)}+"


class NearsightedPaginator(Paginator[Any]):
    """Counts only as far as a few pages beyond the one that is open."""

    open_page = 1

    @cached_property
    def count(self) -> int:
        horizon = (self.open_page + PAGES_AHEAD - 1) * self.per_page
        records: Any = self.object_list
        seen: int = records.order_by().values("pk")[: horizon + 1].count()
        return AtLeast(horizon) if seen > horizon else seen


class LongListMixin:
    """Never counts or searches the whole table."""

    show_full_result_count = False
    # Django shows its search box only if this names something.
    search_fields: Any = ("pk",)

    def found(self, text: str, player_ids: list[int]) -> Q:
        """Say, in terms that have an index, what a search finds. It names these players."""
        return Q(player__in=player_ids)

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        if not (text := search_term.strip().strip('"')):
            return queryset, False
        # In two steps, as a join would have every row's player compared with the text.
        named = Player.objects.filter(name_key__contains=name_key(text))
        closest = named.order_by(Length("name_key")).values_list("pk", flat=True)
        return queryset.filter(self.found(text, list(closest[:MOST_PLAYERS_FOUND]))), False

    def get_paginator(
        self, request: HttpRequest, queryset: Any, per_page: int, *args: Any, **options: Any
    ) -> Paginator[Any]:
        paginator = NearsightedPaginator(queryset, per_page, *args, **options)
        asked = request.GET.get(PAGE_VAR, "")
        paginator.open_page = int(asked) if asked.isdecimal() and len(asked) < 9 else 1
        return paginator
