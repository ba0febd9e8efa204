"""contrib.crf with lengths of 0, 1 and more, whether or not the graph knows the shape."""
import os
import sys

import numpy as np
import tensorflow as tf
from tensorflow.contrib import crf

sys.path.insert(0, os.path.join(os.path.dirname(__file__), "..", "files", "sequences"))
from reporting import noise, report


def everything(steps, known, integers):
    scores = tf.get_variable("scores", [4, steps, 3]) * 3
    tags = tf.constant(np.random.RandomState(2).randint(3, size=(4, steps)), integers)
    lengths = tf.constant(np.minimum([5, 2, 1, 0], steps), integers)
    if not known:
        scores = tf.placeholder_with_default(scores, [None, None, 3])
        tags = tf.placeholder_with_default(tags, [None, None])
    likelihood, moves = crf.crf_log_likelihood(scores, tags, lengths)
    allowed = tf.not_equal(tf.one_hot(tags, 3), 1)
    return [likelihood, crf.crf_sequence_score(scores, tags, lengths, moves),
            crf.crf_unary_score(tags, lengths, scores), crf.crf_binary_score(tags, lengths, moves),
            crf.crf_log_norm(scores, lengths, moves), crf.crf_decode(scores, moves, lengths),
            crf.crf_multitag_sequence_score(scores, allowed, lengths, moves)]


def cells():
    moves = tf.get_variable("moves", [3, 3])
    forward, best, back = crf.CrfForwardRnnCell(moves), crf.CrfDecodeForwardRnnCell(moves), crf.CrfDecodeBackwardRnnCell(3)
    print([(cell.state_size, cell.output_size) for cell in (forward, best, back)])
    pointers, scores = best(noise(2, 3), -noise(2, 3))
    return forward(noise(2, 3), -noise(2, 3)), pointers, scores, back(pointers, tf.constant([[2], [0]]))


for arguments in [(5, True, tf.int32), (5, False, tf.int64), (1, True, tf.int64), (1, False, tf.int32)]:
    report("%s steps, known: %s" % arguments[:2], lambda: everything(*arguments))
report("cells", cells)
unshaped = tf.placeholder(tf.int32)
print(crf.crf_log_likelihood(noise(2, 3, 3), unshaped, tf.constant([3, 1]))[0].shape.as_list())
for steps in (1, 6):
    rng = np.random.RandomState(steps)
    tags, score = crf.viterbi_decode(rng.randn(steps, 4).astype(np.float32), rng.randn(4, 4))
    print(tags, "%.5f" % score, score.dtype)
