"""Bad calls of tf.contrib.legacy_seq2seq, and the class of the error that each raises."""
import tensorflow as tf

legacy, rnn = tf.contrib.legacy_seq2seq, tf.contrib.rnn


# Each line is both a call and its label.
CALLS = r"""
legacy.attention_decoder([], None, tf.ones([1, 2, 2]), rnn.GRUCell(2))
legacy.attention_decoder([tf.ones([1, 2])], None, tf.ones([1, 2, 2]), rnn.GRUCell(2), num_heads=0)
legacy.sequence_loss_by_example([tf.ones([1, 2])], [], [])
legacy.model_with_buckets([], [], [], [], [(2, 2)], None)
legacy.one2many_rnn_seq2seq([], {}, "cell", {}, 2, {}, 2)
legacy.one2many_rnn_seq2seq([], {"a": []}, rnn.GRUCell(2), {}, 2, {}, 2)
"""

for call in CALLS.strip().splitlines():
    with tf.Graph().as_default():
        try:
            eval(call)
            print(call, "-> ok")
        except Exception as error:
            print(call, "->", type(error).__name__)
