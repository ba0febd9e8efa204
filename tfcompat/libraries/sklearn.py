"""What scikit-learn has removed, and arguments that it no longer takes."""

from __future__ import annotations

import functools
from typing import Any, List, Tuple

import numpy as np
from sklearn import base

from tfcompat.core.patching import Function
from tfcompat.core.targets import resolve
from tfcompat.libraries.calls import accepts
from tfcompat.names.libraries.sklearn import SPELLINGS
from tfcompat.types import Array

# The positions for training and for testing. `cross_validation`'s classes were such sequences.
Splits = List[Tuple[Array, Array]]


def _splits(splitter: str, labels: Array, count: int, **options: object) -> Splits:
    return list(
        resolve(f"sklearn.model_selection:{splitter}")(count, **options).split(labels, labels)
    )


def KFold(n: int, n_folds: int = 3, shuffle: bool = False, random_state: object = None) -> Splits:
    seed = random_state if shuffle else None
    return _splits("KFold", np.zeros(n), n_folds, shuffle=shuffle, random_state=seed)


def StratifiedKFold(
    y: Array, n_folds: int = 3, shuffle: bool = False, random_state: object = None
) -> Splits:
    seed = random_state if shuffle else None
    return _splits("StratifiedKFold", y, n_folds, shuffle=shuffle, random_state=seed)


def LeaveOneOut(n: int) -> Splits:
    return KFold(n, n)


def ShuffleSplit(n: int, n_iter: int = 10, test_size: float = 0.1, **options: object) -> Splits:
    return _splits("ShuffleSplit", np.zeros(n), n_iter, test_size=test_size, **options)


def StratifiedShuffleSplit(
    y: Array, n_iter: int = 10, test_size: float = 0.1, **options: object
) -> Splits:
    return _splits("StratifiedShuffleSplit", y, n_iter, test_size=test_size, **options)


def folds(real: Function, splitter: object, **options: object) -> None:
    """A seed was allowed where nothing is shuffled."""
    real(splitter, **(options if options.get("shuffle") else {**options, "random_state": None}))


def Imputer(
    missing_values: object = "NaN",
    strategy: str = "mean",
    axis: int = 0,
    verbose: int = 0,
    copy: bool = True,
) -> object:
    from sklearn.impute import SimpleImputer
    from sklearn.preprocessing import FunctionTransformer

    missing = np.nan if missing_values == "NaN" else missing_values
    imputer = SimpleImputer(missing_values=missing, strategy=strategy, copy=copy)
    return FunctionTransformer(functools.partial(_by_row, imputer)) if axis else imputer


def _by_row(imputer: Any, table: Array) -> Array:
    return imputer.fit_transform(np.transpose(table)).T


def one_hot(
    real: Function, n_values: Any = None, categorical_features: Any = None, **options: object
) -> object:
    """The columns that were not categorical came last."""
    from sklearn.compose import ColumnTransformer

    if n_values is not None and not isinstance(n_values, str):
        options["categories"] = [np.arange(count) for count in np.atleast_1d(n_values)]
    if categorical_features is None or isinstance(categorical_features, str):
        return real(**options)
    steps = [("one_hot", real(**options), list(categorical_features))]
    return ColumnTransformer(steps, remainder="passthrough", sparse_threshold=1.0)


def get_feature_names(vectorizer: Any) -> list[str]:
    return vectorizer.get_feature_names_out().tolist()


def linear_assignment(X: Array) -> Array:
    from scipy.optimize import linear_sum_assignment

    return np.column_stack(linear_sum_assignment(np.atleast_2d(X)))


def jaccard_similarity_score(y_true: Array, y_pred: Array, **options: Any) -> float:
    from sklearn import metrics

    if np.ndim(y_true) < 2 or np.shape(y_true)[1] == 1:
        return metrics.accuracy_score(y_true, y_pred, **options)
    return metrics.jaccard_score(y_true, y_pred, average="samples", zero_division=1, **options)


def auc(real: Function, x: Array, y: Array, reorder: object = False) -> float:
    order = np.lexsort((y, x)) if reorder is True else slice(None)
    return real(np.asarray(x)[order], np.asarray(y)[order])


def log_loss(
    real: Function, y_true: Array, y_pred: Array, eps: float = 1e-15, **options: object
) -> float:
    """The probabilities were clipped, and each row was scaled to a sum of one."""
    clipped = np.clip(np.asarray(y_pred, float), eps, 1 - eps)
    if clipped.ndim == 2 and clipped.shape[1] > 1:
        clipped /= clipped.sum(axis=1, keepdims=True)
    return real(y_true, clipped, **options)


def respelled(real: Function, estimator: object, *args: object, **options: Any) -> None:
    if hasattr(estimator, "_parameter_constraints"):
        for name, value in options.items():
            if isinstance(value, str):
                options[name] = SPELLINGS.get((name, value), value)
        if options.get("max_features") == "auto":
            options["max_features"] = (
                "sqrt" if isinstance(estimator, base.ClassifierMixin) else None
            )
    if "feature_range" in options:
        options["feature_range"] = tuple(options["feature_range"])
    if not options.get("normalize", True) and not accepts(real, "normalize"):
        del options["normalize"]
    real(estimator, *args, **options)


def descent(real: Function, estimator: object, n_iter: int | None = None, **options: Any) -> None:
    """Without a tolerance it ran all of its epochs, which were five by default."""
    if options.setdefault("tol", None) is None:
        options["max_iter"] = n_iter or options.get("max_iter") or 5
    respelled(real, estimator, **options)


def with_arrays(real: Function, *args: object, **options: object) -> object:
    """It took `np.matrix`, which is what a sparse matrix's `todense` gives."""
    return real(*(np.asarray(it) if isinstance(it, np.matrix) else it for it in args), **options)


def embed(real: Function, model: Any, X: Array, y: object = None) -> Array:
    """t-SNE took lists, and a perplexity that so few points cannot reach."""
    X = np.asarray(X) if isinstance(X, (list, tuple, np.matrix)) else X
    perplexity = model.perplexity
    model.perplexity = min(perplexity, X.shape[0] - 1)
    try:
        return real(model, X, y)
    finally:
        model.perplexity = perplexity


def make_scorer(real: Function, *args: object, **options: object) -> object:
    if accepts(real, "response_method"):
        if options.pop("needs_proba", False):
            options["response_method"] = "predict_proba"
        if options.pop("needs_threshold", False):
            options["response_method"] = ("decision_function", "predict_proba")
    return real(*args, **options)


def compute_class_weight(real: Function, class_weight: object, classes: Array, y: Array) -> Array:
    return real(class_weight, classes=np.array(list(classes)), y=y)


def precision_recall_curve(real: Function, *args: object, **options: object) -> tuple[Array, ...]:
    """The curve ended at the highest threshold that recalls everything."""
    precision, recall, thresholds = real(*args, **options)
    start = np.count_nonzero(recall[1:-1] == recall[0])
    return precision[start:], recall[start:], thresholds[start:]


def roc_curve(real: Function, *args: object, **options: object) -> tuple[Array, ...]:
    """The threshold that nothing reaches was finite."""
    false_rate, true_rate, thresholds = real(*args, **options)
    thresholds[0] = thresholds[1] + 1
    return false_rate, true_rate, thresholds


def with_micro_average(real: Function, *args: object, **options: object) -> object:
    """Today's report leaves the micro average out where it equals the accuracy."""
    report = real(*args, **options)
    if isinstance(report, dict) and "micro avg" not in report:
        scores = dict.fromkeys(["precision", "recall", "f1-score"], report.pop("accuracy"))
        report["micro avg"] = {**report["macro avg"], **scores}
    return report
