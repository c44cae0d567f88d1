"""A real server on loopback, and clients for it."""

import json
import re
import subprocess
from contextlib import contextmanager

from support import COMMAND
from websockets.sync.client import connect


class Server:
    def __init__(self, process):
        self.process, self.said = process, ""
        while "Ctrl-C stops" not in self.said:
            line = process.stdout.readline()
            assert line, process.stderr.read()
            self.said += line
        self.port = int(re.search(r"http://[\d.]+:(\d+)", self.said)[1])
        self.query = "".join(re.findall(r"\?code=\S+", self.said)[:1])
        self.page = f"http://127.0.0.1:{self.port}/{self.query}"
        self.socket = f"ws://127.0.0.1:{self.port}/ws{self.query}"
        self.clients = []

    def client(self, **options):
        self.clients.append(Client(self.socket, **options))
        return self.clients[-1]

    def host(self):
        host = self.client()
        host.ask("claim", token=re.search(r"tables: (\S+)", self.said)[1])
        return host

    def stack(self, cards, **rules):
        self.host().ask("open", players=[], stack=cards.split(), rules=rules, seed=918273645)

    def player(self, name):
        player = self.client()
        joined = player.ask("join", name=name, money_cents=100_000)
        player.seat, player.token = joined["seat"], joined["token"]
        player.do("buy", cents=50_000)
        return player


class Client:
    def __init__(self, address, **options):
        self.socket = connect(address, proxy=None, max_queue=None, close_timeout=0.1, **options).__enter__()
        self.heard = []

    def hear(self):
        self.heard.append(json.loads(self.socket.recv(60)))
        return self.heard[-1]

    def until(self, wanted):
        while not wanted(message := self.hear()):
            pass
        return message

    def send(self, op, **fields):
        self.socket.send(json.dumps({"op": op, **fields}))

    def attempt(self, op, **fields):
        self.send(op, **fields)
        return self.until(lambda message: "ok" in message)

    def refused(self, op, **fields):
        return self.attempt(op, **fields)["error"]["code"]

    def ask(self, op, **fields):
        reply = self.attempt(op, **fields)
        assert reply["ok"], reply
        return reply

    def do(self, op, **fields):
        return self.ask(op, seat=self.seat, **fields)["view"]


@contextmanager
def served(*arguments, port=0):
    command = [*COMMAND, "serve", "--host-token", f"--port={port}", *map(str, arguments)]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, encoding="utf-8"
    ) as process:
        try:
            yield (server := Server(process))
            for client in server.clients:
                client.socket.close()
        finally:
            process.kill()
        assert process.stderr.read() == ""
