"""The input layer of `tf.contrib.feature_column`, whose columns are now experimental ones."""

from __future__ import annotations

from typing import Any, Mapping

from tfcompat.backend import private, tf
from tfcompat.types import Collections, SparseTensor, Tensor


def sequence_input_layer(
    features: Mapping[str, Tensor | SparseTensor],
    feature_columns: Any,
    weight_collections: Collections | None = None,
    trainable: bool = True,
) -> tuple[Tensor, Tensor]:
    """The columns side by side as `[batch, time, depth]`, by name, and each sequence's length."""
    is_single = isinstance(feature_columns, (private.FeatureColumn, private.SequenceDenseColumnV2))
    columns = sorted([feature_columns] if is_single else feature_columns, key=lambda c: c.name)
    if not columns or len({column.name for column in columns}) < len(columns):
        raise ValueError("feature_columns must hold at least one column, and no name twice.")
    for column in columns:
        if not isinstance(column, (private.SequenceDenseColumn, private.SequenceDenseColumnV2)):
            raise ValueError(
                f"{column.name} is not a dense sequence column. "
                "Wrap a categorical one in an embedding_column or an indicator_column."
            )
    builder, parts, lengths = private.LazyBuilder(features), [], []
    with tf.variable_scope(None, "sequence_input_layer", list(features.values())):
        for column in columns:
            with tf.variable_scope(None, getattr(column, "_var_scope_name", column.name)):
                if isinstance(column, private.SequenceDenseColumn):
                    values, length = column._get_sequence_dense_tensor(
                        builder, weight_collections, trainable
                    )
                    depth = column._variable_shape.num_elements()
                else:
                    cache = private.FeatureTransformationCache(features)
                    values, length = column.get_sequence_dense_tensor(cache, None)
                    depth = column.variable_shape.num_elements()
                parts.append(tf.reshape(values, [tf.shape(values)[0], tf.shape(values)[1], depth]))
                lengths.append(length)
        with tf.control_dependencies([tf.assert_equal(lengths[0], each) for each in lengths[1:]]):
            return tf.concat(parts, -1), tf.identity(lengths[0])
