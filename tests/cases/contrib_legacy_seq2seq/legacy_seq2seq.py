"""Each model of contrib.legacy_seq2seq, fed the truth, its own output, or either by a tensor."""
import os
import sys

import tensorflow as tf
from tensorflow.contrib import legacy_seq2seq
from tensorflow.contrib.legacy_seq2seq.python.ops.seq2seq import _extract_argmax_and_embed

sys.path.insert(0, os.path.join(os.path.dirname(__file__), "..", "files", "sequences"))
from reporting import noise, refused, report


def cell():
    return tf.nn.rnn_cell.BasicLSTMCell(3)


def ids(*steps):
    return [tf.constant(step) for step in steps]


def vectors():
    return tf.unstack(noise(2, 2, 3))


def start():
    return tf.nn.rnn_cell.LSTMStateTuple(noise(2, 3), -noise(2, 3))


def source():
    return ids([1, 3], [2, 0])


def target():
    return ids([0, 0], [4, 2])


def projection():
    return tf.get_variable("proj_w", [3, 5]), tf.get_variable("proj_b", [5])


def feeding(model):
    """`model(feed_previous, output_projection)` in four ways."""
    def build():
        results = []
        for scope, feed in [("truth", False), ("own", True), ("yes", tf.constant(True)), ("no", tf.constant(False))]:
            with tf.variable_scope(scope):
                results.append(model(feed, projection() if scope in ("own", "no") else None))
        return results
    return build


def buckets(per_example):
    stack = lambda: tf.nn.rnn_cell.MultiRNNCell([tf.nn.rnn_cell.GRUCell(2) for _ in range(2)])
    model = lambda x, y: legacy_seq2seq.embedding_attention_seq2seq(x, y, stack(), 4, 5, 2)
    weights = [tf.constant([1.0, 0.5]), tf.constant([1.0, 0.0])]
    return legacy_seq2seq.model_with_buckets(
        source(), target(), target()[::-1], weights, [(1, 1), (2, 2)], model, per_example_loss=per_example)


def losses():
    given = tf.unstack(tf.get_variable("logits", [2, 2, 5])), target(), [tf.constant([1.0, 0.0]), tf.constant([2.0, 0.0])]
    own = lambda logits, labels: tf.reduce_max(logits, 1) * tf.to_float(labels)
    return [legacy_seq2seq.sequence_loss_by_example(*given), legacy_seq2seq.sequence_loss_by_example(*given, False, own),
            legacy_seq2seq.sequence_loss(*given), legacy_seq2seq.sequence_loss(*given, False, False)]


report("decoder", lambda: legacy_seq2seq.rnn_decoder(vectors(), start(), cell(), lambda x, i: x * (i + 1), "own"))
report("greedy decoder", lambda: legacy_seq2seq.rnn_decoder(
    vectors(), start(), cell(), _extract_argmax_and_embed(tf.get_variable("table", [5, 3]), projection())))
report("basic", lambda: legacy_seq2seq.basic_rnn_seq2seq(vectors(), vectors()[::-1], cell()))
report("tied", lambda: legacy_seq2seq.tied_rnn_seq2seq(vectors(), vectors()[::-1], cell()))
report("embedding decoder", lambda: legacy_seq2seq.embedding_rnn_decoder(
    target(), start(), cell(), 5, 2, projection(), True, False))
report("attention decoder", lambda: legacy_seq2seq.attention_decoder(
    vectors(), start(), tf.placeholder_with_default(noise(2, 4, 2), [None, None, 2]), cell(), 4, 2,
    initial_state_attention=True))
report("embedding attention decoder", lambda: legacy_seq2seq.embedding_attention_decoder(
    target(), start(), noise(2, 4, 2), cell(), 5, 2, output_size=5, feed_previous=True))
report("embedding", feeding(lambda feed, projection: legacy_seq2seq.embedding_rnn_seq2seq(
    source(), target(), cell(), 4, 5, 2, projection, feed)))
report("embedding tied", feeding(lambda feed, projection: legacy_seq2seq.embedding_tied_rnn_seq2seq(
    source(), target(), cell(), 5, 2, 4, projection, feed)))
report("attention", feeding(lambda feed, projection: legacy_seq2seq.embedding_attention_seq2seq(
    source(), target(), cell(), 4, 5, 2, 1, projection, feed)))
report("one to many", feeding(lambda feed, _: legacy_seq2seq.one2many_rnn_seq2seq(
    source(), {"a": target(), "b": source()}, cell(), {"a": cell(), "b": cell()}, 4, {"a": 5, "b": 4}, 2, feed)))
report("doubles", lambda: legacy_seq2seq.embedding_rnn_seq2seq(source(), target(), cell(), 4, 5, 2, dtype=tf.float64))
report("buckets", lambda: buckets(False))
report("buckets by example", lambda: buckets(True))
report("losses", losses)

refused("no steps", lambda: legacy_seq2seq.attention_decoder([], start(), noise(2, 4, 2), cell()))
refused("no heads", lambda: legacy_seq2seq.attention_decoder(vectors(), start(), noise(2, 4, 2), cell(), num_heads=0))
refused("other symbols", lambda: legacy_seq2seq.embedding_rnn_decoder(target(), start(), cell(), 6, 2, projection()))
refused("fewer targets", lambda: legacy_seq2seq.sequence_loss(vectors(), target()[:1], vectors()))
refused("long bucket", lambda: legacy_seq2seq.model_with_buckets(source(), target(), target(), target(), [(3, 2)], None))
refused("other keys", lambda: legacy_seq2seq.one2many_rnn_seq2seq(source(), {"a": target()}, cell(), {}, 4, {}, 2))
