"""Each attention mechanism of contrib.seq2seq inside an AttentionWrapper."""
import os
import sys

import tensorflow as tf
from tensorflow.contrib import seq2seq
from tensorflow.contrib.seq2seq.python.ops import attention_wrapper

sys.path.insert(0, os.path.join(os.path.dirname(__file__), "..", "files", "sequences"))
from reporting import noise, refused, report


def attend(mechanism, dtype=tf.float32, **options):
    cell = seq2seq.AttentionWrapper(tf.nn.rnn_cell.BasicRNNCell(3), mechanism, **options)
    state, outputs = cell.zero_state(2, dtype), []
    for step in tf.unstack(noise(2, 2, 2, dtype=dtype)):
        output, state = cell(step, state)
        outputs.append(output)
    print(cell.output_size, cell.state_size.attention, cell.state_size.alignments, cell.state_size.alignment_history)
    return outputs, state


def memory(dtype=tf.float32):
    return dict(num_units=3, memory=noise(2, 4, 5, dtype=dtype), memory_sequence_length=[4, 2])


class Located(attention_wrapper._BaseAttentionMechanism):
    """In the manner of Tacotron 2: its state sums the alignments so far."""

    def __init__(self, num_units, memory, memory_sequence_length):
        super().__init__(tf.layers.Dense(num_units, name="query"), memory, lambda score, _: tf.nn.softmax(score),
                         memory_sequence_length, tf.layers.Dense(num_units, name="memory", dtype=tf.float32))

    def __call__(self, query, state):
        with tf.variable_scope(None, "located", [query]):
            score = attention_wrapper._bahdanau_score(self.query_layer(query), self.keys + state[:, :, None], True)
        alignments = self._probability_fn(score + attention_wrapper._luong_score(query, self._keys, False), state)
        return alignments, alignments + state


class Stepwise(attention_wrapper._BaseMonotonicAttentionMechanism):
    def __init__(self, num_units, memory, memory_sequence_length):
        def probability(score, previous):
            return attention_wrapper._monotonic_probability_fn(score, previous, sigmoid_noise=0, mode="parallel")

        super().__init__(None, memory, probability, memory_sequence_length, tf.layers.Dense(num_units, dtype=tf.float32))

    def __call__(self, query, state):
        alignments = self._probability_fn(attention_wrapper._luong_score(query, self.keys, False), state)
        return alignments, alignments


def decoded():
    """Neither the batch size nor the length of the memory is known until the graph runs."""
    source = tf.placeholder_with_default(noise(2, 4, 5), [None, None, 5])
    lengths = tf.placeholder_with_default([4, 2], [None])
    mechanisms = [seq2seq.BahdanauAttention(3, source, lengths),
                  seq2seq.LuongMonotonicAttention(3, source, lengths, mode="recursive")]
    cell = seq2seq.AttentionWrapper(tf.nn.rnn_cell.LSTMCell(3), mechanisms, [2, 1], alignment_history=True)
    thought = tf.nn.rnn_cell.LSTMStateTuple(source[:, 0, :3], source[:, 1, :3])
    start = cell.zero_state(tf.shape(source)[0], tf.float32).clone(cell_state=thought)
    decoder = seq2seq.BasicDecoder(cell, seq2seq.TrainingHelper(source, lengths), start)
    return seq2seq.dynamic_decode(decoder, impute_finished=True)


def functions():
    chances, before = tf.sigmoid(tf.get_variable("logits", [2, 4])), tf.nn.softmax(noise(2, 4))
    return [seq2seq.monotonic_attention(chances, before, "recursive"),
            seq2seq.monotonic_attention(chances, before, "parallel"),
            seq2seq.monotonic_attention([[1.0, 0, 1, 1]], [[0, 1.0, 0, 0]], "hard"),
            seq2seq.safe_cumprod(chances * [1, 1, 0, 1], 1, exclusive=True), seq2seq.hardmax([[1.0, 3, 3], [2, 0, 1]]),
            attention_wrapper._compute_attention(seq2seq.LuongAttention(**memory()), noise(2, 3), before, None),
            attention_wrapper._prepare_memory({"a": noise(2, 3), "b": noise(2, 3, 2, 2)}, [1, 2], check_inner_dims_defined=True),
            attention_wrapper._maybe_mask_score(noise(2, 3), [1, 2], score_mask_value=-7.0),
            attention_wrapper._zero_state_tensors((3, tf.TensorShape([1, 2])), 2, tf.int32)]


report("Luong", lambda: attend(seq2seq.LuongAttention(**memory())))
report("scaled", lambda: attend(seq2seq.LuongAttention(scale=True, score_mask_value=-1.0, **memory()),
                                attention_layer_size=2, alignment_history=True, name="own"))
report("Bahdanau", lambda: attend(seq2seq.BahdanauAttention(3, noise(2, 4, 5)), output_attention=False,
                                  initial_cell_state=noise(2, 3), cell_input_fn=lambda x, a: x * a[:, :2]))
report("normalised", lambda: attend(seq2seq.BahdanauAttention(normalize=True, **memory()),
                                    attention_layer=tf.layers.Dense(2, tf.tanh)))
report("hard", lambda: attend(seq2seq.BahdanauAttention(probability_fn=seq2seq.hardmax, **memory())))
report("doubles", lambda: attend(seq2seq.BahdanauAttention(dtype=tf.float64, **memory(tf.float64)), tf.float64,
                                 attention_layer_size=2))
report("monotonic Bahdanau", lambda: attend(seq2seq.BahdanauMonotonicAttention(
    normalize=True, sigmoid_noise=0.5, sigmoid_noise_seed=1, score_bias_init=-2.0, **memory())))
report("monotonic Luong", lambda: attend(seq2seq.LuongMonotonicAttention(scale=True, mode="hard", **memory())))
report("own mechanism", lambda: attend([Located(**memory())]))
report("own monotonic", lambda: attend(Stepwise(**memory())))
report("decoded", decoded)
report("functions", functions)

luong = lambda: seq2seq.LuongAttention(**memory())
wrapper = lambda: seq2seq.AttentionWrapper(tf.nn.rnn_cell.GRUCell(3), luong())
print(isinstance(luong(), seq2seq.AttentionMechanism), luong().dtype, seq2seq.AttentionWrapperState(*range(6)))
refused("no mechanism", lambda: attend("Luong"))
refused("two layers", lambda: attend(luong(), attention_layer_size=2, attention_layer=tf.layers.Dense(2)))
refused("too many sizes", lambda: attend(luong(), attention_layer_size=[2, 2]))
refused("other depth", lambda: attend(seq2seq.LuongAttention(4, noise(2, 4, 5))))
refused("unknown depth", lambda: seq2seq.LuongAttention(3, tf.placeholder(tf.float32, [2, 4, None])))
refused("other batch", lambda: wrapper().zero_state(3, tf.float32))
refused("plain state", lambda: wrapper()(noise(2, 2), noise(2, 3)))
refused("other clone", lambda: wrapper().zero_state(2, tf.float32).clone(cell_state=noise(2, 4)))
refused("empty memory", lambda: attention_wrapper._maybe_mask_score(noise(2, 3), tf.placeholder_with_default([1, 0], [2]), score_mask_value=0))
refused("no such mode", lambda: seq2seq.monotonic_attention(noise(2, 3), noise(2, 3), "soft"))
