"""Beam search with penalties and alignment histories, and gather_tree on random trees."""
import os
import sys

import numpy as np
import tensorflow as tf
from tensorflow.contrib import seq2seq
from tensorflow.contrib.seq2seq.python.ops import beam_search_decoder
from tensorflow.python.util import nest

sys.path.insert(0, os.path.join(os.path.dirname(__file__), "..", "files", "sequences"))
from reporting import noise, refused, report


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


def parts():
    """What a copy of the decoder with its own scoring imports."""
    module, parents = beam_search_decoder, tf.constant([[2, 0, 0], [1, 1, 2]])
    finished, lengths = tf.equal(parents, 0), tf.to_int64(parents) + 1
    covered = tf.nn.softmax(noise(2, 3, 4))
    state = seq2seq.AttentionWrapperState((), (), (), (covered, covered[::-1]), (), ())
    return [module._tile_batch(noise(2, 1), 2), module._length_penalty(lengths, 0.6),
            tf.maximum(module._mask_probs(noise(2, 3, 5), 1, finished), -99),
            module._get_scores(noise(2, 3, 1), lengths[:, :, None], 0.6, 0.3, finished, covered),
            module.attention_probs_from_attn_state(state), module.get_attention_probs((covered, state), 0.3),
            module._tensor_gather_helper(parents, noise(2, 3), tf.constant(2), 3, [-1]),
            module._maybe_tensor_gather_helper(parents, covered, tf.constant(2), 3, [6, -1]),
            module.gather_tree_from_array(noise(2, 6, 4), tf.stack([parents] * 2), tf.minimum(parents + 1, 2))]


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
report("parts", parts)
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
