"""NumPy: what it has removed, and functions that refuse what they took or give another type.

Only old code gets our version, when it looks the name up. NumPy's dispatch, Numba and other
libraries rely on the identity of the real functions.
"""

from __future__ import annotations

import builtins
import functools
from types import ModuleType
from typing import Any, Callable

import numpy as np

from tfcompat.core.patching import Function
from tfcompat.libraries import by_caller, numpy_arguments, numpy_files
from tfcompat.libraries.numpy_promotion import widened
from tfcompat.names.libraries.numpy import NAMES
from tfcompat.types import Array, DType
from tfcompat.versions import is_numpy_2, numpy_refuses_ragged_rows

_GAVE_LISTS = "atleast_1d atleast_2d atleast_3d broadcast_arrays gradient meshgrid".split()
_HISTOGRAMS = "histogram histogram2d histogramdd".split()
_STACKING = "column_stack hstack stack vstack".split()
_TOOK_RAGGED_ROWS = "array save savez savez_compressed".split()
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


def issubsctype(arg1: Array, arg2: DType) -> bool:
    return np.issubdtype(arg1.dtype if isinstance(arg1, np.ndarray) else arg1, arg2)


def msort(a: Array) -> Array:
    return np.sort(a, axis=0)


def _array(real: Function, *args: object, **kwargs: object) -> Array:
    """`copy=False` meant "copy if need be"."""
    if kwargs and not kwargs.get("copy", True):
        kwargs["copy"] = None
    return numpy_arguments.call(real, args, kwargs)


def _with_old_arguments(real: Function, *args: object, **kwargs: object) -> Array:
    return numpy_arguments.call(real, args, kwargs)


def _delete(real: Function, arr: Array, obj: Array, axis: int | None = None) -> Array:
    """Indices could be floats, and those past the end were ignored."""
    indices = None if isinstance(obj, slice) else np.asarray(obj)
    if indices is not None and indices.ndim and indices.dtype != bool:
        size = np.size(arr, axis)
        obj = indices[indices < size].astype(np.intp)
    return real(arr, obj, axis)


def _issubdtype(real: Function, arg1: DType, arg2: DType) -> bool:
    """Anything but one of NumPy's classes stood for its whole kind, as `float` for any float."""
    if not (isinstance(arg2, type) and issubclass(arg2, np.generic)):
        arg2 = np.dtype(arg2).type.__mro__[1]
    return real(arg1, arg2)


def _with_bytes(real: Function, *args: object, **kwargs: object) -> Array:
    """Converters got bytes, and a column of text held them."""
    return real(*args, **{"encoding": "bytes", **kwargs})


def _loadtxt(real: Function, *args: object, **kwargs: Any) -> Array:
    """Any text could be the delimiter, which only `genfromtxt` still allows."""
    delimiter = kwargs.get("delimiter") or ""
    if len(args) < 3 and (len(delimiter) > 1 or delimiter == "\n"):
        kwargs.update(skip_header=kwargs.pop("skiprows", 0), loose=False)
        real = np.genfromtxt
    return _with_bytes(real, *args, **kwargs)


def _solve(real: Function, a: Array, b: Array) -> Array:
    """With one axis fewer than the matrices, `b` was a stack of vectors."""
    if np.ndim(b) == np.ndim(a) - 1 > 1:
        return real(a, np.expand_dims(b, -1))[..., 0]
    return real(a, b)


def _bincount(real: Function, x: Array, *args: object, **kwargs: object) -> Array:
    return real(np.array(x, np.intp) if isinstance(x, (list, tuple)) else x, *args, **kwargs)


def _cross(real: Function, a: Array, b: Array, *args: object, **kwargs: object) -> Array:
    """Vectors in the plane were allowed, and two of them gave a number."""
    planar = [np.shape(each)[-1:] == (2,) for each in (a, b)]
    if args or kwargs or not any(planar):
        return real(a, b, *args, **kwargs)
    a, b = (np.insert(each, 2, 0, -1) if flat else each for each, flat in zip((a, b), planar))
    return real(a, b)[..., 2] if all(planar) else real(a, b)


def _unique(real: Function, ar: Array, *args: Any, **kwargs: object) -> object:
    """The inverse was flat."""
    axis = kwargs.get("axis", args[3] if len(args) > 3 else None)
    is_nested = isinstance(ar, (list, tuple, np.ndarray)) and axis is None
    return real(np.ravel(ar) if is_nested else ar, *args, **kwargs)


def _in_double_precision(real: Function, a: Array, *args: object, **kwargs: object) -> Array:
    values = np.asarray(a)
    return real(values.astype(np.result_type(values, np.float64), copy=False), *args, **kwargs)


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


def _renaming(old: str, new: str) -> Function:
    def call(real: Function, *args: object, **kwargs: object) -> object:
        if old in kwargs:
            kwargs[new] = kwargs.pop(old)
        return real(*args, **kwargs)

    return call


def _linspace(
    real: Function, start: Array, stop: Array, num: float = 50, *args: object, **kwargs: object
) -> Array:
    return real(widened(start), widened(stop), int(num), *args, **kwargs)


def _from_any_iterable(real: Function, *args: Any, **kwargs: object) -> Array:
    if args and not hasattr(args[0], "__getitem__"):
        args = (list(args[0]), *args[1:])
    return numpy_arguments.call(real, args, kwargs)


def _as_a_list(real: Callable[..., object], *args: object, **kwargs: object) -> object:
    """Several arrays came in a list, which programs append to."""
    arrays = real(*args, **kwargs)
    return list(arrays) if isinstance(arrays, tuple) else arrays


def _star_names(real: list[str]) -> list[str]:
    restored = [name for name in NAMES["numpy"] if not hasattr(builtins, name)]
    return [*real, *(name for name in restored if name not in ("long", "unicode", "warnings"))]


class _Lenient(functools.partial):  # type: ignore[type-arg]
    """Pickles as the function that it wraps."""

    module: ModuleType
    __name__: str

    def __reduce__(self) -> tuple[object, ...]:
        return getattr, (self.module, self.__name__)


def _lenient(module: ModuleType, call: Function, real: Function) -> _Lenient:
    lenient = _Lenient(call, real)
    functools.update_wrapper(lenient, real, updated=())
    lenient.module = module
    return lenient


def _offer(module: ModuleType, calls: dict[str, Function]) -> None:
    for name, call in calls.items():
        by_caller.offer(module, name, functools.partial(_lenient, module, call))


def repair(numpy: ModuleType) -> None:
    """Old code gets lenient versions of some functions, chosen by who looks the name up."""
    calls: dict[str, Function] = {"load": numpy_files.load, "linspace": _linspace}
    calls.update(delete=_delete, issubdtype=_issubdtype, unravel_index=_renaming("dims", "shape"))
    if numpy_refuses_ragged_rows(np.__version__):
        calls.update(dict.fromkeys(_TOOK_RAGGED_ROWS, _with_old_arguments))
        calls.update(genfromtxt=_with_bytes, loadtxt=_loadtxt)
        calls.update(dict.fromkeys(_STACKING, _from_any_iterable))
        calls.update(dict.fromkeys(_HISTOGRAMS, _renaming("normed", "density")))
    if is_numpy_2(np.__version__):
        calls.update(array=_array, bincount=_bincount, cross=_cross, fromstring=_fromstring)
        calls.update(unique=_unique, reshape=_reshape)
        calls.update(dict.fromkeys(_GAVE_LISTS, _as_a_list))
        calls.update(dict.fromkeys(_QUANTILES, _renaming("interpolation", "method")))
    _offer(numpy, calls)
    by_caller.offer(numpy, "__all__", _star_names)


def repair_fft(fft: ModuleType) -> None:
    """NumPy 1 transformed single precision in double precision."""
    if is_numpy_2(np.__version__):
        names = [name for name in fft.__all__ if name.rstrip("2n").endswith("fft")]
        _offer(fft, dict.fromkeys(names, _in_double_precision))


def repair_linalg(linalg: ModuleType) -> None:
    if is_numpy_2(np.__version__):
        _offer(linalg, {"solve": _solve})
