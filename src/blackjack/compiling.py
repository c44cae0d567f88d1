"""How a kernel is compiled."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numpy as np
from numba import njit
from numpy.typing import NDArray

Array = NDArray[Any]

F = TypeVar("F", bound=Callable[..., Any])

_OPTIONS: dict[str, Any] = {"nogil": True, "error_model": "numpy", "fastmath": {"contract", "nsz", "reassoc"}}


def aligned(size: int, kind: type[np.generic]) -> Array:
    """Zeros that start on a cache line, where vector loads and stores are quickest."""
    room = np.zeros(size * np.dtype(kind).itemsize + 64, np.uint8)
    return room[-room.ctypes.data % 64 :][: len(room) - 64].view(kind)


def kernel(function: F) -> F:
    """Compiled at its first call, and kept on disk for later runs where a folder can be written."""
    try:
        return cast(F, njit(cache=True, **_OPTIONS)(function))
    except RuntimeError:
        return cast(F, njit(**_OPTIONS)(function))
