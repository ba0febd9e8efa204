"""Beam search with penalties and alignment histories, and gather_tree on random trees."""
import numpy as np
import tensorflow as tf
from tensorflow.contrib import seq2seq
from tensorflow.contrib.seq2seq.python.ops import beam_search_decoder
from tensorflow.python.util import nest

# Optimising these graphs takes longer than running them.
UNOPTIMISED = tf.ConfigProto()
UNOPTIMISED.graph_options.rewrite_options.disable_meta_optimizer = True


def digest(value):
    """Whole numbers in full. Real ones as a shape and two weighted sums."""
    value = np.asarray(value)
    if value.dtype.kind != "f":
        return str(value.tolist())
    weights = np.random.RandomState(value.size).uniform(-1, 1, (2, value.size))
    return "%s %.5f %.5f" % (list(value.shape), *weights.dot(value.ravel()))


def report(title, build, trains=True):
    """Print the variables that `build` makes, its results under fixed weights, and gradients."""
    print("==", title)
    with tf.Graph().as_default(), tf.Session(config=UNOPTIMISED) as sess:
        results = [x.stack() if isinstance(x, tf.TensorArray) else x for x in nest.flatten(build())]
        variables, rng = tf.global_variables(), np.random.RandomState(0)
        loss = sum(tf.reduce_sum(tf.sin(tf.to_float(x) + 1)) for x in results if x.dtype.is_floating)
        gradients = tf.gradients(loss, variables) if variables and trains else [None] * len(variables)
        gradients = [[] if x is None else tf.convert_to_tensor(x) for x in gradients]
        sess.run(tf.global_variables_initializer())
        starts = sess.run(variables)
        sess.run([v.initializer for v in variables], {
            v.initializer.inputs[1]: rng.uniform(-0.8, 0.8, v.shape.as_list()) for v in variables})
        results, gradients = sess.run([results, gradients])
        for variable, start, gradient in zip(variables, starts, gradients):
            start = "%.4f" % start.max() if np.ptp(start) == 0 else "random"
            print(variable.name, variable.shape.as_list(), variable.trainable, start, digest(gradient))
        print("results", "; ".join(map(digest, results)))


def refused(title, build):
    with tf.Graph().as_default(), tf.Session() as sess:
        try:
            sess.run(nest.flatten(build()))
            print(title, "is accepted")
        except (TypeError, ValueError, tf.errors.InvalidArgumentError) as error:
            print(title, type(error).__name__)


def noise(*shape, dtype=tf.float32):
    return tf.constant(np.random.RandomState(sum(shape)).randn(*shape), dtype)


def search(width, attends=True, known=True, layers=False, **options):
    source, lengths, starts = noise(2, 4, 3), tf.constant([4, 2]), tf.constant([0, 2])
    if not known:
        source = tf.placeholder_with_default(source, [None, None, 3])
        lengths, starts = (tf.placeholder_with_default(x, [None]) for x in (lengths, starts))
    cell = tf.nn.rnn_cell.LSTMCell(3)
    if attends:
        tiled = seq2seq.tile_batch([source, lengths], width)
        mechanisms = [seq2seq.LuongAttention(3, *tiled), seq2seq.BahdanauAttention(2, *tiled)]
        cell = seq2seq.AttentionWrapper(cell, mechanisms if layers else mechanisms[0], alignment_history=True)
    if layers:
        cell = tf.nn.rnn_cell.MultiRNNCell([cell, tf.nn.rnn_cell.GRUCell(3)])
    decoder = seq2seq.BeamSearchDecoder(
        cell, 4 * tf.get_variable("table", [5, 3]), starts, 3 if attends else 4, cell.zero_state(tf.size(starts) * width, tf.float32),
        width, tf.layers.Dense(5, lambda x: 3 * x), **options)
    outputs, state, lengths = seq2seq.dynamic_decode(decoder, maximum_iterations=6)
    print(isinstance(outputs, seq2seq.FinalBeamSearchDecoderOutput), outputs.predicted_ids.shape.as_list(),
          isinstance(outputs.beam_search_decoder_output, seq2seq.BeamSearchDecoderOutput),
          "arrays:", sum(isinstance(x, tf.TensorArray) for x in nest.flatten(state)))
    finite = lambda x: tf.maximum(x, -99) if getattr(x, "dtype", None) == tf.float32 and hasattr(x, "op") else x
    return nest.map_structure(finite, (outputs, state, lengths))


def one_step():
    state = seq2seq.BeamSearchDecoderState(
        noise(2, 3, 2), -tf.abs(noise(2, 3)), tf.constant([[False, True, False]] * 2),
        tf.constant([[2, 1, 2]] * 2, tf.int64), ())
    return beam_search_decoder._beam_search_step(
        tf.constant(2), noise(2, 3, 5), noise(2, 3, 2), state, tf.constant(2), 3, 0, 0.6, 0.0)


def trees():
    rng, results = np.random.RandomState(0), []
    for steps in (0, 1, 2, 5, 8, 9):
        ids, parents = rng.randint(9, size=(steps, 4, 3)), rng.randint(3, size=(steps, 4, 3))
        results.append(tf.transpose(seq2seq.gather_tree(
            ids.astype(np.int32), parents.astype(np.int32), [steps, steps + 3, steps // 2, 0], 8)))
    return results


report("plain", lambda: search(3, attends=False))
report("wider than the vocabulary", lambda: search(7, attends=False, length_penalty_weight=1.0), False)
report("known shapes", lambda: search(2, length_penalty_weight=0.7), False)
report("reordered history", lambda: search(3, known=False, coverage_penalty_weight=0.4), False)
report("several layers", lambda: search(
    2, known=False, layers=True, length_penalty_weight=0.5, coverage_penalty_weight=0.2, reorder_tensor_arrays=False), False)
report("one step", one_step)
report("trees", trees)
report("tiles", lambda: seq2seq.tile_batch({"a": np.array([1, 2]), "b": noise(2, 1, 3)}, 3))

ids = np.zeros([3, 1, 2], np.int32)
refused("no such parent", lambda: seq2seq.gather_tree(ids, ids + 3, [3], 9))
refused("negative parent", lambda: seq2seq.gather_tree(ids, ids - 1, [3], 9))
refused("bad parents past the end", lambda: seq2seq.gather_tree(ids, ids - 1, [1], 9))
refused("two lengths", lambda: seq2seq.gather_tree(ids, ids, [3, 3], 9))
refused("two lengths when run", lambda: seq2seq.gather_tree(ids, ids, tf.placeholder_with_default([3, 3], [None]), 9))
refused("scalar tile", lambda: seq2seq.tile_batch(1, 2))
refused("nothing to cover", lambda: search(2, attends=False, coverage_penalty_weight=0.1))
refused("untiled state", lambda: seq2seq.BeamSearchDecoder(tf.nn.rnn_cell.GRUCell(3), noise(5, 3), [0, 0], 1, noise(2, 3), 2))
