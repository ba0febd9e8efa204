"""In an imported graph, ops follow today's rules."""
import numpy as np
import tensorflow as tf
from google.protobuf import text_format

stored = text_format.Parse("""
    node { name: "a" op: "Placeholder" attr { key: "dtype" value { type: DT_FLOAT } } }
    node { name: "b" op: "Placeholder" attr { key: "dtype" value { type: DT_FLOAT } } }
    node { name: "axes" op: "Placeholder" attr { key: "dtype" value { type: DT_INT32 } } }
    node { name: "max" op: "Maximum" input: ["a", "b"] attr { key: "T" value { type: DT_FLOAT } } }
    node { name: "sum" op: "Sum" input: ["a", "axes"] attr { key: "T" value { type: DT_FLOAT } } }
    versions { producer: 27 }
""", tf.GraphDef())
tf.import_graph_def(stored, name="")
with tf.Session() as sess:
    print(sess.run("max:0", {"a:0": [1.] * 16, "b:0": [np.nan] * 16})[0])
    try:
        print(sess.run("sum:0", {"a:0": [1., 2.], "axes:0": [0, 0]}))
    except tf.errors.InvalidArgumentError as error:
        print("repeated axis", type(error).__name__)
