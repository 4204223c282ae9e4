"""JSON in, JSON out."""

import json
from collections.abc import Iterable, Mapping
from typing import IO, Any

from django.core.exceptions import RequestDataTooBig
from django.utils.translation import gettext as _
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.parsers import JSONParser
from rest_framework.renderers import BaseRenderer
from rest_framework.request import Request
from rest_framework.utils.json import loads

from accounts.shared.refusals import Refusal

LARGEST_BODY = 16 * 1024


class StrictJSONParser(JSONParser):
    """DRF's own reads a body of any size, and lets through text that cannot be written back."""

    def parse(
        self,
        stream: IO[Any],
        media_type: str | None = None,
        parser_context: Mapping[str, Any] | None = None,
    ) -> Any:
        body = stream.read(LARGEST_BODY + 1)
        if len(body) > LARGEST_BODY:
            raise RequestDataTooBig
        try:
            data = loads(body.decode("utf-8-sig"))
            # Fails on half a surrogate pair, wherever it hides.
            json.dumps(data, ensure_ascii=False).encode()
        except (ValueError, RecursionError) as error:
            message = _("Le corps de la requête n’est pas du JSON valide, en UTF-8.")
            raise Refusal("malformed", message, cause=str(error)) from error
        if not isinstance(data, dict):
            raise Refusal("malformed", _("Le corps de la requête doit être un objet JSON."))
        return data


class AlwaysJSON(DefaultContentNegotiation):
    def select_renderer(
        self, request: Request, renderers: Iterable[BaseRenderer], format_suffix: str | None = None
    ) -> tuple[BaseRenderer, str]:
        renderer = next(iter(renderers))
        return renderer, renderer.media_type
