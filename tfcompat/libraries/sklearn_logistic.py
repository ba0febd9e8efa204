"""`LogisticRegression` as it was: by default, liblinear fits each class against the rest."""

from __future__ import annotations

import warnings
from typing import Any

import numpy as np
from scipy.special import expit, softmax
from sklearn import base, linear_model, utils
from sklearn.utils.class_weight import compute_sample_weight

from tfcompat.libraries.calls import accepts
from tfcompat.types import Array


class LogisticRegression(base.ClassifierMixin, base.BaseEstimator):
    def __init__(
        self,
        penalty: str = "l2",
        dual: bool = False,
        tol: float = 1e-4,
        C: float = 1.0,
        fit_intercept: bool = True,
        intercept_scaling: float = 1,
        class_weight: object = None,
        random_state: object = None,
        solver: str = "liblinear",
        max_iter: int = 100,
        multi_class: str = "ovr",
        verbose: int = 0,
        warm_start: bool = False,
        n_jobs: int | None = None,
    ) -> None:
        self.penalty, self.dual, self.tol, self.C = penalty, dual, tol, C
        self.fit_intercept, self.intercept_scaling = fit_intercept, intercept_scaling
        self.class_weight, self.random_state = class_weight, random_state
        self.solver, self.max_iter, self.multi_class = solver, max_iter, multi_class
        self.verbose, self.warm_start, self.n_jobs = verbose, warm_start, n_jobs

    def _is_multinomial(self) -> bool:
        wants_it = self.multi_class in ("auto", "multinomial") and self.solver != "liblinear"
        return wants_it and len(self.classes_) > 2

    def _fitted(self, X: Array, y: Array, weights: Array) -> Any:
        today = linear_model.LogisticRegression
        options = {name: getattr(self, name) for name in LogisticRegression._get_param_names()}
        options = {name: options[name] for name in options if accepts(today, name)}
        options.pop("multi_class", None)
        options["class_weight"] = None
        if "penalty" not in options:
            options["l1_ratio"] = {"l1": 1.0, "l2": 0.0}[self.penalty]
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", FutureWarning)
            return today(**options).fit(X, y, sample_weight=weights)

    def fit(self, X: Array, y: Array, sample_weight: Array = None) -> LogisticRegression:
        y = utils.column_or_1d(y)
        self.classes_ = np.unique(y)
        weights = np.ones(len(y)) if sample_weight is None else np.asarray(sample_weight)
        by_class = compute_sample_weight(self.class_weight, y)
        if len(self.classes_) < 3 or self._is_multinomial():
            models = [self._fitted(X, y, weights * by_class)]
        else:
            # liblinear gave a class's weight only to that class, and none to the rest.
            rest = 1 if self.solver == "liblinear" else by_class
            masks = [y == label for label in self.classes_]
            models = [self._fitted(X, it, weights * np.where(it, by_class, rest)) for it in masks]
        self.coef_ = np.vstack([model.coef_ for model in models])
        self.intercept_ = np.hstack([model.intercept_ for model in models])
        self.n_iter_ = np.hstack([model.n_iter_ for model in models])
        return self

    def decision_function(self, X: Array) -> Array:
        utils.validation.check_is_fitted(self, "coef_")
        X = utils.check_array(np.asarray(X) if isinstance(X, np.matrix) else X, accept_sparse="csr")
        scores = X @ self.coef_.T + self.intercept_
        return scores.ravel() if len(self.coef_) == 1 else scores

    def predict_proba(self, X: Array) -> Array:
        scores = self.decision_function(X)
        if self._is_multinomial():
            return softmax(scores, axis=1)
        odds = expit(np.column_stack([-scores, scores]) if scores.ndim == 1 else scores)
        return odds / odds.sum(axis=1, keepdims=True)

    def predict_log_proba(self, X: Array) -> Array:
        return np.log(self.predict_proba(X))

    def predict(self, X: Array) -> Array:
        scores = self.decision_function(X)
        return self.classes_[(scores > 0).astype(int) if scores.ndim == 1 else scores.argmax(1)]
