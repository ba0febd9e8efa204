"""DNN estimators that list their input layer in collections, for tools that read an export."""

from __future__ import annotations

import pickle
from typing import Callable, Mapping, Sequence

from google.protobuf import any_pb2

from tfcompat.backend import private, tf
from tfcompat.companions.estimator.package import api
from tfcompat.core.patching import Function, Patch, When
from tfcompat.types import Estimator, EstimatorSpec, FeatureColumn, Optimizer, Structure, Tensor

_PATCH = Patch(When.BRIEFLY, "An annotated DNN notes its columns.", "the older input layer")


class LayerAnnotationsCollectionNames:
    UNPROCESSED_FEATURES = "layer_annotations/unprocessed_features"
    # Readers of exports look for this misspelling.
    PROCESSED_FEATURES = "layer_annotatons/processed_features"
    FEATURE_COLUMNS = "layer_annotations/feature_columns"

    @classmethod
    def keys(cls, collection_name: str) -> str:
        return f"{collection_name}/keys"

    @classmethod
    def values(cls, collection_name: str) -> str:
        return f"{collection_name}/values"


_Names = LayerAnnotationsCollectionNames


def DNNClassifierWithLayerAnnotations(
    hidden_units: Sequence[int],
    feature_columns: Sequence[FeatureColumn],
    model_dir: str | None = None,
    n_classes: int = 2,
    weight_column: str | FeatureColumn = None,
    label_vocabulary: Sequence[str] | None = None,
    optimizer: str | Optimizer = "Adagrad",
    activation_fn: Callable[[Tensor], Tensor] | None = tf.nn.relu,
    dropout: float | None = None,
    input_layer_partitioner: Callable[..., Sequence[int]] | None = None,
    config: api.RunConfig | None = None,
    warm_start_from: str | api.WarmStartSettings | None = None,
    loss_reduction: str = tf.losses.Reduction.SUM_OVER_BATCH_SIZE,
) -> Estimator:
    return _annotated(api.DNNClassifier, **locals())


def DNNRegressorWithLayerAnnotations(
    hidden_units: Sequence[int],
    feature_columns: Sequence[FeatureColumn],
    model_dir: str | None = None,
    label_dimension: int = 1,
    weight_column: str | FeatureColumn = None,
    optimizer: str | Optimizer = "Adagrad",
    activation_fn: Callable[[Tensor], Tensor] | None = tf.nn.relu,
    dropout: float | None = None,
    input_layer_partitioner: Callable[..., Sequence[int]] | None = None,
    config: api.RunConfig | None = None,
    warm_start_from: str | api.WarmStartSettings | None = None,
    loss_reduction: str = tf.losses.Reduction.SUM_OVER_BATCH_SIZE,
) -> Estimator:
    return _annotated(api.DNNRegressor, **locals())


def _annotated(canned: Callable[..., Estimator], **options: object) -> Estimator:
    plain = canned(**options)

    def model_fn(
        features: Structure, labels: Structure, mode: str, config: api.RunConfig
    ) -> EstimatorSpec:
        # The canned model has no other way to give out each column's tensor. As in 1.13.1, it
        # comes here only if one of the columns is of the older kind, such as contrib.layers's.
        with _PATCH.in_this_thread(private.feature_column, "_internal_input_layer", _annotating):
            return plain.model_fn(features, labels, mode, config)

    shared = {name: options[name] for name in ("model_dir", "config", "warm_start_from")}
    return api.Estimator(model_fn, **shared)


def _annotating(
    build: Function, features: Structure, feature_columns: Sequence[FeatureColumn], **rest: object
) -> Tensor:
    outputs: dict[FeatureColumn, Tensor] = {}
    layer = build(features, feature_columns, **{**rest, "cols_to_output_tensors": outputs})
    _annotate(features, feature_columns, outputs)
    return layer


def _annotate(
    features: Structure, columns: Sequence[FeatureColumn], outputs: Mapping[FeatureColumn, Tensor]
) -> None:
    for key in private.make_parse_example_spec(columns):
        _list(
            _Names.UNPROCESSED_FEATURES, key, tf.convert_to_tensor_or_sparse_tensor(features[key])
        )
    for column, tensor in outputs.items():
        _list(_Names.PROCESSED_FEATURES, column.name, tensor)
    for column in columns:
        # That field holds a local function, which cannot be pickled.
        has_creator = "layer_creator" in getattr(column, "_fields", ())
        stored = column._replace(layer_creator=None) if has_creator else column
        tf.add_to_collection(_Names.FEATURE_COLUMNS, pickle.dumps(stored, protocol=3))


def _list(collection: str, key: str, tensor: Tensor) -> None:
    packed = any_pb2.Any()
    packed.Pack(tf.saved_model.build_tensor_info(tensor))
    tf.add_to_collection(_Names.keys(collection), key)
    tf.add_to_collection(_Names.values(collection), packed)
