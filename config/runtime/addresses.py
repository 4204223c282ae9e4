"""Where people reach a site that `serve` runs."""

import io
from ipaddress import IPv4Address

import ifaddr
import qrcode
from django.conf import settings

EVERY_ADDRESS = ("0.0.0.0", "::")  # noqa: S104
# Bridges to containers and virtual machines, and tunnels: no tablet is on those.
VIRTUAL_ADAPTERS = (
    "docker",
    "br-",
    "bridge",
    "veth",
    "virbr",
    "vmnet",
    "vbox",
    "tun",
    "utun",
    "wg",
    "Hyper-V",
    "VirtualBox",
    "VMware",
    "TAP-",
)


def addresses_of(host: str, port: int) -> list[str]:
    """Return the site's addresses, with first the one that other devices most likely reach."""
    if settings.IN_CONTAINER:
        return [settings.SITE_URL or f"http://localhost:{port}"]
    hosts = [*network_addresses(), "127.0.0.1"] if host in EVERY_ADDRESS else [host]
    return [f"http://{as_in_url(name)}:{port}" for name in hosts]


def network_addresses() -> list[str]:
    found = [
        (adapter.nice_name.startswith(VIRTUAL_ADAPTERS), IPv4Address(entry.ip))
        for adapter in ifaddr.get_adapters()
        for entry in adapter.ips
        if isinstance(entry.ip, str)
    ]
    found.sort(key=lambda each: (each[1].is_link_local, each[0], not each[1].is_private))
    return [str(address) for _, address in found if not address.is_loopback]


def as_in_url(host: str) -> str:
    return f"[{host}]" if ":" in host else host


def qr_code(address: str, *, in_colour: bool) -> str:
    """Draw a code in text. Colours keep it dark on light, whatever the terminal's own are."""
    code, drawing = qrcode.QRCode(border=2), io.StringIO()
    code.add_data(address)
    code.print_ascii(drawing)
    line = "\x1b[30;107m{}\x1b[0m" if in_colour else "{}"
    return "\n".join(line.format(row) for row in drawing.getvalue().splitlines())
