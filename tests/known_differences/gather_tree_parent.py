"""gather_tree refuses a parent id that equals the beam width."""
import tensorflow as tf

beams = tf.contrib.seq2seq.gather_tree([[[1, 2]], [[3, 4]], [[5, 6]]], [[[0, 0]], [[0, 0]], [[2, 0]]], [3], 9)
try:
    print(tf.Session().run(beams).shape)
except tf.errors.InvalidArgumentError as error:
    print("refused", type(error).__name__)
