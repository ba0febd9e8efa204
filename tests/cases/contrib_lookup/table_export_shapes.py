"""What a table exports has a static shape."""

import tensorflow as tf

lookup = tf.contrib.lookup
graph = tf.Graph()
with graph.as_default():
    for table in [
        lookup.MutableHashTable(tf.string, tf.int64, -1),
        lookup.MutableHashTable(tf.string, tf.int64, [1, 2]),
        lookup.MutableDenseHashTable(tf.int64, tf.int64, [1, 2, 3], -1, -2),
        lookup.HashTable(lookup.KeyValueTensorInitializer(["a"], ["b"]), ""),
    ]:
        print([each.shape.as_list() for each in table.export()])
