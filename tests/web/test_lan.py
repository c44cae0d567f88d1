"""`serve --lan`, with the server on one machine and its players on another."""

import http.client
import re
import shlex
import shutil
import signal
import subprocess
from contextlib import closing, contextmanager
from urllib.parse import urlsplit

import pytest
from networks import cannot_test, two_machines
from serving import Client, closed_with, served
from support import COMMAND

from blackjack.web.app import STATIC


@pytest.fixture
def machines():
    with two_machines() as both:
        yield both


def served_on(machine, *arguments):
    return served(*arguments, port=None, command=machine.command(COMMAND))


def link_of(server):
    return re.search(r"http://\S+", server.said)[0]


def page_at(link, machine):
    parts = urlsplit(link)
    with closing(http.client.HTTPConnection(parts.netloc)) as connection:
        connection.sock = machine.connect(parts.hostname, parts.port)
        connection.request("GET", f"{parts.path}?{parts.query}")
        response = connection.getresponse()
        return response.status, response.read()


@contextmanager
def client_at(link, machine):
    """Connects as the page at that link does."""
    parts = urlsplit(link)
    wire = machine.connect(parts.hostname, parts.port)
    client = Client(f"ws://{parts.netloc}/ws?{parts.query}", sock=wire, origin=f"http://{parts.netloc}")
    with closing(client.socket):
        yield client


def photograph(said, scale=6):
    """The blocks in the output, as a PGM picture of a terminal with light text on a dark ground."""
    lines = re.findall(r"^[ ▀▄█]+$", said, re.MULTILINE)
    rows = [
        bytes(255 * (each in lit) for each in line for _ in range(scale))
        for line in lines
        for lit in ("▀█", "▄█")
        for _ in range(scale)
    ]
    return f"P5 {len(rows[0])} {len(rows)} 255\n".encode() + b"".join(rows)


def test_the_qr_code_holds_the_printed_link(machines, tmp_path):
    if not shutil.which("zbarimg"):
        cannot_test("reading a QR code needs zbarimg, from zbar-tools")
    with served_on(machines[0], "--lan") as server:
        (picture := tmp_path / "screen.pgm").write_bytes(photograph(server.said))
    scanned = subprocess.run(["zbarimg", "--nodbus", "--raw", picture], capture_output=True, text=True)
    assert scanned.stdout.split() == [link_of(server)], scanned.stderr


def test_the_link_leads_to_the_page_and_only_its_code_to_the_table(machines):
    host, guest = machines
    with served_on(host, "--lan") as server:
        bare, code = (link := link_of(server)).split("?code=")
        assert bare == f"http://{host.address}:8021/"
        assert page_at(link, guest) == (200, (STATIC / "index.html").read_bytes())
        nearly = code[:-1] + ("b" if code[-1] in "aA" else "a")
        for query in ("", "?code=", f"?code={nearly}", f"?code={code[:-1]}"):
            with client_at(bare + query, guest) as stranger:
                assert (closed_with(stranger), stranger.heard) == (4401, [])
        with client_at(link, guest) as friend:
            assert friend.hear()["push"] == "table"


def test_a_player_plays_on_by_the_same_link_and_token_after_the_server_is_killed(machines):
    host, guest = machines
    with served_on(host, "--lan", "--seed=3") as server, client_at(link := link_of(server), guest) as ann:
        joined = ann.ask("join", name="Ann", money_cents=100_000)
        ann.seat = joined["seat"]
        ann.do("buy", cents=50_000)
        before = ann.do("ready", cents=1000)
        assert before["phase"] == "play"
        assert server.stop(signal.SIGKILL)[0] == -signal.SIGKILL
    with pytest.raises(ConnectionRefusedError):
        page_at(link, guest)

    printed = shlex.split(re.search(r"`blackjack serve (--resume .*?)`", server.said)[1])
    with served_on(host, *printed) as again, client_at(link, guest) as ann:
        assert link_of(again) == link
        back = ann.ask("claim", token=joined["token"])
        assert (back["seat"], back["view"]) == (joined["seat"], before)
        ended = ann.ask("act", seat=back["seat"], action="stand")
        assert ended["events"][-1] == {"event": "round_ended", "round": 1}


def test_without_lan_only_the_hosts_own_machine_reaches_it(machines):
    host, guest = machines
    with served_on(host) as server:
        assert page_at(link_of(server), host)[0] == 200
        with pytest.raises(ConnectionRefusedError):
            guest.connect(host.address, server.port)
