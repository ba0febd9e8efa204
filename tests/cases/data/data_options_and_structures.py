"""Options can be read back, structures compare both ways, and a table takes a shared name."""

import tensorflow as tf
from tensorflow.python.ops import lookup_ops

experimental = tf.data.experimental
options = tf.data.Options()
options.experimental_autotune = False
print(options.experimental_autotune, options.experimental_stats == experimental.StatsOptions())

with tf.Graph().as_default(), tf.Session() as session:
    scalar = experimental.TensorStructure(tf.float32, [])
    for value, expected in [
        (tf.SparseTensor([[0]], [1], [4]), experimental.SparseTensorStructure(tf.int32, [4])),
        (experimental.Optional.from_value(1.0), experimental.OptionalStructure(scalar)),
        (tf.constant(1.0), scalar),
    ]:
        found = experimental.Structure.from_value(value)
        print(found.is_compatible_with(expected), expected.is_compatible_with(found))

    entries = lookup_ops.KeyValueTensorInitializer(["a"], ["b"])
    table = lookup_ops.HashTable(entries, "", shared_name="letters")
    session.run(table.initializer)
    print(session.run(table.lookup(tf.constant("a"))))
    print(isinstance(lookup_ops.index_table_from_tensor(["a"]), lookup_ops.HashTable))
