"""Embeddings that are hashed into one list of weights, and other lookups of contrib.layers."""
import numpy as np
import tensorflow as tf
from tensorflow.contrib.layers.python.layers import feature_column
from tensorflow.contrib.feature_column.python.feature_column import sequence_feature_column
from tensorflow.contrib.layers.python.layers import embedding_ops

layers = tf.contrib.layers
parts = [tf.range(0.0, 6.0), tf.range(6.0, 11.0)]
words = tf.SparseTensor([[0, 0], [0, 1], [2, 0]], ["a", "b", "a"], [3, 2])
ids = tf.SparseTensor([[0, 0], [0, 1], [1, 0]], tf.constant([1, 4, 2], tf.int64), [3, 2])
weights = tf.constant_initializer(np.arange(20.0))
column = layers.scattered_embedding_column("words", 20, 2, 7, initializer=weights)
results = [
    embedding_ops.scattered_embedding_lookup(parts, [["a", "b"]], 3),
    embedding_ops.scattered_embedding_lookup(parts, [5, 6], 3, hash_key=9),
    embedding_ops.scattered_embedding_lookup_sparse(parts, words, 2),
    embedding_ops.scattered_embedding_lookup_sparse(parts, ids, 2, "sqrtn"),
    embedding_ops.embedding_lookup_sparse_with_distributed_aggregation([p[:, None] for p in parts], ids, None),
    layers.input_from_feature_columns({"words": words}, [column]),
    sequence_feature_column.concatenate_context_input(tf.ones([1, 1]), tf.zeros([1, 2, 1])),
]
print([each.name for each in tf.global_variables()], layers.create_feature_spec_for_parsing([column]))
with tf.Session() as session:
    session.run(tf.global_variables_initializer())
    for result in session.run(results):
        print(np.round(result.astype(float), 3).tolist())

for title, call in [
    ("uneven", lambda: embedding_ops.scattered_embedding_lookup(parts[::-1], ["a"], 2)),
    ("no numbers", lambda: embedding_ops.scattered_embedding_lookup(parts, ["a"], 0)),
    ("dense", lambda: embedding_ops.scattered_embedding_lookup_sparse(parts, ["a"], 2)),
    ("combiner", lambda: embedding_ops.scattered_embedding_lookup_sparse(parts, words, 2, "max")),
    ("size", lambda: layers.scattered_embedding_column("words", 0, 2, 7)),
    ("initializer", lambda: layers.scattered_embedding_column("words", 9, 2, 7, initializer=1)),
    ("types", lambda: layers.safe_embedding_lookup_sparse([parts[0], tf.to_double(parts[1])], ids)),
]:
    try:
        call()
    except (TypeError, ValueError) as error:
        print(title, type(error).__name__)
print(isinstance(column, feature_column._ScatteredEmbeddingColumn))
