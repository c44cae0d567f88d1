"""Listens, says where, and runs until it is stopped."""

import asyncio
import mimetypes
import os
import signal
import socket
import sys
from concurrent.futures import Future
from functools import partial
from ipaddress import IPv4Address
from threading import Thread
from types import FrameType
from typing import Final

import ifaddr
import segno
import uvicorn
from uvicorn.protocols.http.h11_impl import H11Protocol

from blackjack.engine import Refused
from blackjack.protocol.socket_messages import CodeReply, HostRequest, SeatsReply
from blackjack.warming import warm_up
from blackjack.web import terminal
from blackjack.web.app import application
from blackjack.web.clients import MAX_CLIENTS, MAX_MESSAGE_BYTES
from blackjack.web.requests import answer_terminal
from blackjack.web.room import Room
from blackjack.web.tokens import in_groups

_HTTP_SECONDS: Final = 10
_STALL_SECONDS: Final = 30
_MAX_SOCKETS: Final = 4 * MAX_CLIENTS
_PORTS_TRIED: Final = 100
_TICKS_BETWEEN_SAVES: Final = 20  # Uvicorn has ten a second


class _BriefHttp(H11Protocol):
    """The page is a few small files, so a connection that lingers without becoming a WebSocket is cut."""

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        seconds = _HTTP_SECONDS if len(self.connections) <= _MAX_SOCKETS else 0
        self.loop.call_later(seconds, lambda: transport.abort() if transport.get_protocol() is self else None)


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, room: Room, reads_commands: bool) -> None:
        super().__init__(config)
        self.loop: Future[asyncio.AbstractEventLoop] = Future()
        self._room, self._reads_commands, self._warned = room, reads_commands, False

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        """A host's first Ctrl-C does not throw away a game that is only in memory."""
        log = self._room.handler.game.log if not self._room.lost else None
        if log and log.behind and sig == signal.SIGINT and sys.stdin.isatty() and not self._warned:
            self._warned = True
            terminal.warn(
                f"{log.problem} Make room, and it catches up. Ctrl-C again stops, and loses the game."
            )
        else:
            super().handle_exit(sig, frame)

    async def main_loop(self) -> None:
        self.loop.set_result(asyncio.get_running_loop())
        if (game := self._room.handler.game).bots or self._room.hints:
            warm_up(game.view().rules)
        if self._reads_commands:
            terminal.take_commands(partial(answer_terminal, self._room))
        await super().main_loop()

    async def on_tick(self, counter: int) -> bool:
        if counter % _TICKS_BETWEEN_SAVES == 0:
            self._room.catch_up()
        return await super().on_tick(counter) or self._room.lost is not None


def listen(port: int, lan: bool, or_next: bool) -> socket.socket:
    """`or_next` takes the next free port, where that one is not."""
    for each in range(port, min(port + (_PORTS_TRIED if or_next else 1), 65536)):
        try:
            if lan and each:  # macOS and Windows would share the port with a program that has it on loopback
                socket.create_server(("127.0.0.1", each)).close()
            return _tuned(socket.create_server(("0.0.0.0" if lan else "127.0.0.1", each)))
        except OSError as error:
            fault = os.strerror(error.errno or 0)
    raise Refused("malformed", f"Port {port} cannot be used: {fault}. Choose another with --port.")


def _tuned(listener: socket.socket) -> socket.socket:
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    if hasattr(socket, "TCP_USER_TIMEOUT"):  # frees the socket of a client that was dropped for not reading
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, 1000 * _STALL_SECONDS)
    return listener


def lan_addresses() -> list[str]:
    """This machine's addresses, with the likeliest home network first."""
    found = [
        IPv4Address(each.ip) for adapter in ifaddr.get_adapters() for each in adapter.ips if each.is_IPv4
    ]
    usable = [str(each) for each in found if not (each.is_loopback or each.is_link_local)]
    return sorted(
        usable, key=lambda address: (not address.startswith("192.168."), not address.startswith("10."))
    )


def links(port: int, code: str) -> list[str]:
    return [f"http://{address}:{port}/?code={code}" for address in lan_addresses() or ["127.0.0.1"]]


def invite(port: int, code: str | None, symbols: bool) -> None:
    if code is None:
        print(f"Play at http://127.0.0.1:{port}/ on this machine. For phones on your network, add --lan.")
        return
    first, *others = links(port, code)
    if symbols or sys.stdout.isatty():  # without symbols it is drawn in escape codes
        segno.make(first, micro=False).terminal(compact=symbols, border=2)
    print(
        f"Scan the code, or open {first}",
        f"A page that asks for the join code takes: {in_groups(code)}",
        *(f"On another of this machine's networks: {each}" for each in others),
        sep="\n",
    )


def serve(room: Room, listener: socket.socket, code: str | None) -> None:
    """Returns on Ctrl-C or SIGTERM, or when the room is lost."""
    server = _Server(_config(room, code), room, reads_commands=True)
    for each in (signal.SIGINT, signal.SIGTERM):  # Uvicorn raises them again at its end, before the last save
        signal.signal(each, server.handle_exit)
    server.run([listener])


class ServerThread:
    """Serves while the program does other things."""

    def __init__(self, room: Room, listener: socket.socket, code: str | None) -> None:
        self._room, self._server = room, _Server(_config(room, code), room, reads_commands=False)
        self._thread = Thread(target=self._server.run, args=([listener],), daemon=True)
        self._thread.start()

    def ask(self, request: HostRequest) -> CodeReply | SeatsReply:
        async def answer() -> CodeReply | SeatsReply:
            return answer_terminal(self._room, request)

        if self._room.lost or not self._thread.is_alive():
            raise self._room.lost or Refused("no_table", "The table has stopped.")
        return asyncio.run_coroutine_threadsafe(answer(), self._server.loop.result()).result()

    def stop(self) -> None:
        self._server.should_exit = True
        self._thread.join()


def _config(room: Room, code: str | None) -> uvicorn.Config:
    sys.setswitchinterval(0.0002)  # the table gets its turn at once while a thread works out odds
    mimetypes.add_type("text/javascript", ".js")  # Windows may say text/plain, which browsers will not run
    return uvicorn.Config(
        application(room, code),
        http=_BriefHttp,
        ws="websockets-sansio",
        ws_max_size=MAX_MESSAGE_BYTES,
        ws_per_message_deflate=False,
        ws_ping_interval=_STALL_SECONDS / 2,
        ws_ping_timeout=_STALL_SECONDS / 2,
        lifespan="off",
        proxy_headers=False,
        timeout_graceful_shutdown=1,
        log_level="critical",
    )
