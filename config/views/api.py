"""The API's index, its schema, and the answer to a wrong address."""

from functools import cache
from typing import Any

from django.http import Http404
from django.utils import translation
from django.utils.translation import gettext as _
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.utils import extend_schema
from rest_framework.fields import URLField
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.base import ApiView
from accounts.api.serializers import Output
from accounts.shared.refusals import Refusal


class IndexSerializer(Output):
    schema = URLField(help_text="The OpenAPI schema.")
    docs = URLField(help_text="The same, to be read in a browser.")
    me = URLField(help_text="The key's player.")
    games = URLField(help_text="Their games.")
    tables = URLField(help_text="The open tables of Chevalet.")
    rooms = URLField(help_text="The open rooms of duplicate.")
    rounds = URLField(help_text="The championship's rounds.")
    quests = URLField(help_text="The monthly quests.")
    word_lists = URLField(help_text="The lexicons.")


class IndexView(ApiView):
    is_public = True

    @extend_schema("get_index", tags=["index"], responses=IndexSerializer)
    def get(self, request: Request) -> Response:
        """Find where to start."""
        paths = {name: name for name in ("schema", "docs", "me", "games", "rounds", "quests")}
        paths |= {
            "tables": "chevalet/tables",
            "rooms": "duplicate/rooms",
            "word_lists": "word-lists",
        }
        links = {name: request.build_absolute_uri(f"{path}/") for name, path in paths.items()}
        return self.answer(IndexSerializer, links)


class SchemaView(ApiView):
    is_public = True
    schema = None

    def get(self, request: Request) -> Response:
        return Response(_schema())


@cache
def _schema() -> Any:
    # Once: it takes a hundred times longer than any other answer, and needs no key.
    with translation.override("en"):
        return SchemaGenerator().get_schema(public=True)  # type: ignore[no-untyped-call]


class NotFoundView(ApiView):
    is_public = True
    schema = None

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        if request.path.endswith("/"):
            raise Http404
        # A redirect would lose a POST's body.
        raise Refusal("not_found", _("Les adresses de l’API se terminent par « / »."))
