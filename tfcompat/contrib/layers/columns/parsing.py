"""Gets the features that a set of columns needs."""

from __future__ import annotations

from typing import Any, Iterable

from tfcompat.backend import tf
from tfcompat.contrib.layers.columns.base import Features, _FeatureColumn
from tfcompat.inputs.parsing import parse_example
from tfcompat.types import FeatureColumn, SparseTensor, Tensor, TensorLike


def check_feature_columns(feature_columns: Iterable[FeatureColumn]) -> None:
    if isinstance(feature_columns, dict):
        raise ValueError("Give the columns themselves, and not a dictionary of them.")
    by_key: dict[str, FeatureColumn] = {}
    for column in feature_columns:
        if column.key in by_key:
            raise ValueError(f"Column {column.name} is there twice.")
        by_key[column.key] = column


def in_order(feature_columns: Iterable[FeatureColumn]) -> list[FeatureColumn]:
    check_feature_columns(feature_columns)
    return sorted(feature_columns, key=lambda column: column.key)


def create_feature_spec_for_parsing(
    feature_columns: Iterable[FeatureColumn] | dict[str, FeatureColumn],
) -> dict[str, Any]:
    """The `features` argument of `tf.parse_example`."""
    spec = {}
    for column in (
        feature_columns.values() if isinstance(feature_columns, dict) else feature_columns
    ):
        if not isinstance(column, _FeatureColumn):
            raise TypeError(f"{column!r} is not a column of tf.contrib.layers.")
        spec.update(column.config)
    return spec


def make_place_holder_tensors_for_base_features(
    feature_columns: Iterable[FeatureColumn] | dict[str, FeatureColumn],
) -> dict[str, Tensor]:
    def placeholder(
        name: str, feature: tf.FixedLenFeature | tf.VarLenFeature
    ) -> Tensor | SparseTensor:
        if isinstance(feature, tf.VarLenFeature):
            return tf.sparse_placeholder(feature.dtype, name=name)
        return tf.placeholder(feature.dtype, [None, *feature.shape], name)

    spec = create_feature_spec_for_parsing(feature_columns)
    return {name: placeholder(f"Placeholder_{name}", feature) for name, feature in spec.items()}


def transform_features(
    features: dict[str | FeatureColumn, Tensor], feature_columns: Iterable[FeatureColumn]
) -> dict[FeatureColumn, Tensor]:
    """The tensor of each column, by column."""
    known = Features(dict(features))
    return {column: known.get(column) for column in in_order(feature_columns)}


def parse_feature_columns_from_examples(
    serialized: TensorLike,
    feature_columns: Iterable[FeatureColumn],
    name: str | None = None,
    example_names: TensorLike | None = None,
) -> dict[str | FeatureColumn, Tensor]:
    """The raw features by name, and the tensor of each column by column."""
    spec = create_feature_spec_for_parsing(feature_columns)
    known = Features(parse_example(serialized, spec, name, example_names))
    for column in in_order(feature_columns):
        known.get(column)
    return known.tensors


def parse_feature_columns_from_sequence_examples(
    serialized: TensorLike,
    context_feature_columns: Iterable[FeatureColumn] | None,
    sequence_feature_columns: Iterable[FeatureColumn] | None,
    name: str | None = None,
    example_name: TensorLike | None = None,
) -> tuple[dict[str, Tensor], dict[str, Tensor]]:
    """The raw context and sequence features of one `SequenceExample`."""
    context, steps = (
        create_feature_spec_for_parsing(in_order(columns or []))
        for columns in (context_feature_columns, sequence_feature_columns)
    )
    for key, feature in steps.items():
        if isinstance(feature, tf.FixedLenFeature):
            # A sequence has no default. Having one only allows it to be absent.
            is_optional = feature.default_value is not None
            steps[key] = tf.FixedLenSequenceFeature(feature.shape, feature.dtype, is_optional)
    record = tf.reshape(serialized, [])
    return tf.parse_single_sequence_example(record, context, steps, example_name, name)
