from collections.abc import Iterable
from typing import Any, cast

from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponseBase
from django.utils import translation
from django.utils.cache import add_never_cache_headers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.models import Player
from accounts.shared.client_ip import client_address
from accounts.shared.rate_limits import spend

from .keys import key_missing
from .models import ApiKey
from .pagination import Pages
from .serializers import Input, Output


class ApiView(APIView):
    # Whether it answers without a key, as its page does to visitors.
    is_public = False
    # The rate limit that a POST counts against, besides "requests".
    rate_limit: str | None = None
    pagination_class = Pages
    # False if its list always comes as `only_page`.
    has_pages = True

    @property
    def key(self) -> ApiKey:
        return cast(ApiKey, self.request.auth)

    @property
    def player(self) -> Player:
        return self.key.player

    def read(self, serializer_class: type[Input]) -> dict[str, Any]:
        """Return the values in the body, or those that the serializer wants from a GET's query."""
        if self.request.method in ("GET", "HEAD"):
            query = self.request.query_params.dict()
            serializer = serializer_class(
                data={name: query[name] for name in query.keys() & serializer_class().fields}
            )
        else:
            serializer = serializer_class(data=self.request.data or {})
        serializer.is_valid(raise_exception=True)
        return dict(serializer.validated_data)

    def answer(
        self, serializer_class: type[Output], subject: object, status: int = 200
    ) -> Response:
        return Response(serializer_class(subject, context={"request": self.request}).data, status)

    def page(self, serializer_class: type[Output], rows: QuerySet[Any, Any]) -> Response:
        pages = Pages()
        shown = pages.paginate_queryset(rows, self.request)
        return pages.get_paginated_response(self._listed(serializer_class, shown or []))

    def only_page(self, serializer_class: type[Output], rows: Iterable[object]) -> Response:
        """Answer with a list that is short by nature, in the same form as any other."""
        return self.page_before(None, serializer_class, rows)

    def page_before(
        self, key: int | None, serializer_class: type[Output], rows: Iterable[object]
    ) -> Response:
        link = None if key is None else Pages().link_to(key, self.request)
        return Response(
            {"next": link, "previous": None, "results": self._listed(serializer_class, rows)}
        )

    def _listed(self, serializer_class: type[Output], rows: Iterable[object]) -> Any:
        return serializer_class(rows, many=True, context={"request": self.request}).data

    # DRF's hooks, in the order in which it calls them

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if "Transfer-Encoding" in request.headers:
            # DRF takes a body of unknown length for an empty one.
            request.META.setdefault("CONTENT_LENGTH", "1")
        with translation.override(translation.get_language_from_request(request)):
            response = super().dispatch(request, *args, **kwargs)
            response["Content-Language"] = translation.get_language()
        add_never_cache_headers(response)
        return response

    def check_permissions(self, request: Request) -> None:
        if request.auth is None:
            if not self.is_public:
                raise key_missing()
        elif self.player.language:
            translation.activate(self.player.language)
        # PostgreSQL cannot even look for this character.
        if "\0" in request.path:
            raise Http404

    def check_throttles(self, request: Request) -> None:
        if request.auth is None:
            spend("visitors", client_address(request))
            return
        spend("requests", self.player.pk)
        if self.rate_limit and request.method == "POST":
            spend(self.rate_limit, self.player.pk)

    def options(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Response:
        return Response(status=204)
