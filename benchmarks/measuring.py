"""What the benchmarks share. They need a POSIX system."""

import os
import select
import statistics
import subprocess
import sys
import tempfile
import termios
import time
from contextlib import contextmanager
from pathlib import Path

BLACKJACK = str(Path(sys.executable).with_name("blackjack"))

LESSER_PROCESSORS = {
    "AVX2": ("x86-64-v3", "+avx2,+fma,+bmi2"),
    "128-bit vectors": ("x86-64-v2", "+sse4.2"),
}

# A command's peak memory is never less than its parent's, so a small process starts it.
_WATCHER = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""

_home = tempfile.TemporaryDirectory()
os.environ["BLACKJACK_HOME"] = _home.name
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed program has its bytecode
HOME = Path(_home.name)


def report(what, figure, target=""):
    print(f"{what:<62}{figure:>30}   {target and f'(target {target})'}", file=sys.__stdout__, flush=True)


def ms(seconds):
    return f"{1000 * seconds:,.{2 if seconds < 0.01 else 0}f} ms"


def spread(times):
    return f"{ms(statistics.median(times))}, 99%: {ms(sorted(times)[int(0.99 * len(times))])}"


def timed(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def median_of(runs, measure):
    return statistics.median(measure() for _ in range(runs))


def run(*arguments, typed=b""):
    """The seconds and the peak megabytes of one whole command."""
    command = [sys.executable, "-c", _WATCHER, BLACKJACK, *map(str, arguments)]
    seconds, peak = map(float, subprocess.check_output(command, input=typed).split())
    return seconds, peak / (1e6 if sys.platform == "darwin" else 1e3)


def for_each_processor(script):
    """Runs it with the name of each kind that this one can stand in for, with Numba compiling for that."""
    from llvmlite.binding import get_host_cpu_features

    subprocess.run([sys.executable, script, "This processor"], check=True)
    for processor, (name, features) in LESSER_PROCESSORS.items():
        if all(get_host_cpu_features().get(feature[1:]) for feature in features.split(",")):
            with tempfile.TemporaryDirectory() as cache:
                settings = {"NUMBA_CPU_NAME": name, "NUMBA_CPU_FEATURES": features, "NUMBA_CACHE_DIR": cache}
                subprocess.run([sys.executable, script, processor], env=os.environ | settings, check=True)


def megabytes(pid):
    return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(pid)])) / 1000


class Terminal:
    def __init__(self, descriptor, process, started):
        self.descriptor, self.process, self.started = descriptor, process, started

    def until(self, *texts):
        seen = b""
        while not any(text.encode() in seen for text in texts):
            assert select.select([self.descriptor], [], [], 60)[0], seen[-300:]
            seen += os.read(self.descriptor, 1 << 16)
        return seen.decode(errors="ignore")

    def settle(self, quiet):
        """Reads until nothing has come for `quiet` seconds. Gives what came, and when the last of it did."""
        seen, last = b"", time.perf_counter()
        while select.select([self.descriptor], [], [], quiet)[0]:
            seen, last = seen + os.read(self.descriptor, 1 << 16), time.perf_counter()
        return seen.decode(errors="ignore"), last

    def type(self, keys):
        os.write(self.descriptor, keys.encode())
        return time.perf_counter()


@contextmanager
def terminal(*command, size=(24, 80)):
    """A program on a pseudo-terminal."""
    ours, theirs = os.openpty()
    termios.tcsetwinsize(theirs, size)
    environment = {key: value for key, value in os.environ.items() if key not in ("COLUMNS", "LINES")}
    environment |= {"TERM": "xterm-256color", "COLORTERM": "truecolor"}
    started = time.perf_counter()
    process = subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=theirs, env=environment)
    try:
        yield Terminal(ours, process, started)
    finally:
        process.kill()
        process.wait()
        os.close(ours)
        os.close(theirs)


def seconds_until(text, *command):
    with terminal(*command) as screen:
        screen.until(text)
        return time.perf_counter() - screen.started
