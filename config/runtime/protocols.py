"""uvicorn's protocols, which here also tell the site the connection that it is serving."""

import asyncio

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

from games import arrivals


class SharesConnection(asyncio.Protocol):
    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.tcp_socket = transport.get_extra_info("socket")
        super().connection_made(transport)

    def data_received(self, data: bytes) -> None:
        # A task that starts meanwhile keeps the value.
        token = arrivals.connection.set(self.tcp_socket)
        try:
            super().data_received(data)
        finally:
            arrivals.connection.reset(token)


class Http(SharesConnection, HttpToolsProtocol):
    pass


class WebSocket(SharesConnection, WebSocketsSansIOProtocol):
    pass
