"""A model that 1.13.1 stored with its optimizer gives the same answers in each form, and trains on."""
import os

import numpy as np
import tensorflow as tf
from tensorflow.core.protobuf import saved_model_pb2

FILES = os.path.join(os.path.dirname(os.path.abspath(__file__)), "..", "files", "trained")
MODEL = os.path.join(FILES, "trained")
FEED = {"images:0": np.cos(np.arange(16)).reshape(2, 2, 2, 2)}


def read(message, *path):
    with open(os.path.join(*path), "rb") as stored:
        return message.FromString(stored.read())


def show(sess):
    loss, places, as_bytes = sess.run(["loss:0", "places:0", "bytes:0"], FEED)
    print(loss, places.ravel().tolist(), as_bytes[:5].tolist())
    print(sess.run("hits/hits:0", dict(FEED, **{"targets:0": [0, 1]})).tolist())
    for name, images in ("factor:0", -np.ones([2, 2, 2, 2])), ("hits/hits:0", FEED["images:0"]):
        try:
            print(sess.run(name, {"images:0": images, "targets:0": [0, 2]}).tolist())
        except tf.errors.InvalidArgumentError:
            print(name, "refuses")


with tf.Session(graph=tf.Graph()) as sess:
    tf.saved_model.loader.load(sess, ["serve"], MODEL)
    show(sess)
with tf.Session(graph=tf.Graph()) as sess:
    saver = tf.train.import_meta_graph(read(saved_model_pb2.SavedModel, MODEL, "saved_model.pb").meta_graphs[0])
    saver.restore(sess, os.path.join(MODEL, "variables", "variables"))
    for training in (True, False):
        sess.run("train", dict(FEED, **{"training:0": training}))
        print(sess.run("loss:0", FEED))
    slopes = tf.gradients(sess.graph.get_tensor_by_name("loss:0"), tf.trainable_variables())
    print([each.tolist() for each in sess.run(slopes, FEED)])
    saver.export_meta_graph("again.meta")
with tf.Session(graph=tf.Graph()) as sess:
    tf.train.import_meta_graph("again.meta").restore(sess, os.path.join(MODEL, "variables", "variables"))
    show(sess)
frozen = read(tf.GraphDef, FILES, "frozen.pb")
for _ in range(2):
    with tf.Session(graph=tf.Graph()) as sess:
        tf.import_graph_def(frozen, name="")
        show(sess)
