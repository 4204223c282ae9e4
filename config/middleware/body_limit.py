"""Django stores a request's whole body before any view sees it, so its size is capped here."""

from typing import Any

from django.conf import settings
from django.http import JsonResponse
from django.utils.translation import gettext as _

from accounts.api.errors import error_of
from accounts.shared.refusals import Refusal


class BodyLimitMiddleware:
    def __init__(self, application: Any) -> None:
        self.application = application

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        room = settings.LARGEST_BODY
        if int(dict(scope["headers"]).get(b"content-length", 0)) > room:
            await _refuse(send)
            return

        async def counted() -> Any:
            nonlocal room
            message = await receive()
            room -= len(message.get("body", b""))
            if room >= 0:
                return message
            # A chunked body did not say its size.
            await _refuse(send)
            return {"type": "http.disconnect"}

        await self.application(scope, counted, send)


async def _refuse(send: Any) -> None:
    refusal = Refusal("too_large", _("Le corps de la requête est trop long."))
    response = JsonResponse({"error": error_of(refusal)}, json_dumps_params={"ensure_ascii": False})
    headers = [(b"content-type", b"application/json"), (b"connection", b"close")]
    await send({"type": "http.response.start", "status": 413, "headers": headers})
    await send({"type": "http.response.body", "body": response.content})
