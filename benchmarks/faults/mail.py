"""A mail server that can fall silent, and newcomers whose sign-ups give it work."""

import asyncio
import re
import socket
from contextlib import suppress
from http.client import HTTPConnection
from urllib.parse import urlencode, urlsplit

from benchmarks.load.tables import CSRF_TOKEN

PASSWORD = "une bougie sur la table"  # noqa: S105


class MailServer:
    def __init__(self, listener: socket.socket) -> None:
        self.listener = listener
        self.url = f"smtp://127.0.0.1:{listener.getsockname()[1]}"
        self.is_called, self.is_speaking = asyncio.Event(), asyncio.Event()
        self.recipients: list[str] = []

    async def start(self) -> asyncio.Server:
        """Accept connections, and say nothing until `is_speaking` is set."""
        return await asyncio.start_server(self._converse, sock=self.listener)

    async def receive(self, count: int) -> None:
        while len(self.recipients) < count:
            await asyncio.sleep(0.1)

    async def _converse(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self.is_called.set()
        await self.is_speaking.wait()
        writer.write(b"220 ready\r\n")
        recipients = []
        with suppress(OSError, asyncio.IncompleteReadError):
            async for line in reader:
                recipients += re.findall(r"(?i)^rcpt to:<(.+)>", line.decode())
                if line.upper().startswith(b"DATA"):
                    writer.write(b"354 go on\r\n")
                    await reader.readuntil(b"\r\n.\r\n")
                    self.recipients.append(recipients.pop())
                writer.write(b"250 ok\r\n")
        writer.close()


def sign_up(url: str, address: str) -> None:
    form = {"username": address.partition("@")[0], "email": address}
    headers = {
        "Content-Type": "application/x-www-form-urlencoded",
        "Cookie": f"csrftoken={CSRF_TOKEN}",
        "X-CSRFToken": CSRF_TOKEN,
    }
    body = urlencode(form | {"password1": PASSWORD, "password2": PASSWORD})
    link = HTTPConnection(urlsplit(url).netloc, timeout=60)
    try:
        link.request("POST", "/accounts/signup/", body, headers)
        if (status := link.getresponse().status) != 302:
            raise RuntimeError(f"A sign-up was answered with {status}")
    finally:
        link.close()
