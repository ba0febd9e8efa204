"""For each op type, how to do for many records what the op does for one."""

from . import (  # noqa: F401
    branches,
    decoding,
    elementwise,
    indexing,
    layout,
    pictures,
    pixels,
    python,
    reductions,
    sampling,
)
