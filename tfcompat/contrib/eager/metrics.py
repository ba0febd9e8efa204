"""Metrics as objects: call one to add a batch, and ask for its `result`."""

from __future__ import annotations

import re
from typing import Any, Callable, Sequence

from tfcompat.backend import context, private, tf
from tfcompat.contrib.attributes import field
from tfcompat.types import (
    DType,
    Initializer,
    Operation,
    Shape,
    Structure,
    Tensor,
    TensorLike,
    Variable,
)


class Metric(private.Trackable):
    """Subclasses make their variables in `build`, update them in `call`, and define `result`."""

    _has_evaluator = False

    def __init__(self, name: str | None = None, use_global_variables: bool = False) -> None:
        self._built, self._use_global_variables = False, use_global_variables
        self._vars: list[Variable] = []
        self._initial_values: list[Tensor] = []
        name = name or type(self).__name__
        plain = re.sub("[^A-Za-z0-9.]", "_", name)
        with tf.variable_scope(plain, use_resource=True) as self._scope:
            self._name = name
        build = self.build

        def build_once(*args: object, **kwargs: object) -> None:
            build(*args, **kwargs)
            self._built = True

        self.build = build_once  # type: ignore[method-assign]
        if tf.executing_eagerly():
            self._construction_scope = context.eager_mode
        else:
            self._construction_scope = tf.get_default_graph().as_default
            # In a `tf.function`, all the updates run whenever the result is fetched.
            self.call = tf.function(self.call, autograph=False)  # type: ignore[method-assign]

    name = field("name")
    variables = field("vars")

    def __call__(self, *args: object, **kwargs: object) -> Structure:
        if not self._built:
            with tf.variable_scope(self._scope), self._construction_scope():
                self.build(*args, **kwargs)
        return self.call(*args, **kwargs)

    def build(self, *args: Any, **kwargs: Any) -> None:
        raise NotImplementedError("A metric must define `build`.")

    def call(self, *args: Any, **kwargs: Any) -> Structure:
        raise NotImplementedError("A metric must define `call`.")

    def result(self) -> Structure:
        raise NotImplementedError("A metric must define `result`.")

    def value(self) -> Tensor | Callable[[], Tensor]:
        """The result in a graph, and under eager execution the function that gives it."""
        return self.result if tf.executing_eagerly() else self.result()

    def init_variables(self) -> Operation | None:
        """Reset the variables. In a graph, this returns the op that does so."""
        if not tf.executing_eagerly():
            return tf.variables_initializer(self._vars)
        for variable, value in zip(self._vars, self._initial_values):
            variable.assign(value)
        return None

    def aggregate(self, metrics: Sequence[Metric]) -> None:
        """Add to this metric what others of its kind have counted."""
        if any(type(each) is not type(self) for each in metrics):
            raise TypeError(f"Only other {type(self).__name__} metrics can be added to this one.")
        for own, *others in zip(self._vars, *(each._vars for each in metrics)):
            if any(each.name != own.name for each in others):
                raise ValueError("The metrics' variables must have the same names and order.")
            own.assign_add(tf.add_n(others))

    def add_variable(
        self,
        name: str,
        shape: Shape | None = None,
        dtype: DType | None = None,
        initializer: Initializer | None = None,
    ) -> Variable:
        """Make one of the metric's variables. Only `build` may."""
        if self._built:
            raise RuntimeError("A metric can add variables only in `build`.")
        keys = tf.GraphKeys
        home = keys.GLOBAL_VARIABLES if self._use_global_variables else keys.LOCAL_VARIABLES
        collections = None if tf.executing_eagerly() else [home, keys.METRIC_VARIABLES]
        variable = tf.get_variable(
            name,
            shape,
            dtype,
            initializer,
            trainable=False,
            collections=collections,
            use_resource=True,
        )
        self._track_trackable(variable, name, overwrite=True)
        self._vars.append(variable)
        if tf.executing_eagerly():
            self._initial_values.append(tf.identity(variable))
        return variable


class Mean(Metric):
    """The weighted mean of all values so far."""

    def __init__(
        self, name: str | None = None, dtype: DType = tf.float64, use_global_variables: bool = False
    ) -> None:
        super().__init__(name, use_global_variables)
        self.dtype = dtype

    def build(self, *args: object, **kwargs: object) -> None:
        self.numer = self.add_variable("numer", (), self.dtype, tf.zeros_initializer)
        self.denom = self.add_variable("denom", (), self.dtype, tf.zeros_initializer)

    def call(self, values: TensorLike, weights: TensorLike | None = None) -> Structure:
        if weights is None:
            total = tf.reduce_sum(values)
            self._add(total, tf.size(values))
            return total
        weights = tf.cast(weights, self.dtype)
        weighted = tf.cast(values, self.dtype) * weights
        self._add(tf.reduce_sum(weighted), tf.reduce_sum(weights))
        return weighted, weights

    def _add(self, total: Tensor, weight: Tensor) -> None:
        self.numer.assign_add(tf.cast(total, self.dtype))
        self.denom.assign_add(tf.cast(weight, self.dtype))

    def result(self, write_summary: TensorLike = True) -> Tensor:
        """The mean, which also goes to the default summary writer unless told otherwise."""
        mean = self.numer / self.denom

        def written() -> Tensor:
            private.scalar_summary(self.name, mean)
            return mean

        private.smart_cond(tf.convert_to_tensor(write_summary), written, lambda: mean, name="")
        return mean


class Accuracy(Mean):
    """How often the predictions equal the labels."""

    def __init__(self, name: str | None = None, dtype: DType = tf.float64) -> None:
        super().__init__(name, dtype)

    def _matches(self, labels: TensorLike, predictions: TensorLike) -> Tensor:
        return tf.equal(labels, predictions)

    def _label_shape(self, predictions: TensorLike) -> Tensor:
        return tf.shape(predictions)

    def call(  # type: ignore[override]
        self, labels: TensorLike, predictions: TensorLike, weights: TensorLike | None = None
    ) -> Structure:
        expected = self._label_shape(predictions)
        tf.assert_equal(
            tf.shape(labels), expected, message="The labels do not fit the predictions."
        )
        super().call(tf.cast(self._matches(labels, predictions), self.dtype), weights)
        return (labels, predictions) if weights is None else (labels, predictions, weights)


class CategoricalAccuracy(Accuracy):
    """How often the highest score is that of the one-hot label."""

    def _matches(self, labels: TensorLike, predictions: TensorLike) -> Tensor:
        return tf.equal(tf.argmax(labels, -1), tf.argmax(predictions, -1))


class SparseAccuracy(Accuracy):
    """How often the highest score is that of the class whose number is the label."""

    def _matches(self, labels: TensorLike, predictions: TensorLike) -> Tensor:
        return tf.equal(tf.cast(labels, tf.int64), tf.argmax(predictions, -1))

    def _label_shape(self, predictions: TensorLike) -> Tensor:
        return tf.shape(predictions)[0]


class BinaryAccuracy(Accuracy):
    """How often a score lies above `threshold` exactly when its label is true."""

    def __init__(
        self, threshold: float, name: str | None = None, dtype: DType = tf.float64
    ) -> None:
        super().__init__(name, dtype)
        self.threshold = threshold

    def _matches(self, labels: TensorLike, predictions: TensorLike) -> Tensor:
        return tf.equal(
            tf.cast(labels, tf.bool), tf.convert_to_tensor(predictions) > self.threshold
        )
