"""Loads what `exported_models.py` wrote, and fails if a tensor gives another value."""

import json
from pathlib import Path

import numpy as np
import tensorflow as tf
from google.protobuf import text_format

if not hasattr(tf, "Session"):
    tf = tf.compat.v1
    tf.disable_v2_behavior()


def load(kind, path, sess):
    if kind == "model":
        tf.saved_model.loader.load(sess, ["serve"], str(path))
    elif kind == "meta":
        saver = tf.train.import_meta_graph(f"{path}.meta")
        if tf.global_variables():
            saver.restore(sess, str(path))
        sess.run(tf.get_collection(tf.GraphKeys.TABLE_INITIALIZERS))
    elif path.suffix == ".pbtxt":
        tf.import_graph_def(text_format.Parse(path.read_text(), tf.GraphDef()), name="")
    else:
        tf.import_graph_def(tf.GraphDef.FromString(path.read_bytes()), name="")


def check(kind, path, outputs, first, values, feeds):
    with tf.Graph().as_default(), tf.Session() as sess:
        load(kind, Path(path), sess)
        for run in values:
            sess.run(first, feeds)
            for name, want, got in zip(outputs, run, sess.run(outputs, feeds)):
                assert np.shape(want) == np.shape(got), (path, name)
                if np.asarray(got).dtype.kind == "f":
                    np.testing.assert_allclose(got, want, 1e-3, 1e-4, err_msg=f"{path} {name}")
                else:
                    assert np.asarray(got).tolist() == want, (path, name, got, want)
        # Fine-tuning builds new gradients through the imported loops and branches.
        if first and path in ("convolutions", "keras_layers"):
            gradients = tf.gradients(tf.get_collection("output"), tf.trainable_variables()[0])
            assert np.isfinite(sess.run(gradients, feeds)).all()


def with_bytes(entry):
    return bytes.fromhex(entry["hex"]) if "hex" in entry else entry


expected = json.loads(Path("expected.json").read_text(), object_hook=with_bytes)
for entry in expected:
    check(**entry)
for path in Path().glob("*/graph.pbtxt"):
    with tf.Graph().as_default():
        load("graph", path, None)
print("agreed:", *sorted({entry["kind"] for entry in expected}))
