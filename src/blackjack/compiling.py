"""How a kernel is compiled."""

# mypy: allow-untyped-calls

import atexit
import pickle
import zlib
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar, cast

import numpy as np
from llvmlite.binding import ffi  # type: ignore[import-untyped]
from numba import njit
from numba.core.caching import FunctionCache, IndexDataCacheFile

from blackjack.arrays import Array

F = TypeVar("F", bound=Callable[..., Any])

_OPTIONS: dict[str, Any] = {"nogil": True, "error_model": "numpy", "fastmath": {"contract", "nsz", "reassoc"}}

# A thread that was still inside LLVM while its memory was taken down would crash the program's exit.
atexit.register(ffi.lib._lock.__enter__)


def aligned(size: int, kind: type[np.generic]) -> Array:
    """Zeros that start on a cache line, where vector loads and stores are quickest."""
    room = np.zeros(size * np.dtype(kind).itemsize + 64, np.uint8)
    return room[-room.ctypes.data % 64 :][: len(room) - 64].view(kind)


def kernel(function: F) -> F:
    """Compiled at its first call, and kept on disk for later runs where a folder can be written."""
    return _compiled(function, _OPTIONS, _Cache)


def bare_kernel(function: F) -> F:
    """One that makes no array. It counts no references, which would cost time at every call and slice."""
    return _compiled(function, _OPTIONS | {"_nrt": False}, _BareCache)


def _compiled(function: F, options: dict[str, Any], cache: type[FunctionCache]) -> F:
    compiled = njit(**options)(function)
    with suppress(RuntimeError, OSError):
        compiled._cache = cache(function)
    return cast(F, compiled)


class _Cache(FunctionCache):
    """What `cache=True` would set up, except that trouble with the files costs only the time to compile."""

    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)
        stamp = self._impl.locator.get_source_stamp()
        self._cache_file = _CheckedFiles(self.cache_path, self._impl.filename_base, stamp)

    def save_overload(self, sig: Any, data: Any) -> None:
        with suppress(OSError):
            super().save_overload(sig, data)


class _BareCache(_Cache):
    def load_overload(self, sig: Any, target_context: Any) -> Any:
        """Without first importing all that the compiler knows, which takes longer than most answers."""
        with self._guard_against_spurious_io_errors():
            return self._load_overload(sig, target_context)


class _CheckedFiles(IndexDataCacheFile):
    """A file that is not sound counts as missing, so Numba compiles again and writes over it.

    Damaged machine code would be run as it is, so it goes under zlib's checksum. It is also labelled, as
    Numba writes the index first: after a failed save, that points to the code of an older kernel.
    """

    def save(self, key: Any, data: Any) -> None:
        super().save(key, zlib.compress(self._dump((self._label(key), data)), level=0))

    def load(self, key: Any) -> Any:
        with suppress(Exception):  # unpickling garbage can raise anything
            label, data = pickle.loads(zlib.decompress(super().load(key)))
            if label == self._label(key):
                return data
        return None

    def _load_index(self) -> Any:
        with suppress(Exception):
            return super()._load_index()
        return {}

    def _label(self, key: Any) -> tuple[Any, ...]:
        return self._version, self._source_stamp, key
