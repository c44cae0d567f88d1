"""How a kernel is compiled."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from numba import njit
from numpy.typing import NDArray

Array = NDArray[Any]

F = TypeVar("F", bound=Callable[..., Any])

_OPTIONS: dict[str, Any] = {"nogil": True, "error_model": "numpy", "fastmath": {"contract", "nsz", "reassoc"}}


def kernel(function: F) -> F:
    """Compiled at its first call, and kept on disk for later runs where a folder can be written."""
    try:
        return cast(F, njit(cache=True, **_OPTIONS)(function))
    except RuntimeError:
        return cast(F, njit(**_OPTIONS)(function))
