"""What SciPy has removed or changed, apart from its image functions."""

from __future__ import annotations

import math
from typing import Any, Sequence

import numpy as np

from tfcompat.core.patching import Function
from tfcompat.libraries.by_caller import as_old_code
from tfcompat.libraries.calls import accepts
from tfcompat.types import Array

_NOT_EXPORTED = "abs bool complex float int linalg max min object pow round str".split()
STAR_NAMES = [
    *(name for name in as_old_code(np, "__all__") if name[0] != "_" and name not in _NOT_EXPORTED),
    *"ifft logn rand randn".split(),
]
dense = property(lambda matrix: matrix.toarray())
adjoint = property(lambda matrix: matrix.conj().T)


def central_diff_weights(Np: int, ndiv: int = 1) -> Array:
    if Np <= ndiv or Np % 2 == 0:
        raise ValueError("The number of points must be odd, and above the derivative's order.")
    powers = np.vander(np.arange(Np) - Np // 2, increasing=True)
    return math.factorial(ndiv) * np.linalg.inv(powers)[ndiv]


def derivative(
    func: Function,
    x0: Array,
    dx: float = 1.0,
    n: int = 1,
    args: Sequence[object] = (),
    order: int = 3,
) -> Array:
    weights = enumerate(central_diff_weights(order, n), -(order // 2))
    return sum(weight * func(x0 + step * dx, *args) for step, weight in weights) / dx**n


def simps(y: Array, x: Array = None, dx: float = 1, axis: int = -1, even: str = "avg") -> Array:
    """With an even number of points, a trapezoid covered the interval left over at one end."""
    from scipy.integrate import simpson, trapezoid

    y = np.moveaxis(y, axis, -1)
    x = dx * np.arange(y.shape[-1]) if x is None else np.asarray(x)
    x = np.moveaxis(x, axis, -1) if x.ndim > 1 else x
    if y.shape[-1] % 2:
        return simpson(y, x=x)
    first = simpson(y[..., :-1], x=x[..., :-1]) + trapezoid(y[..., -2:], x[..., -2:])
    last = simpson(y[..., 1:], x=x[..., 1:]) + trapezoid(y[..., :2], x[..., :2])
    return {"avg": (first + last) / 2, "first": first, "last": last}[even]


def spline(xk: Array, yk: Array, xnew: Array, order: int = 3) -> Array:
    """Of the splines through the points, the one whose highest derivative jumps least."""
    from scipy.interpolate import BSpline
    from scipy.linalg import null_space

    xk = np.asarray(xk, float)
    knots = np.pad(xk, order, "edge")
    basis = BSpline(knots, np.eye(len(xk) + order - 1), order)
    values = basis(xk)
    weights = np.linalg.lstsq(values, np.asarray(yk, float), rcond=None)[0]
    if order > 1:
        jumps = np.diff(basis((xk[1:] + xk[:-1]) / 2, nu=order), axis=0)
        free = null_space(values)
        weights -= free @ np.linalg.lstsq(jumps @ free, jumps @ weights, rcond=None)[0]
    return np.nan_to_num(BSpline(knots, weights, order, extrapolate=False)(xnew))


def interp1d(
    real: Function, x: Array, y: Array, kind: str | int = "linear", **options: Any
) -> object:
    """A spline of steps or of straight lines took an `x` that repeats, as a ROC curve's does."""
    from scipy.interpolate import BSpline

    if kind not in ("zero", "slinear", 0, 1) or len(np.unique(x)) == np.size(x):
        return real(x, y, kind, **options)
    order = np.argsort(x, kind="stable")
    curve = real(np.argsort(order), y, kind, **options)
    curve.x, values, degree = np.asarray(x)[order], curve._spline.c, curve._spline.k
    knots = np.pad(curve.x.astype(float), (degree, 1), "edge")
    curve._spline = BSpline.construct_fast(knots, values, degree)
    return curve


class interp2d:
    def __init__(
        self,
        x: Array,
        y: Array,
        z: Array,
        kind: str = "linear",
        copy: bool = True,
        bounds_error: bool = False,
        fill_value: float | None = None,
    ) -> None:
        from scipy.interpolate import RectBivariateSpline, bisplrep

        x, y, z = np.ravel(x), np.ravel(y), np.asarray(z)
        degree = {"linear": 1, "cubic": 3, "quintic": 5}[kind]
        if z.size == x.size * y.size:
            grid = z.T if z.ndim == 2 else z.reshape(x.size, y.size)
            grid = grid[np.ix_(x.argsort(), y.argsort())]
            fitted = RectBivariateSpline(np.sort(x), np.sort(y), grid, kx=degree, ky=degree)
            self.tck = [*fitted.tck, degree, degree]
        else:
            self.tck = bisplrep(x, y, z.ravel(), kx=degree, ky=degree, s=0.0)
        self.x_min, self.x_max, self.y_min, self.y_max = x.min(), x.max(), y.min(), y.max()
        self.bounds_error, self.fill_value = bounds_error, fill_value

    def __call__(
        self, x: Array, y: Array, dx: int = 0, dy: int = 0, assume_sorted: bool = False
    ) -> Array:
        from scipy.interpolate import bisplev

        x, y = np.sort(np.atleast_1d(x)), np.sort(np.atleast_1d(y))
        outside = np.logical_or.outer(
            (y < self.y_min) | (y > self.y_max), (x < self.x_min) | (x > self.x_max)
        )
        if self.bounds_error and outside.any():
            raise ValueError("Values out of range.")
        z = np.reshape(bisplev(x, y, self.tck, dx, dy), (x.size, y.size)).T
        if self.fill_value is not None:
            z = np.where(outside, self.fill_value, z)
        return z[0] if len(z) == 1 else z


def with_error_estimate(real: Function, A: Array, disp: bool = True, **kwargs: object) -> Array:
    """`disp=False` gave the result together with how far its inverse function is from `A`."""
    from scipy.linalg import expm, norm

    result = real(A, **kwargs)
    if disp:
        return result
    if not np.isfinite(result).all():
        return result, np.inf
    if real.__name__ == "logm":
        return result, norm(expm(result) - A, 1) / norm(A, 1)
    return result, norm(result @ result - A) ** 2 / norm(A)


def solve(real: Function, *args: object, sym_pos: bool = False, **kwargs: object) -> Array:
    return real(*args, **({**kwargs, "assume_a": "pos"} if sym_pos else kwargs))


def by_nyquist(real: Function, *args: object, nyq: float | None = None, **kwargs: object) -> Array:
    return real(*args, **(kwargs if nyq is None else {**kwargs, "fs": 2 * nyq}))


def with_window(real: Function, *args: object, **kwargs: object) -> Array:
    if isinstance(kwargs.get("window"), str) and kwargs["window"] == "hanning":
        kwargs["window"] = "hann"
    return real(*args, **kwargs)


def between_vectors(real: Function, u: Array, v: Array, *args: object, **kwargs: object) -> float:
    """A number, a row or a column passed for a vector."""
    return real(np.atleast_1d(np.squeeze(u)), np.atleast_1d(np.squeeze(v)), *args, **kwargs)


def mannwhitneyu(
    real: Function, x: Array, y: Array, alternative: str | None = None, **kwargs: Any
) -> object:
    """It was never exact. By default it tested on the side that the data suggest."""
    if accepts(real, "method"):
        kwargs.setdefault("method", "asymptotic")
    if alternative is not None:
        return real(x, y, alternative=alternative, **kwargs)
    sides = [real(a, b, alternative="less", **kwargs) for a, b in [(x, y), (y, x)]]
    return min(sides, key=lambda result: result.statistic)


def binom_test(
    x: Array, n: int | None = None, p: float = 0.5, alternative: str = "two-sided"
) -> float:
    from scipy.stats import binomtest

    counts = np.atleast_1d(x).astype(int)
    return binomtest(counts[0], counts.sum() if n is None else int(n), p, alternative).pvalue


def itemfreq(a: Array) -> Array:
    return np.column_stack(np.unique(a, return_counts=True))


def minimize(real: Function, fun: Function, x0: Array, *args: object, **options: object) -> object:
    return real(fun, np.ravel(x0), *args, **options)


def update_entries(matrix: Array, data: dict[tuple[int, int], float]) -> None:
    for place, value in dict(data).items():
        matrix[place] = value
