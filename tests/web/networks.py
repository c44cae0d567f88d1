"""Two machines on a network of their own: Linux network namespaces, joined by a veth pair."""

import ctypes
import os
import secrets
import socket
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest

_CLONE_NEWNET = 0x40000000


def cannot_test(reason):
    (pytest.fail if os.environ.get("BLACKJACK_TEST_LAN") else pytest.skip)(reason)


def ip(arguments):
    subprocess.run(["ip", *arguments.split()], check=True, capture_output=True, text=True)


class Machine:
    def __init__(self, address):
        self.name, self.address = f"blackjack-{secrets.token_hex(6)}", address

    def command(self, command):
        return ["ip", "netns", "exec", self.name, *command]

    def connect(self, address, port):
        """A socket stays in the namespace where it was made, so only a passing thread has to go there."""

        def there():
            with Path("/var/run/netns", self.name).open() as namespace:
                if ctypes.CDLL(None, use_errno=True).setns(namespace.fileno(), _CLONE_NEWNET):
                    raise OSError(ctypes.get_errno(), "setns failed")
            connection = socket.create_connection((address, port), timeout=30)
            connection.settimeout(None)
            return connection

        with ThreadPoolExecutor(1) as thread:
            return thread.submit(there).result()


@contextmanager
def two_machines():
    machines = host, guest = Machine("192.168.77.1"), Machine("192.168.77.2")
    with ExitStack() as made:
        try:
            for each in machines:
                ip(f"netns add {each.name}")
                made.callback(ip, f"netns delete {each.name}")
            ip(f"-n {host.name} link add lan type veth peer name lan netns {guest.name}")
        except FileNotFoundError:
            cannot_test("network namespaces need Linux and the ip command, from iproute2")
        except subprocess.CalledProcessError as error:
            cannot_test(f"network namespaces cannot be made here (they need root): {error.stderr.strip()}")
        for each in machines:
            ip(f"-n {each.name} address add {each.address}/24 dev lan")
            ip(f"-n {each.name} link set lan up")
            ip(f"-n {each.name} link set lo up")
        yield machines
