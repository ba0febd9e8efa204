"""Connects a metric function to a model's predictions, labels and weights."""

from __future__ import annotations

from typing import Mapping

from tfcompat.backend import private
from tfcompat.core.patching import Function
from tfcompat.types import Structure, Tensor

_SPELLINGS = {
    "labels": {"labels", "label", "targets", "target"},
    "predictions": {"predictions", "prediction", "logits", "logit"},
    "weights": {"weights", "weight"},
}


class MetricSpec:
    """The keys choose from the model's dicts. The function's parameters go by their names."""

    def __init__(
        self,
        metric_fn: Function,
        prediction_key: str | None = None,
        label_key: str | None = None,
        weight_key: str | None = None,
    ) -> None:
        self.prediction_key, self.label_key, self.weight_key = prediction_key, label_key, weight_key
        self._function, self._parameters = metric_fn, private.fn_args(metric_fn)
        self._names = {}
        for role, key in [("labels", label_key), ("predictions", None), ("weights", weight_key)]:
            found = _SPELLINGS[role].intersection(self._parameters)
            if len(found) > 1:
                raise ValueError(f"Ambiguous arguments {found}: provide only one of them.")
            if found:
                self._names[role] = found.pop()
            elif key is not None:
                raise ValueError(f"A parameter for the {role} is missing from {metric_fn}.")

    def __str__(self) -> str:
        function = getattr(self._function, "func", self._function)
        keys = [f"{key}={value}" for key, value in vars(self).items() if key.endswith("_key")]
        return f"MetricSpec(metric_fn={getattr(function, '__name__', function)}, {', '.join(keys)})"

    def metric_fn(
        self, *, labels: Tensor = None, predictions: Tensor = None, weights: Tensor = None
    ) -> Structure:
        given = {"labels": labels, "predictions": predictions}
        named = {self._names[role]: value for role, value in given.items() if role in self._names}
        if weights is not None:
            named[self._names.get("weights", "weights")] = weights
        if "predictions" in self._names:
            return self._function(**named)
        # The predictions take the first place that the labels leave free.
        first = self._parameters[:1]
        leading = [named.pop(first[0])] if list(first) == [self._names.get("labels")] else []
        return self._function(*leading, predictions, **named)

    def create_metric_ops(
        self, inputs: Structure, labels: Structure, predictions: Structure
    ) -> Structure:
        return self.metric_fn(
            predictions=_chosen("prediction", predictions, self.prediction_key),
            labels=_chosen("label", labels, self.label_key),
            weights=inputs[self.weight_key] if self.weight_key else None,
        )


def _chosen(role: str, given: Structure, key: str | None) -> Tensor:
    if not key:
        if isinstance(given, dict) and len(given) != 1:
            raise ValueError(f"The MetricSpec needs a {role}_key to choose from {list(given)}.")
        return _unwrapped(given)
    if not isinstance(given, dict):
        raise ValueError(f"A MetricSpec with a {role}_key needs a dict of {role}s.")
    if key not in given:
        raise KeyError(f"Key {key!r} missing from {list(given)}.")
    return given[key]


def _unwrapped(given: Structure) -> Structure:
    return next(iter(given.values())) if isinstance(given, dict) and len(given) == 1 else given


def metric_ops(
    metrics: Mapping[Structure, Structure],
    features: Structure,
    labels: Structure,
    predictions: Structure,
) -> dict[str, Structure]:
    """Each metric is a `MetricSpec`, or a function under a name or a (name, prediction key)."""
    built = {}
    for name, metric in metrics.items():
        if isinstance(metric, MetricSpec):
            built[name] = metric.create_metric_ops(features, labels, predictions)
        elif isinstance(name, tuple):
            if len(name) != 2 or not isinstance(predictions, dict):
                raise ValueError(f"Invalid metric {name}: it must name one of several predictions.")
            is_keyed = isinstance(labels, dict) and name[1] in labels
            own_labels = labels[name[1]] if is_keyed else _unwrapped(labels)
            built[name[0]] = metric(predictions[name[1]], own_labels)
        elif isinstance(predictions, dict) and list(predictions) != ["scores"]:
            raise ValueError(f"The metric {name!r} must say which of {list(predictions)} it takes.")
        else:
            built[name] = metric(_unwrapped(predictions), _unwrapped(labels))
    return built
