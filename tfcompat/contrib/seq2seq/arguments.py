"""Arguments that several decoders and helpers take."""

from __future__ import annotations

from tfcompat.backend import nest, tf
from tfcompat.companions.keras import keras
from tfcompat.contrib.rnn.shapes import with_rank
from tfcompat.types import Cell, Layer, Sizes, Tensor, TensorFn, TensorLike


def embedder(embedding: TensorLike | TensorFn) -> TensorFn:
    """An `embedding` is either a function of ids or a table."""
    return embedding if callable(embedding) else lambda ids: tf.nn.embedding_lookup(embedding, ids)


def tokens(start_tokens: TensorLike, end_token: TensorLike) -> tuple[Tensor, Tensor]:
    return (
        with_rank(start_tokens, (1,), "start_tokens", tf.int32),
        with_rank(end_token, (0,), "end_token", tf.int32),
    )


def optional_layer(layer: Layer | None, name: str) -> Layer | None:
    if layer is not None and not isinstance(layer, keras.layers.Layer):
        raise TypeError(f"`{name}` must be a Layer, not {type(layer).__name__}.")
    return layer


def projected_size(cell: Cell, layer: Layer | None) -> Sizes:
    """The size of the cell's output once it has been through `layer`, if there is one."""
    if layer is None:
        return cell.output_size
    batched = nest.map_structure(tf.TensorShape([None]).concatenate, cell.output_size)
    return nest.map_structure(lambda shape: shape[1:], layer.compute_output_shape(batched))
