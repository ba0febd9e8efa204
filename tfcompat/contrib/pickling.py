"""Lets pickles of our objects pass between this TensorFlow and 1.13.1."""

from __future__ import annotations

import copyreg
import io
import pickle
import sys
from typing import Any, Callable, TypeVar

import numpy as np

from tfcompat.types import Array

_Named = TypeVar("_Named", bound=Callable[..., Any])
# The default protocol of Python 3.7, the last Python that runs 1.13.1.
_PROTOCOL = 3
_BY_OLD_NAME: dict[tuple[str, str], Any] = {}


def pickled_in(module: str) -> Callable[[_Named], _Named]:
    """Give a class or function the module that pickles of 1.13.1 name for it."""

    def rename(named: _Named) -> _Named:
        sys.modules.setdefault(module, sys.modules[named.__module__])
        named.__module__ = module
        _BY_OLD_NAME[module, named.__name__] = named
        return named

    return rename


def dumps(value: object) -> bytes:
    buffer = io.BytesIO()
    pickler = pickle.Pickler(buffer, _PROTOCOL)
    # NumPy 2 pickles its scalars by way of a module that older releases lack.
    scalars = {np.dtype(code).type: _as_builtin for code in "?bBhHiIlLqQefdSU"}
    pickler.dispatch_table = {**copyreg.dispatch_table, **scalars}
    pickler.dump(value)
    return buffer.getvalue()


def loads(data: bytes) -> Any:
    # The encoding applies to the byte strings of Python 2.
    return _Unpickler(io.BytesIO(data), encoding="utf-8").load()


def _as_builtin(scalar: Array) -> tuple[type, tuple[object]]:
    return type(scalar.item()), (scalar.item(),)


class _Unpickler(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> Any:
        return _BY_OLD_NAME.get((module, name)) or super().find_class(module, name)
