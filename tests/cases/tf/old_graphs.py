"""Files from 1.13.1 with contrib ops that TensorFlow 2 does not register. `files/make.py` wrote them."""
import os

import numpy as np
import tensorflow as tf
from tensorflow.core.protobuf import saved_model_pb2

FILES = os.path.join(os.path.dirname(os.path.abspath(__file__)), "..", "files", "sequences")
MODEL = os.path.join(FILES, "beam_search")
THOUGHT = [[0.5, -1, 2], [-2, 1, 0]]

# On TensorFlow 1, touching these registers their ops.
for module in (tf.contrib.image, tf.contrib.layers, tf.contrib.resampler, tf.contrib.rnn, tf.contrib.seq2seq):
    dir(module)


def read(message, *path):
    with open(os.path.join(*path), "rb") as stored:
        return message.FromString(stored.read())


with tf.Session(graph=tf.Graph()) as sess:
    tf.saved_model.loader.load(sess, ["serve"], MODEL)
    print("saved model", sess.run("beams:0", {"thought:0": THOUGHT}).tolist())
    print(sess.graph.get_tensor_by_name("decoder/GatherTree:0").shape.as_list())
    frozen = tf.graph_util.convert_variables_to_constants(sess, sess.graph_def, ["beams"])
with tf.Session(graph=tf.Graph()) as sess:
    print("frozen again", sess.run(tf.import_graph_def(frozen, {"thought": tf.constant(THOUGHT)}, ["beams:0"]))[0].tolist())
with tf.Session(graph=tf.Graph()) as sess:
    meta_graph = read(saved_model_pb2.SavedModel, MODEL, "saved_model.pb").meta_graphs[0]
    tf.train.import_meta_graph(meta_graph, import_scope="old").restore(sess, os.path.join(MODEL, "variables", "variables"))
    print("meta graph", sess.run("old/beams:0", {"old/thought:0": THOUGHT}).tolist())
    print("its own copy is untouched", any(node.op == "GatherTree" for node in meta_graph.graph_def.node))
print("predictor", tf.contrib.predictor.from_saved_model(MODEL)({"thought": THOUGHT})["beams"].tolist())

with tf.Session(graph=tf.Graph()) as sess:
    nested = read(tf.GraphDef, FILES, "nested.pb")
    tf.import_graph_def(nested, name="")
    tf.import_graph_def(nested, name="again")
    ids = np.arange(12).reshape(2, 3, 1, 2) * 5 % 11
    for flag in (True, False):
        print("branched", sess.run("branched:0", {"ids:0": ids, "flag:0": flag}).ravel().tolist())
    for name in ("looped", "summed", "guarded", "mapped", "again/looped"):
        print(name, sess.run(name + ":0", {"ids:0": ids, "again/ids:0": ids}).ravel().tolist())
    try:
        sess.run("guarded:0", {"ids:0": ids + 50})
    except tf.errors.InvalidArgumentError:
        print("its control input still runs")

with tf.Session(graph=tf.Graph()) as sess:
    tf.import_graph_def(read(tf.GraphDef, FILES, "other_ops.pb"), name="")
    tensor = lambda name: sess.graph.get_tensor_by_name(name + ":0")
    tf.identity(tf.gradients(tf.sin(tensor("resampled")), tensor("images"))[0], "new_gradient")
    for name in ("nearest", "bilinear", "recoloured", "resampled", "by_images", "by_warp", "new_gradient"):
        value = sess.run(tensor(name))
        sums = np.random.RandomState(0).randn(2, value.size).dot(value.ravel())
        print(name, tensor(name).shape.as_list()[1:], value.shape, "%.4f %.4f" % tuple(sums))
    for name in ("text", "hashed", "bucketed", "keyed"):
        print(name, sess.run(tensor(name)).tolist())
