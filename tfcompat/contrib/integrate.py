"""`tf.contrib.integrate`: solvers for `dy/dt = func(y, t)`, through which gradients flow."""

from __future__ import annotations

from typing import Any, Callable, Mapping, NamedTuple, Sequence

from tfcompat.backend import tf
from tfcompat.types import Structure, Tensor, TensorLike

Slope = Callable[[Tensor, Tensor], Tensor]

# A Runge-Kutta method. Each row weighs the slopes found so far, and the last gives the new state.
Method = Sequence[Sequence[float]]
_FIXED: dict[str, Method] = {
    "midpoint": [[1 / 2], [0, 1]],
    "rk4": [[1 / 2], [0, 1 / 2], [0, 0, 1], [1 / 6, 1 / 3, 1 / 3, 1 / 6]],
}
# Dormand and Prince's method, with Shampine's weights for the error and for the middle of a step.
_DOPRI: Method = [
    [1 / 5],
    [3 / 40, 9 / 40],
    [44 / 45, -56 / 15, 32 / 9],
    [19372 / 6561, -25360 / 2187, 64448 / 6561, -212 / 729],
    [9017 / 3168, -355 / 33, 46732 / 5247, 49 / 176, -5103 / 18656],
    [35 / 384, 0, 500 / 1113, 125 / 192, -2187 / 6784, 11 / 84],
]
# fmt: off
_ERROR = [
    1951 / 21600 - 35 / 384, 0, 22642 / 50085 - 500 / 1113, 451 / 720 - 125 / 192,
    2187 / 6784 - 12231 / 42400, 649 / 6300 - 11 / 84, 1 / 60,
]
_MIDDLE = [
    6025192743 / 60171106304, 0, 51252292925 / 130801643196, -2691868925 / 90256659456,
    187940372067 / 3189068634112, -1776094331 / 39487288512, 11237099 / 470086768,
]
# fmt: on


def _weighted(weights: Sequence[float], values: Sequence[Tensor]) -> Tensor:
    return tf.add_n([weight * value for weight, value in zip(weights, values) if weight])


def _step(
    func: Slope, method: Method, y: Tensor, slope: Tensor, t: Tensor, dt: Tensor
) -> tuple[Tensor, list[Tensor]]:
    """The new state, and the slopes that led to it."""
    slopes, size = [slope], tf.cast(dt, y.dtype)
    for row in method[:-1]:
        slopes.append(func(y + size * _weighted(row, slopes), t + sum(row) * dt))
    return y + size * _weighted(method[-1], slopes), slopes


def _problem(y0: TensorLike, t: TensorLike) -> tuple[Tensor, Tensor]:
    y0, t = tf.convert_to_tensor(y0), tf.convert_to_tensor(t, preferred_dtype=tf.float64)
    if not (y0.dtype.is_floating or y0.dtype.is_complex):
        raise TypeError(f"`y0` must have a floating point or complex dtype, not {y0.dtype.name}")
    if not t.dtype.is_floating:
        raise TypeError(f"`t` must have a floating point dtype, not {t.dtype.name}")
    t.shape.assert_has_rank(1)
    is_ordered = tf.reduce_all(t[1:] > t[:-1])
    with tf.control_dependencies([tf.Assert(is_ordered, ["`t` must be monotonic increasing"])]):
        return y0, tf.identity(t)


def _at_each_time(
    y0: Tensor, t: Tensor, advance: Callable[[Any, Tensor], tuple[Any, Tensor]], state: Structure
) -> tuple[Tensor, Structure]:
    """`advance(state, i)` gives the next state of the solver, and the solution at `t[i]`."""

    def body(i: Tensor, solution: Any, state: Structure) -> Structure:
        state, y = advance(state, i)
        return i + 1, solution.write(i, y), state

    solution = tf.TensorArray(y0.dtype, tf.size(t)).write(0, y0)
    _, solution, state = tf.while_loop(lambda i, *_: i < tf.size(t), body, (1, solution, state))
    stacked = solution.stack()
    stacked.set_shape(t.shape.concatenate(y0.shape))
    return stacked, state


def odeint_fixed(
    func: Slope,
    y0: TensorLike,
    t: TensorLike,
    dt: TensorLike = None,
    method: str = "rk4",
    name: str | None = None,
) -> Tensor:
    """The solution at each of `t`, by equal steps of at most `dt` between them."""
    if method not in _FIXED:
        raise ValueError(f"method must be one of {sorted(_FIXED)}, not {method!r}")
    with tf.name_scope(name, "odeint_fixed"):
        y0, t = _problem(y0, t)
        gaps = t[1:] - t[:-1]
        counts = tf.ceil(gaps / (gaps if dt is None else tf.convert_to_tensor(dt, t.dtype)))

        def advance(y: Tensor, i: Tensor) -> tuple[Tensor, Tensor]:
            size = gaps[i - 1] / counts[i - 1]

            def step(done: Tensor, y: Tensor) -> tuple[Tensor, Tensor]:
                now = t[i - 1] + done * size
                return done + 1, _step(func, _FIXED[method], y, func(y, now), now, size)[0]

            zero = tf.zeros([], t.dtype)
            _, y = tf.while_loop(lambda done, _: done < counts[i - 1], step, (zero, y))
            return y, y

        return _at_each_time(y0, t, advance, y0)[0]


class _Progress(NamedTuple):
    y: Tensor
    slope: Tensor
    t: Tensor
    # When the last accepted step began, and the polynomial that follows it, highest power first.
    begun: Tensor
    curve: Sequence[Tensor]


class _Adaptive:
    def __init__(
        self,
        func: Slope,
        rtol: TensorLike,
        atol: TensorLike,
        first_step: TensorLike = None,
        safety: TensorLike = 0.9,
        ifactor: TensorLike = 10.0,
        dfactor: TensorLike = 0.2,
        max_num_steps: TensorLike = 1000,
    ) -> None:
        self._func, self._rtol, self._atol, self._most_steps = func, rtol, atol, max_num_steps
        self._sizing = (1.0 if first_step is None else first_step, safety, ifactor, dfactor)

    def solve(self, y0: Tensor, t: Tensor) -> tuple[Tensor, dict[str, Tensor]]:
        first, *self._factors = (tf.convert_to_tensor(each, t.dtype) for each in self._sizing)
        start = _Progress(y0, self._func(y0, t[0]), t[0], t[0], [y0] * 5)
        tried = [tf.TensorArray(each, 0, True) for each in (t.dtype, y0.dtype.real_dtype)]

        def advance(state: Structure, i: Tensor) -> tuple[Structure, Tensor]:
            *state, _ = tf.while_loop(lambda now, *_: now.t < t[i], self._attempt, (*state, 0))
            now = state[0]
            share = tf.cast((t[i] - now.begun) / (now.t - now.begun), y0.dtype)
            y = now.curve[0]
            for coefficient in now.curve[1:]:
                y = y * share + coefficient
            return tuple(state), y

        solution, (_, _, tried) = _at_each_time(y0, t, advance, (start, first, tried))
        points, ratios = (each.stack() for each in tried)
        calls = 6 * tf.size(points) + 1
        return solution, {
            "num_func_evals": calls,
            "integrate_points": points,
            "error_ratio": ratios,
        }

    def _attempt(self, now: _Progress, dt: Tensor, tried: Structure, count: Tensor) -> Structure:
        checks = [
            tf.Assert(now.t + dt > now.t, ["underflow in dt", dt]),
            tf.Assert(count < self._most_steps, ["max_num_steps exceeded"]),
            tf.Assert(tf.reduce_all(tf.is_finite(abs(now.y))), ["non-finite values in", now.y]),
        ]
        with tf.control_dependencies(checks):
            y, slopes = _step(self._func, _DOPRI, now.y, now.slope, now.t, dt)
        slopes.append(self._func(y, now.t + dt))
        changes = [tf.cast(dt, y.dtype) * each for each in slopes]
        allowed = self._atol + self._rtol * tf.maximum(abs(now.y), abs(y))
        ratio = tf.sqrt(tf.reduce_mean(tf.square(abs(_weighted(_ERROR, changes)) / allowed)))

        known = [changes[0], changes[-1], now.y, y, now.y + _weighted(_MIDDLE, changes)]
        rows = [[-2, 2, -8, -8, 16], [5, -3, 18, 14, -32], [-4, 1, -11, -5, 16], [1], [0, 0, 1]]
        curve = [_weighted(row, known) for row in rows]
        accepted = _Progress(y, slopes[-1], now.t + dt, now.t, curve)
        safety, growth, shrinking = self._factors
        divisor = tf.cast(ratio, dt.dtype) ** (1 / 5) / safety
        size = dt / tf.maximum(1 / growth, tf.minimum(divisor, 1 / shrinking))
        tried = [each.write(each.size(), new) for each, new in zip(tried, (now.t + dt, ratio))]
        return tf.cond(ratio <= 1, lambda: accepted, lambda: now), size, tried, count + 1


def odeint(
    func: Slope,
    y0: TensorLike,
    t: TensorLike,
    rtol: TensorLike = 1e-6,
    atol: TensorLike = 1e-12,
    method: str | None = None,
    options: Mapping[str, TensorLike] | None = None,
    full_output: bool = False,
    name: str | None = None,
) -> Structure:
    """The solution at each of `t`, by steps whose size keeps the error within the tolerances."""
    if method not in (None, "dopri5"):
        raise ValueError(f"method must be 'dopri5', not {method!r}")
    if options is not None and method is None:
        raise ValueError("`options` belong to a method, so pass `method` too")
    with tf.name_scope(name, "odeint"):
        solution, info = _Adaptive(func, rtol, atol, **(options or {})).solve(*_problem(y0, t))
        return (solution, info) if full_output else solution
