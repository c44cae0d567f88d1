"""NumPy's arrays, for code that has no need of Numba."""

from typing import Any

from numpy.typing import NDArray

Array = NDArray[Any]
