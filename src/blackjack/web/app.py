"""The web application: the page, the WebSocket, and who is let in."""

import asyncio
from contextlib import suppress
from ipaddress import ip_address
from pathlib import Path
from socket import gethostname
from typing import Any, Final
from urllib.parse import urlsplit

from starlette.applications import Starlette
from starlette.datastructures import Headers, MutableHeaders
from starlette.middleware import Middleware
from starlette.responses import PlainTextResponse
from starlette.routing import Mount, WebSocketRoute
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocket, WebSocketDisconnect

from blackjack.web.clients import MAX_CLIENTS, MAX_CLIENTS_AT_AN_ADDRESS, Client
from blackjack.web.requests import answer_client
from blackjack.web.room import Room
from blackjack.web.tokens import is_join_code

STATIC: Final = Path(__file__).parent / "static"
_DROPPED, _FULL, _WRONG_CODE = 1008, 1013, 4401  # WebSocket close codes


class SameSiteOnly:
    """Turns away other sites: by Host, against DNS rebinding, and by Origin, against a page's scripts."""

    def __init__(self, app: ASGIApp, lan: bool) -> None:
        self._app, self._lan = app, lan
        machine = gethostname().lower()
        self._names = {"localhost", *((machine, f"{machine.partition('.')[0]}.local") if lan else ())}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = Headers(scope=scope)
        host = headers.get("host", "")
        # Native clients send no Origin or, like Starscream, the socket's own. No page has a ws:// origin.
        origins = (None, f"http://{host}", f"ws://{host}")
        if not self._is_ours(host) or headers.get("origin") not in origins:
            if scope["type"] == "websocket":
                return await send({"type": "websocket.close"})
            return await PlainTextResponse("This table is not served under that name.", 403)(
                scope, receive, send
            )
        if scope["type"] == "websocket" and scope["path"] != "/ws":
            return await send({"type": "websocket.close"})

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                policy = f"default-src 'self'; connect-src 'self' ws://{host}; frame-ancestors 'none'"
                MutableHeaders(scope=message).update(
                    {
                        "Content-Security-Policy": policy,
                        "Referrer-Policy": "no-referrer",
                        "Cache-Control": "no-cache",
                    }
                )
            await send(message)

        return await self._app(scope, receive, send_guarded)

    def _is_ours(self, host: str) -> bool:
        try:
            parts = urlsplit(f"//{host}")
            if parts.netloc != host or parts.username is not None or parts.port == 0:
                return False
            return parts.hostname in self._names or ip_address(parts.hostname or "").is_loopback or self._lan
        except ValueError:  # a name that is not ours, or no host at all
            return False


def application(room: Room, code: str | None) -> Starlette:
    """With a `code` the table is open to the local network, to those who know it."""

    async def connect(socket: WebSocket) -> None:
        await socket.accept()
        client = Client(socket.client.host if socket.client else "")
        near = sum(each.address == client.address for each in room.clients)
        if code and not is_join_code(socket.query_params.get("code", ""), code):
            await _close(socket, _WRONG_CODE, "The join code is missing or wrong. Use the host's link.")
        elif len(room.clients) >= MAX_CLIENTS or (
            near >= MAX_CLIENTS_AT_AN_ADDRESS and client.address != "127.0.0.1"
        ):
            await _close(socket, _FULL, "The table has too many connections.")
        else:
            await _attend(socket, client, room)

    routes = [WebSocketRoute("/ws", connect), Mount("/", StaticFiles(directory=STATIC, html=True))]
    return Starlette(routes=routes, middleware=[Middleware(SameSiteOnly, lan=code is not None)])


async def _attend(socket: WebSocket, client: Client, room: Room) -> None:
    async def read() -> None:
        while (message := await socket.receive())[
            "type"
        ] == "websocket.receive" and not client.dropped.done():
            answer_client(room, client, message.get("bytes") or (message.get("text") or "").encode())
            await asyncio.sleep(0)  # a client with a backlog takes turns with the others

    async def write() -> None:
        with suppress(WebSocketDisconnect, RuntimeError):
            while True:
                await socket.send_text(await client.outbox.get())

    room.enter(client)
    tasks: list[asyncio.Future[Any]] = [asyncio.create_task(read()), asyncio.create_task(write())]
    try:
        done, _ = await asyncio.wait([*tasks, client.dropped], return_when=asyncio.FIRST_COMPLETED)
        for each in done:
            each.result()
    finally:
        room.clients.discard(client)
        client.drop("The connection has ended.")
        for task in tasks:
            task.cancel()
    await _close(socket, _DROPPED, client.dropped.result())


async def _close(socket: WebSocket, code: int, reason: str) -> None:
    with suppress(WebSocketDisconnect, RuntimeError, TimeoutError):  # it may be gone, or stalled
        await asyncio.wait_for(socket.close(code, reason), 1)
