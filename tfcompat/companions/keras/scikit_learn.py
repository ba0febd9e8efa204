"""Keras models as scikit-learn estimators: `tf.keras.wrappers.scikit_learn`."""

from __future__ import annotations

import inspect
from typing import Any

import numpy as np

from tfcompat.companions.keras.home import keras
from tfcompat.core.patching import Function
from tfcompat.types import Array, Callback

_Sequential = keras.Sequential


class BaseWrapper:
    """Builds a new model for each `fit`. `sk_params` go to whichever function takes them."""

    def __init__(self, build_fn: Any = None, **sk_params: object) -> None:
        self.build_fn, self.sk_params = build_fn, sk_params
        self.check_params(sk_params)

    def _builder(self) -> Any:
        return self if self.build_fn is None else self.build_fn

    def check_params(self, params: dict[str, object]) -> None:
        takers = [self._builder(), _Sequential.fit, _Sequential.predict, _Sequential.evaluate]
        known = {name for taker in takers for name in inspect.signature(taker).parameters}
        for name in sorted(set(params) - known - {"nb_epoch"}):
            raise ValueError(f"Neither the model's builder nor its methods take {name!r}")

    def get_params(self, **params: object) -> dict[str, object]:
        return {**self.sk_params, "build_fn": self.build_fn}

    def set_params(self, **params: object) -> BaseWrapper:
        self.check_params(params)
        self.sk_params.update(params)
        return self

    def filter_sk_params(
        self, fn: Function, override: dict[str, object] | None = None
    ) -> dict[str, object]:
        names = inspect.signature(fn).parameters
        return {**{k: v for k, v in self.sk_params.items() if k in names}, **(override or {})}

    def fit(self, x: Array, y: Array, **kwargs: object) -> Callback:
        self.model = self._builder()(**self.filter_sk_params(self._builder()))
        return self.model.fit(x, self._targets(y), **self.filter_sk_params(_Sequential.fit, kwargs))

    def _targets(self, y: Array) -> Array:
        loss = getattr(self.model.loss, "__name__", self.model.loss)
        needs_one_hot = loss == "categorical_crossentropy" and np.ndim(y) != 2
        return (
            keras.utils.to_categorical(y, getattr(self, "n_classes_", None)) if needs_one_hot else y
        )

    def _outputs(self, x: Array, options: dict[str, object]) -> Array:
        return self.model.predict(x, **self.filter_sk_params(_Sequential.predict, options))

    def _scores(self, x: Array, y: Array, options: dict[str, object]) -> dict[str, float]:
        options = self.filter_sk_params(_Sequential.evaluate, options)
        scores = np.atleast_1d(self.model.evaluate(x, self._targets(y), **options))
        return dict(zip(self.model.metrics_names, scores))

    def __sklearn_tags__(self) -> object:
        """scikit-learn 1.6 refuses an estimator without these."""
        from sklearn.base import BaseEstimator

        return BaseEstimator().__sklearn_tags__()


class KerasClassifier(BaseWrapper):
    def fit(self, x: Array, y: Array, **kwargs: object) -> Callback:
        y = np.asarray(y)
        if y.ndim not in (1, 2):
            raise ValueError(f"y must hold labels or one-hot rows, and has shape {y.shape}")
        if y.ndim == 2 and y.shape[1] > 1:
            self.classes_ = np.arange(y.shape[1])
        else:
            self.classes_ = np.unique(y)
            y = np.searchsorted(self.classes_, y)
        self.n_classes_ = len(self.classes_)
        return super().fit(x, y, **kwargs)

    def predict_proba(self, x: Array, **kwargs: object) -> Array:
        chances = self._outputs(x, kwargs)
        return np.hstack([1 - chances, chances]) if chances.shape[1] == 1 else chances

    def predict(self, x: Array, **kwargs: object) -> Array:
        chances = self._outputs(x, kwargs)
        is_binary = chances.shape[-1] == 1
        return self.classes_[(chances > 0.5).astype(int) if is_binary else chances.argmax(-1)]

    def score(self, x: Array, y: Array, **kwargs: object) -> float:
        scores = self._scores(x, np.searchsorted(self.classes_, y), kwargs)
        if "acc" not in scores:
            raise ValueError('To be scored, the model must be compiled with metrics=["accuracy"]')
        return scores["acc"]


class KerasRegressor(BaseWrapper):
    def predict(self, x: Array, **kwargs: object) -> Array:
        return np.squeeze(self._outputs(x, kwargs))

    def score(self, x: Array, y: Array, **kwargs: object) -> float:
        return -self._scores(x, y, kwargs)["loss"]
