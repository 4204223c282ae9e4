"""Whose request this is, for the limits that count by network address."""

from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, ip_address
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest

THIS_MACHINE = "127.0.0.1"


def client_address(request: HttpRequest) -> str:
    """Return the address that the outermost declared proxy saw, or else the connection's own.

    Each proxy appends to X-Forwarded-For, so whatever lies further left is the client's to forge.
    """
    hops = request.headers.get("X-Forwarded-For", "").split(",")
    if 0 < settings.PROXY_COUNT <= len(hops) and (address := _read(hops[-settings.PROXY_COUNT])):
        return str(address)
    # Run by itself, uvicorn puts that same header in REMOTE_ADDR for a local connection.
    # The address that was connected to, which it leaves alone, tells such a connection.
    reached = _read(request.META.get("SERVER_NAME", ""))
    if reached and reached.is_loopback:
        return THIS_MACHINE
    return str(_read(request.META.get("REMOTE_ADDR", "")) or THIS_MACHINE)


def _read(text: str) -> IPv4Address | IPv6Address | None:
    with suppress(ValueError):
        return ip_address(text.strip())
    # Some proxies add the port.
    with suppress(ValueError):
        return ip_address(urlsplit(f"//{text.strip()}").hostname or "")
    return None
