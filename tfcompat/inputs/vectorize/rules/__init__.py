"""For each op type, how to do for many records what the op does for one."""

from tfcompat.inputs.vectorize.rules import (
    branches,
    decoding,
    elementwise,
    indexing,
    layout,
    reductions,
    sampling,
)

__all__ = ["branches", "decoding", "elementwise", "indexing", "layout", "reductions", "sampling"]
