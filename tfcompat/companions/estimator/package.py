"""The modules of tensorflow-estimator, with 1.13.1's behaviour where it has since changed."""

from __future__ import annotations

import functools
import inspect
import logging
import sys
from types import ModuleType, SimpleNamespace
from typing import Any

from tfcompat.adapters.wrapping import by_name
from tfcompat.backend import features, tf
from tfcompat.companions.loader import load
from tfcompat.core import modes
from tfcompat.core.patching import Function, Patch, When, patches
from tfcompat.core.targets import resolve
from tfcompat.names.keras import OLD_METRIC_NAMES
from tfcompat.types import Estimator, Metric, Model

_SOURCES = "tensorflow_estimator.python.estimator"
_LATER_PREDICTIONS = ("all_class_ids", "all_classes")

sources = load(_SOURCES)
api = load(f"{_SOURCES}.api._v1.estimator")


def source(*paths: str) -> Any:
    """The first of these modules, or "module:attribute"s, that the package's source has."""
    return load("|".join(f"{_SOURCES}.{path}" for path in paths))


# The package's own table now goes by Keras's names for the modes.
EXPORT_TAG_MAP = {"train": ["train"], "eval": ["eval"], "infer": ["serve"]}


@patches(When.USED)
def _drop_later_predictions(patch: Patch, head: Any) -> None:
    """Classifiers now list every class in each prediction, and in the exported signature."""

    @patch.around(head, "_create_tpu_estimator_spec")
    def creating(create: Function, *args: object, **kwargs: object) -> object:
        spec = create(*args, **kwargs)
        exported = [getattr(each, "outputs", {}) for each in (spec.export_outputs or {}).values()]
        for outputs in [spec.predictions, *exported]:
            for key in _LATER_PREDICTIONS:
                outputs.pop(key, None)
        return spec


@patches(When.USED)
def _export_only_improvements(patch: Patch, exporter: Any) -> None:
    """`BestExporter` now exports a process's first model, even if an earlier one was better."""

    @patch.around(exporter, "export")
    def exporting(export: Function, self: Any, *args: object, **kwargs: object) -> object:
        self._has_exported = True
        return export(self, *args, **kwargs)


@patches(When.USED)
def _name_metrics_by_function(patch: Patch, keras_lib: ModuleType) -> None:
    """A Keras model's metric went by the name of its function: "binary_accuracy", not "acc"."""

    def name_of(metric: Metric) -> str:
        is_function = type(metric).__name__ == "MeanMetricWrapper"
        name = getattr(metric._fn, "__name__", metric.name) if is_function else metric.name
        return OLD_METRIC_NAMES.get(name, name)

    @patch.around(keras_lib, "_convert_keras_metrics_to_estimator")
    def collecting(
        collect: Function, model: Model, *args: object, **kwargs: object
    ) -> dict[str, Metric]:
        metrics = collect(model, *args, **kwargs) or {}
        renamed = {name_of(each): each for each in metrics.values()}
        # Several outputs share those names, and the last wins. Today's keys tell them apart.
        return {**metrics, **renamed} if len(model.outputs) > 1 else renamed


@patches(When.USED)
def _save_by_variable_name(patch: Patch, keras_lib: ModuleType) -> None:
    """`model_to_estimator` saved its checkpoint by variable name, and now does by object."""

    @patch.around(keras_lib, "model_to_estimator")
    def converting(convert: Function, *args: object, **kwargs: object) -> Estimator:
        if len(args) < 6:
            kwargs.setdefault("checkpoint_format", "saver")
        return convert(*args, **kwargs)


@patches(When.USED)
def _configure_the_keras_session(patch: Patch, keras_lib: ModuleType) -> None:
    """The package now opens Keras's session too early to give it the `session_config`."""

    def is_true(record: logging.LogRecord) -> bool:
        return not str(record.msg).startswith("The Keras backend session has already been set")

    @patch.around(keras_lib, "model_to_estimator")
    def converting(convert: Function, *args: object, **kwargs: object) -> Estimator:
        given = by_name(convert, args, kwargs)
        model = given.get("keras_model")
        config = getattr(given.get("config"), "session_config", None)
        if not (model and config) or keras_lib._any_weight_initialized(model):
            return convert(**given)
        resolve("tfcompat.companions.keras:keras.backend.set_session")(tf.Session(config=config))
        tf.get_logger().addFilter(is_true)
        try:
            return convert(**given)
        finally:
            tf.get_logger().removeFilter(is_true)


@patches(When.USED)
def _let_subclasses_override(patch: Patch, estimator: type) -> None:
    """A subclass could replace `train` and the rest, with the parameters that they had then."""

    def adopt(cls: Any) -> None:
        add = vars(cls).get("_add_meta_graph_for_mode")
        if add is None or "strip_default_attrs" in inspect.signature(add).parameters:
            return

        @functools.wraps(add)
        def adding(*args: object, strip_default_attrs: bool = True, **kwargs: object) -> object:
            return add(*args, **kwargs)

        cls._add_meta_graph_for_mode = adding

    patch.set(estimator, "__init_subclass__", classmethod(adopt))
    patch.set(estimator, "_assert_members_are_not_overridden", lambda self: None)


@patches(When.USED)
def _export_by_the_old_name(patch: Patch, exporter: Any) -> None:
    """An exporter called `export_savedmodel`, which is the one that a subclass overrides."""

    @patch.around(exporter, "export")
    def exporting(
        export: Function, self: Any, estimator: Estimator, *args: object, **kwargs: object
    ) -> object:
        old = functools.partial(estimator.export_savedmodel, strip_default_attrs=True)
        return export(self, SimpleNamespace(export_saved_model=old), *args, **kwargs)


@patches(When.USED)
def _repair(patch: Patch) -> None:
    """Programs import these names from the package's own modules, which have no overlay."""
    _let_subclasses_override(api.Estimator)
    heads = source("canned.head")
    _drop_later_predictions(heads._MultiClassHeadWithSoftmaxCrossEntropyLoss)
    _drop_later_predictions(heads._BinaryLogisticHeadWithSigmoidCrossEntropyLoss)
    _export_only_improvements(api.BestExporter)
    _export_by_the_old_name(source("exporter:_SavedModelExporter"))
    from_files = source("canned.saved_model_estimator:SavedModelEstimator")
    _let_subclasses_override(from_files)
    patch.set(from_files, "export_savedmodel", api.Estimator.export_savedmodel)
    patch.set(source("model_fn"), "EXPORT_TAG_MAP", EXPORT_TAG_MAP)
    patch.set(sources, "keras", source("keras_lib", "keras"))
    sys.modules[f"{_SOURCES}.keras"] = sources.keras
    _name_metrics_by_function(sources.keras)
    _configure_the_keras_session(sources.keras)
    _save_by_variable_name(sources.keras)


# Up to 2.15 these classes are also those of a TF2 host's own `tf.estimator`.
if modes.current() != modes.HOST or not features.HAS_ESTIMATOR:
    _repair()
