"""The environment variables that switch something on or off."""

from __future__ import annotations

import os

VECTORIZE, EXPLAIN, TF32 = "TFCOMPAT_VECTORIZE", "TFCOMPAT_EXPLAIN", "TFCOMPAT_TF32"
PYTHON_2 = "TFCOMPAT_PYTHON2"
_DEFAULTS = {VECTORIZE: True, EXPLAIN: False, TF32: False, PYTHON_2: False}


def is_on(name: str) -> bool:
    value = os.environ.get(name, "")
    if value not in ("", "0", "1"):
        raise ValueError(f"{name} must be 0 or 1, not {value!r}")
    return value == "1" if value else _DEFAULTS[name]


def check() -> None:
    for name in _DEFAULTS:
        is_on(name)
