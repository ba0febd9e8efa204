"""Minimises a graph's loss with an optimizer that works on one flat NumPy vector."""

from __future__ import annotations

from typing import Mapping, Sequence

import numpy as np

from tfcompat.backend import tf
from tfcompat.core.patching import Function
from tfcompat.types import Array, Feeds, Session, Structure, Tensor, TensorLike, Variable


class ExternalOptimizerInterface:
    """Packs and unpacks the variables. A subclass supplies the search, as `_minimize`."""

    def __init__(
        self,
        loss: Tensor,
        var_list: Sequence[Variable] | None = None,
        equalities: Sequence[Tensor] | None = None,
        inequalities: Sequence[Tensor] | None = None,
        var_to_bounds: Mapping[Variable, tuple[TensorLike, TensorLike]] | None = None,
        **optimizer_kwargs: object,
    ) -> None:
        self._loss, self.optimizer_kwargs = loss, optimizer_kwargs
        self._equalities, self._inequalities = equalities or [], inequalities or []
        self._vars = list(tf.trainable_variables() if var_list is None else var_list)
        self._shapes = [var.shape.as_list() for var in self._vars]
        edges = np.cumsum([0, *(var.shape.num_elements() for var in self._vars)]).tolist()
        self._packing_slices = list(map(slice, edges, edges[1:]))
        self._packed_bounds = None if var_to_bounds is None else self._bounds(var_to_bounds)

        self._update_placeholders = [tf.placeholder(var.dtype.base_dtype) for var in self._vars]
        self._var_updates = [
            var.assign(tf.reshape(flat, shape))
            for var, flat, shape in zip(self._vars, self._update_placeholders, self._shapes)
        ]
        self._packed_var = self._pack(self._vars)
        self._packed_loss_grad = self._packed_gradient(loss)
        self._packed_equality_grads = list(map(self._packed_gradient, self._equalities))
        self._packed_inequality_grads = list(map(self._packed_gradient, self._inequalities))

    def _bounds(
        self, given: Mapping[Variable, tuple[TensorLike, TensorLike]]
    ) -> list[tuple[float, float]]:
        pairs: list[tuple[float, float]] = []
        for var, shape in zip(self._vars, self._shapes):
            low, high = given.get(var, (-np.inf, np.inf))
            pairs += zip(np.broadcast_to(low, shape).flat, np.broadcast_to(high, shape).flat)
        return pairs

    def _packed_gradient(self, target: Tensor) -> Tensor:
        pairs = zip(tf.gradients(target, self._vars), self._vars)
        return self._pack([tf.zeros_like(var) if grad is None else grad for grad, var in pairs])

    @classmethod
    def _pack(cls, tensors: Sequence[Tensor]) -> Tensor | None:
        return tf.concat([tf.reshape(each, [-1]) for each in tensors], 0) if tensors else None

    def minimize(
        self,
        session: Session | None = None,
        feed_dict: Feeds | None = None,
        fetches: Sequence[Structure] | None = None,
        step_callback: Function | None = None,
        loss_callback: Function | None = None,
        **run_kwargs: object,
    ) -> None:
        """Search, and assign the result. `loss_callback` gets `fetches` at each evaluation."""
        session = session or tf.get_default_session()
        context = session, feed_dict or {}, fetches or []
        loss_and_gradient = [self._loss, self._packed_loss_grad]
        best = self._minimize(
            initial_val=session.run(self._packed_var),
            loss_grad_func=self._make_eval_func(loss_and_gradient, *context, loss_callback),
            equality_funcs=self._make_eval_funcs(self._equalities, *context),
            equality_grad_funcs=self._make_eval_funcs(self._packed_equality_grads, *context),
            inequality_funcs=self._make_eval_funcs(self._inequalities, *context),
            inequality_grad_funcs=self._make_eval_funcs(self._packed_inequality_grads, *context),
            packed_bounds=self._packed_bounds,
            step_callback=step_callback or (lambda position: None),
            optimizer_kwargs=self.optimizer_kwargs,
        )
        pieces = [best[part] for part in self._packing_slices]
        session.run(self._var_updates, dict(zip(self._update_placeholders, pieces)), **run_kwargs)

    def _minimize(
        self,
        initial_val: Array,
        loss_grad_func: Function,
        equality_funcs: Sequence[Function],
        equality_grad_funcs: Sequence[Function],
        inequality_funcs: Sequence[Function],
        inequality_grad_funcs: Sequence[Function],
        packed_bounds: list[tuple[float, float]] | None,
        step_callback: Function,
        optimizer_kwargs: Mapping[str, object],
    ) -> Array:
        """The best vector that the search finds."""
        raise NotImplementedError(f"{type(self).__name__} must define `_minimize`.")

    def _make_eval_func(
        self,
        tensors: Tensor | list[Tensor],
        session: Session,
        feed_dict: Feeds,
        fetches: Sequence[Structure],
        callback: Function | None = None,
    ) -> Function:
        """A function from a packed vector to the list of the values of `tensors` there."""
        wanted = tensors if isinstance(tensors, list) else [tensors]

        def evaluate(position: Array) -> list[Array]:
            layout = zip(self._vars, self._packing_slices, self._shapes)
            feeds = {var: position[part].reshape(shape) for var, part, shape in layout}
            values, extras = session.run([wanted, list(fetches)], {**feeds, **feed_dict})
            if callback is not None:
                callback(*extras)
            return values

        return evaluate

    def _make_eval_funcs(
        self,
        tensors: Sequence[Tensor],
        session: Session,
        feed_dict: Feeds,
        fetches: Sequence[Structure],
        callback: Function | None = None,
    ) -> list[Function]:
        return [self._make_eval_func(x, session, feed_dict, fetches, callback) for x in tensors]


class ScipyOptimizerInterface(ExternalOptimizerInterface):
    """Searches with `scipy.optimize.minimize`, which gets the constructor's other keywords."""

    _DEFAULT_METHOD = "L-BFGS-B"

    def _minimize(
        self,
        initial_val: Array,
        loss_grad_func: Function,
        equality_funcs: Sequence[Function],
        equality_grad_funcs: Sequence[Function],
        inequality_funcs: Sequence[Function],
        inequality_grad_funcs: Sequence[Function],
        packed_bounds: list[tuple[float, float]] | None,
        step_callback: Function,
        optimizer_kwargs: Mapping[str, object],
    ) -> Array:
        ours = {
            "jac": True,
            "callback": step_callback,
            "bounds": packed_bounds,
            "constraints": [
                *_constraints("eq", equality_funcs, equality_grad_funcs),
                *_constraints("ineq", inequality_funcs, inequality_grad_funcs),
            ],
        }
        for name in sorted(ours.keys() & optimizer_kwargs.keys()):
            raise ValueError(
                f"`{name}` cannot be passed on to SciPy. Use `var_to_bounds`, `equalities`, "
                "`inequalities` or `step_callback`."
            )
        options = {"method": self._DEFAULT_METHOD, **optimizer_kwargs, **ours}
        # SciPy searched in double precision whatever it was given; now it follows its input.
        start = np.asarray(initial_val, np.float64)
        result = _scipy_minimize()(_in_doubles(loss_grad_func), start, **options)
        tf.logging.info("SciPy stopped at a loss of %s: %s", result.fun, result.message)
        return result.x


def _in_doubles(function: Function) -> Function:
    return lambda position: tuple(np.asarray(each, np.float64) for each in function(position))


def _constraints(
    kind: str, values: Sequence[Function], gradients: Sequence[Function]
) -> list[dict[str, object]]:
    return [
        {"type": kind, "fun": _in_doubles(value), "jac": _in_doubles(gradient)}
        for value, gradient in zip(values, gradients)
    ]


def _scipy_minimize() -> Function:
    try:
        from scipy.optimize import minimize
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(
            "ScipyOptimizerInterface needs SciPy. Install it with: python -m pip install scipy",
            name="scipy",
        ) from error
    return minimize
