"""The `Example` parsers, with the shapes and edge cases of 1.13.1."""

from __future__ import annotations

from typing import Any, Mapping

from tfcompat.backend import tf
from tfcompat.backend.features import PARSERS_REFUSE_EMPTY_FEATURES, PARSERS_TAKE_ANY_RANK
from tfcompat.core.patching import Function
from tfcompat.types import Tensor, TensorLike


def parse_example(
    serialized: TensorLike,
    features: Mapping[str, Any],
    name: str | None = None,
    example_names: TensorLike = None,
) -> dict[str, Tensor]:
    """For each of the `features`, its values in a batch of records, a row to a record."""
    if features and PARSERS_TAKE_ANY_RANK:
        with tf.name_scope(name, "ParseExample", [serialized]) as name:
            serialized = tf.convert_to_tensor(serialized, tf.string, name="serialized")
            # Today's op also takes a scalar, so it infers nothing from an unknown rank.
            if serialized.shape.ndims is None:
                serialized = tf.ensure_shape(serialized, [None])
    return _parse(tf.io.parse_example, serialized, features, name, example_names)


def parse_single_example(
    serialized: TensorLike,
    features: Mapping[str, Any],
    name: str | None = None,
    example_names: TensorLike = None,
) -> dict[str, Tensor]:
    """For each of the `features`, its value in one record."""
    return _parse(tf.io.parse_single_example, serialized, features, name, example_names)


def _parse(
    parser: Function,
    serialized: TensorLike,
    features: Mapping[str, Any],
    name: str | None,
    names: TensorLike,
) -> dict[str, Tensor]:
    """Today's parsers refuse a fixed shape with no elements, so it is parsed as a sequence."""
    empty = {key: each for key, each in (features or {}).items() if _has_no_elements(each)}
    if not empty:
        return parser(serialized, features, name=name, example_names=names)
    sequences = {
        key: tf.FixedLenSequenceFeature([], each.dtype, True) for key, each in empty.items()
    }
    parsed = parser(serialized, {**features, **sequences}, name=name, example_names=names)
    for key, feature in empty.items():
        values, shape = parsed[key], tf.TensorShape(feature.shape)
        is_empty = tf.Assert(tf.equal(tf.size(values), 0), [f"Key: {key}. Expected no values."])
        with tf.control_dependencies([is_empty]):
            parsed[key] = tf.reshape(values, tf.concat([tf.shape(values)[:-1], shape.as_list()], 0))
        parsed[key].set_shape(values.shape[:-1].concatenate(shape))
    return parsed


def _has_no_elements(feature: Any) -> bool:
    if not isinstance(feature, tf.FixedLenFeature) or feature.shape is None:
        return False
    return PARSERS_REFUSE_EMPTY_FEATURES and bool(tf.TensorShape(feature.shape).num_elements() == 0)
