"""Bad calls of tf.contrib.seq2seq, and the class of the error that each raises."""
import tensorflow as tf

s2s, rnn = tf.contrib.seq2seq, tf.contrib.rnn


def luong():
    return s2s.LuongAttention(2, tf.ones([1, 3, 2]))


def greedy():
    return s2s.GreedyEmbeddingHelper(tf.ones([3, 2]), [0], 1)


def beams(state, **options):
    return s2s.BeamSearchDecoder(rnn.GRUCell(2), tf.ones([3, 2]), [0], 1, state, 2, **options)


# Each line is both a call and its label.
CALLS = r"""
s2s.BasicDecoder(rnn.GRUCell(2), greedy(), None, output_layer=tf.nn.relu)
s2s.BasicDecoder(rnn.GRUCell(2), "helper", None)
s2s.AttentionMechanism().alignments_size
s2s.AttentionMechanism().state_size
s2s.LuongAttention(2, tf.placeholder(tf.float32, [1, 3, None]))
luong()(tf.ones([1, 5]), None)
s2s.AttentionWrapper(rnn.GRUCell(2), "luong")
s2s.AttentionWrapper(rnn.GRUCell(2), luong(), cell_input_fn=1)
s2s.AttentionWrapper(rnn.GRUCell(2), luong(), 2, attention_layer=tf.layers.Dense(2))
s2s.AttentionWrapper(rnn.GRUCell(2), luong(), [2, 2])
s2s.AttentionWrapper(rnn.GRUCell(2), luong())(tf.ones([1, 2]), tf.ones([1, 2]))
s2s.tile_batch(tf.constant(1), 2)
beams(tf.ones([2, 5]))
beams(tf.placeholder(tf.float32))
s2s.dynamic_decode(beams(tf.ones([2, 2]), coverage_penalty_weight=1.0))
s2s.dynamic_decode("decoder")
s2s.Decoder.batch_size.fget(None)
s2s.Decoder.output_size.fget(None)
s2s.Decoder.output_dtype.fget(None)
s2s.Decoder.initialize(None)
s2s.Decoder.step(None, 0, None, None)
s2s.BasicDecoder(rnn.GRUCell(2), greedy(), None).finalize(None, None, None)
s2s.CustomHelper(None, None, None).batch_size
greedy().sample(0, [tf.ones([1, 2])], None)
s2s.monotonic_attention(tf.ones([1, 2]), tf.ones([1, 2]), "soft")
s2s.TrainingHelper(tf.ones([1, 2, 2]), [[2]])
"""

for call in CALLS.strip().splitlines():
    with tf.Graph().as_default():
        try:
            eval(call)
            print(call, "-> ok")
        except Exception as error:
            print(call, "->", type(error).__name__)
