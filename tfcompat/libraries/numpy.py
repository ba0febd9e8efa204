"""NumPy: what it has removed, and functions that refuse what they took or give another type.

Only old code gets our version, when it looks the name up. NumPy's dispatch, Numba and other
libraries rely on the identity of the real functions.
"""

from __future__ import annotations

import builtins
import functools
import importlib
import sys
from types import ModuleType
from typing import Any, Callable

import numpy as np

from tfcompat.core import legacy_code
from tfcompat.core.patching import Function, Patch, When, patches
from tfcompat.names.libraries.numpy import NAMES
from tfcompat.types import Array, DType

_GAVE_LISTS = "atleast_1d atleast_2d atleast_3d broadcast_arrays gradient meshgrid".split()
_QUANTILES = "nanpercentile nanquantile percentile quantile".split()

NINF, NZERO, PZERO = -np.inf, -0.0, 0.0
sctypes = {
    "int": [np.int8, np.int16, np.int32, np.int64],
    "uint": [np.uint8, np.uint16, np.uint32, np.uint64],
    "float": [np.float16, np.float32, np.float64, np.longdouble],
    "complex": [np.complex64, np.complex128, np.clongdouble],
    "others": [bool, object, bytes, str, np.void],
}


class _Casts:
    def __getitem__(self, dtype: DType) -> Callable[[Array], Array]:
        return lambda values: np.asarray(values).astype(dtype)


cast = _Casts()


def alen(a: Array) -> int:
    return len(np.atleast_1d(a))


def asfarray(a: Array, dtype: DType = np.float64) -> Array:
    return np.asarray(a, dtype if np.issubdtype(dtype, np.inexact) else np.float64)


def asscalar(a: Array) -> object:
    return a.item()


def in1d(ar1: Array, ar2: Array, assume_unique: bool = False, invert: bool = False) -> Array:
    return np.isin(ar1, ar2, assume_unique, invert).ravel()


def msort(a: Array) -> Array:
    return np.sort(a, axis=0)


def _array(real: Function, *args: object, **kwargs: object) -> Array:
    """`copy=False` meant "copy if need be"."""
    if "copy" in kwargs and not kwargs["copy"]:
        kwargs["copy"] = None
    return real(*args, **kwargs)


def _fromstring(
    real: Function, string: str | bytes, dtype: DType = float, count: int = -1, sep: str = ""
) -> Array:
    if sep:
        return real(string, dtype, count, sep=sep)
    data = string.encode() if isinstance(string, str) else string
    return np.frombuffer(data, dtype, count).copy()


def _reshape(real: Function, a: Array, *args: object, **kwargs: object) -> Array:
    shape = [kwargs.pop("newshape")] if "newshape" in kwargs else []
    return real(a, *shape, *args, **kwargs)


def _linspace(
    real: Function, start: Array, stop: Array, num: float = 50, *args: object, **kwargs: object
) -> Array:
    return real(start, stop, int(num), *args, **kwargs)


def _from_any_iterable(real: Function, *args: Any, **kwargs: object) -> Array:
    if args and not hasattr(args[0], "__getitem__"):
        args = (list(args[0]), *args[1:])
    return real(*args, **kwargs)


def _as_a_list(real: Callable[..., object], *args: object, **kwargs: object) -> object:
    """Several arrays came in a list, which programs append to."""
    arrays = real(*args, **kwargs)
    return list(arrays) if isinstance(arrays, tuple) else arrays


def _by_interpolation(real: Callable[..., object], *args: object, **kwargs: object) -> object:
    if "interpolation" in kwargs:
        kwargs["method"] = kwargs.pop("interpolation")
    return real(*args, **kwargs)


def _star_names(real: list[str]) -> list[str]:
    restored = [name for name in NAMES["numpy"] if not hasattr(builtins, name)]
    return [*real, *(name for name in restored if name not in ("long", "unicode", "warnings"))]


class _ByCaller:
    def __init__(self, name: str, real: Function, old: object) -> None:
        self._name, self._real, self._old = name, real, old

    def __get__(self, module: ModuleType | None, owner: type) -> object:
        found = self if module is None else module.__dict__[self._name]
        is_ours = found is self._real and legacy_code.is_old(sys._getframe(1).f_globals)
        return self._old if is_ours else found

    def __set__(self, module: ModuleType, value: object) -> None:
        module.__dict__[self._name] = self._real if value is self._old else value


class _Lenient:
    """Pickles as the function that it wraps."""

    def __init__(self, call: Function, real: Function) -> None:
        functools.update_wrapper(self, real, updated=())
        self._call, self._name = functools.partial(call, real), real.__name__

    def __call__(self, *args: object, **kwargs: object) -> object:
        return self._call(*args, **kwargs)

    def __reduce__(self) -> tuple[object, ...]:
        return getattr, (np, self._name)


@patches(When.IMPORTED)
def repair(patch: Patch, numpy: ModuleType) -> None:
    """Old code gets lenient versions of some functions, chosen by who looks the name up."""
    release = tuple(map(int, numpy.__version__.split(".")[:2]))
    if release < (1, 24):
        return
    calls: dict[str, Function] = {"linspace": _linspace}
    calls.update(dict.fromkeys(["stack", "hstack", "vstack", "column_stack"], _from_any_iterable))
    if release >= (2, 0):
        calls.update(array=_array, fromstring=_fromstring, reshape=_reshape)
        calls.update(dict.fromkeys(_GAVE_LISTS, _as_a_list))
        calls.update(dict.fromkeys(_QUANTILES, _by_interpolation))
    old: dict[str, object] = {
        name: _Lenient(call, vars(numpy)[name]) for name, call in calls.items()
    }
    old["__all__"] = _star_names(numpy.__all__)
    members = {name: _ByCaller(name, vars(numpy)[name], old[name]) for name in old}
    # Libraries that pickle modules by name do not know a subclass.
    reduce = {"__reduce__": lambda module: (importlib.import_module, (module.__name__,))}
    patch.set(numpy, "__class__", type("module", (ModuleType,), {**members, **reduce}))
