"""Follows beams back through their parents. Tensors here are `[time, batch, beam, ...]`."""

from __future__ import annotations

from tfcompat.adapters.tensors import shaped
from tfcompat.backend import tf
from tfcompat.types import Tensor, TensorLike


def gather_tree(
    step_ids: TensorLike,
    parent_ids: TensorLike,
    max_sequence_lengths: TensorLike,
    end_token: TensorLike,
    name: str | None = None,
) -> Tensor:
    """The whole sequence of ids behind each final beam.

    Everything after a beam's first `end_token`, or past its row's length, is `end_token`.
    """
    with tf.name_scope(name, "GatherTree", [step_ids, parent_ids, max_sequence_lengths]) as scope:
        ids = tf.convert_to_tensor(step_ids, preferred_dtype=tf.int32)
        parents = tf.cast(parent_ids, tf.int32)
        end = tf.cast(end_token, ids.dtype)
        shape = tf.shape(ids)
        lengths = tf.cast(max_sequence_lengths, tf.int32)
        static = ids.shape.with_rank(3).merge_with(parents.shape)
        static[1:2].assert_is_compatible_with(lengths.shape)
        end.shape.assert_has_rank(0)
        agree = [
            tf.assert_equal(
                shape, tf.shape(parents), message="The ids and parents differ in shape."
            ),
            tf.assert_equal(shape[1], tf.size(lengths), message="Each row needs one length."),
        ]
        with tf.control_dependencies(agree):
            live = tf.range(shape[0])[:, None, None] < lengths[:, None] + tf.zeros(shape, tf.int32)
        ends = tf.fill(shape, end)
        traced = tf.where(live, _pick(ids, _ancestors(parents, live)), ends)
        ended = tf.cumsum(tf.cast(tf.equal(traced, end), tf.int32)) > 0
        return shaped(tf.where(ended, ends, traced, name=scope), static)


def _ancestors(parents: Tensor, live: Tensor) -> Tensor:
    """The place that each final beam had at each step. Beams stay put once a row is not `live`."""
    shape = tf.shape(parents)
    own = _own_places(shape)
    # Row t maps the places at step t + 1 to those at step t. The last row maps to itself.
    maps = tf.concat([tf.where(live, parents, own)[1:], own[:1]], 0)

    def double(span: Tensor, maps: Tensor) -> tuple[Tensor, Tensor]:
        # Composing maps that span equally many steps halves the passes that remain.
        return 2 * span, _pick(maps, tf.concat([maps[span:], own[:span]], 0))

    shapes = tf.TensorShape([]), tf.TensorShape(None)
    return tf.while_loop(lambda span, _: span < shape[0], double, (1, maps), shapes)[1]


def _own_places(shape: Tensor) -> Tensor:
    return tf.zeros(shape, tf.int32) + tf.range(shape[2])


def _pick(values: Tensor, places: Tensor) -> Tensor:
    """`values[t, b, places[t, b, k]]`. A place outside the beam is an `InvalidArgumentError`."""
    shape = tf.shape(places)
    zeros = tf.zeros_like(places)
    times, rows = zeros + tf.range(shape[0])[:, None, None], zeros + tf.range(shape[1])[:, None]
    return tf.gather_nd(values, tf.stack([times, rows, places], 3), name="follow_parent_ids")


def gather_tree_from_array(t: Tensor, parent_ids: Tensor, sequence_length: TensorLike) -> Tensor:
    """Puts the values that were recorded at each step into the order of the final beams."""
    shape = tf.shape(parent_ids)
    own = _own_places(shape)
    places = gather_tree(own, parent_ids, tf.reduce_max(sequence_length, 1), shape[2] + 1)
    within = tf.transpose(tf.sequence_mask(sequence_length, shape[0]), [2, 0, 1])
    values = tf.reshape(t, tf.concat([shape, [-1]], 0))
    return tf.reshape(_pick(values, tf.where(within, places, own)), tf.shape(t))
