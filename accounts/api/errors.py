"""Whatever goes wrong becomes a Refusal, and every Refusal has one shape."""

import logging
from typing import Any

from django.core.exceptions import RequestDataTooBig, SuspiciousOperation
from django.http import Http404
from django.utils.translation import gettext as _
from rest_framework import exceptions
from rest_framework.response import Response

from accounts.shared.outages import refusal_for
from accounts.shared.refusals import Refusal

logger = logging.getLogger(__name__)

CODES_BY_STATUS = {
    400: ("malformed", "invalid"),
    401: ("key_missing", "key_invalid"),
    403: (
        *("may_not_compete", "not_your_game", "not_invited", "blocked", "unavailable"),
        *("ranking_hidden", "disqualified", "sealed", "not_the_host", "muted", "text_not_allowed"),
    ),
    404: ("not_found", "no_such_game", "no_such_player", "no_such_deal"),
    405: ("method_not_allowed",),
    413: ("too_large",),
    415: ("unsupported_media_type",),
    429: ("throttled", "too_fast", "too_many_analyses"),
    500: ("server_error",),
    503: ("busy", "disk_unwritable", "server_away"),
}
# Any other request was understood, and the rules or the state of things refuse it.
CONFLICT = 409


def status_of(code: str) -> int:
    return next((status for status, codes in CODES_BY_STATUS.items() if code in codes), CONFLICT)


def error_of(refusal: Refusal) -> dict[str, Any]:
    return {"code": refusal.code, "message": refusal.message, "details": refusal.details}


def error_response(error: Exception, context: dict[str, Any]) -> Response:
    refusal = _as_refusal(error)
    response = Response({"error": error_of(refusal)}, status_of(refusal.code))
    if response.status_code == 401:
        response["WWW-Authenticate"] = "Bearer"
    if "retry_after" in refusal.details:
        response["Retry-After"] = str(refusal.details["retry_after"])
    return response


def _as_refusal(error: Exception) -> Refusal:
    match error:
        case Refusal():
            return error
        case exceptions.ValidationError(detail=dict(faults)):
            message = _("Ces champs sont à corriger : %(names)s.") % {"names": ", ".join(faults)}
            fields = {name: _sentences(fault) for name, fault in faults.items()}
            return Refusal("invalid", message, fields=fields)
        case Http404():
            return Refusal("not_found", _("Il n’y a rien à cette adresse."))
        case exceptions.MethodNotAllowed():
            return Refusal("method_not_allowed", _("Cette adresse n’accepte pas cette méthode."))
        case exceptions.UnsupportedMediaType():
            message = _("Envoyez du JSON, avec l’en-tête « Content-Type: application/json ».")
            return Refusal("unsupported_media_type", message)
        case RequestDataTooBig():
            return Refusal("too_large", _("Le corps de la requête est trop long."))
        case SuspiciousOperation():
            return Refusal("malformed", _("Cette requête est illisible."))
    if outage := refusal_for(error):
        logger.warning("An API request was refused: %s", str(error).partition("\n")[0])
        return outage
    logger.error("An API request failed", exc_info=error)
    return Refusal(
        "server_error", _("Une erreur s’est produite sur le site. Réessayez dans un instant.")
    )


def _sentences(fault: Any) -> list[str]:
    """Flatten a field's faults, which for a list are grouped by index."""
    if isinstance(fault, str):
        return [str(fault)]
    parts = fault.values() if isinstance(fault, dict) else fault
    return [sentence for part in parts for sentence in _sentences(part)]
