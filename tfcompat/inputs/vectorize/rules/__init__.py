"""For each op type, how to do for many records what the op does for one."""

from . import pictures, pixels, branches, decoding, elementwise, indexing, layout, reductions, sampling  # noqa: F401
