from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from rest_framework.exceptions import NotFound, ValidationError
from rest_framework.pagination import Cursor, CursorPagination
from rest_framework.request import Request


class Pages(CursorPagination):
    """Pages by a unique whole number, that which the queryset is ordered by."""

    page_size = 50
    max_page_size = 100
    page_size_query_param = "limit"
    page_size_query_description = "How many results a page holds: 50 unless told, 100 at most."
    cursor_query_description = "Where the page begins. Follow `next` rather than write it."

    def get_ordering(self, request: Request, queryset: QuerySet[Any], view: Any) -> tuple[str, ...]:
        return tuple(map(str, queryset.query.order_by))

    def decode_cursor(self, request: Request) -> Cursor | None:
        # DRF would answer 404, and would hand any position to the database.
        try:
            cursor = super().decode_cursor(request)
            if cursor and cursor.position is not None:
                int(cursor.position)
        except (NotFound, ValueError) as error:
            message = _("Ce curseur ne vient pas d’un lien « next » ou « previous ».")
            raise ValidationError({"cursor": [message]}) from error
        return cursor

    def key_asked(self, request: Request) -> int | None:
        """For a list that pages itself, forwards only: return where this page begins."""
        cursor = self.decode_cursor(request)
        return int(cursor.position) if cursor and cursor.position is not None else None

    def link_to(self, key: int, request: Request) -> str:
        self.base_url = request.build_absolute_uri()
        return self.encode_cursor(Cursor(offset=0, reverse=False, position=key))

    def get_paginated_response_schema(self, schema: dict[str, Any]) -> dict[str, Any]:
        link = {"type": ["string", "null"], "format": "uri"}
        properties = {
            "next": {**link, "description": "The next page, or null on the last."},
            "previous": {**link, "description": "The page before, or null on the first."},
            "results": {**schema, "description": "What this page holds."},
        }
        return {"type": "object", "required": list(properties), "properties": properties}
