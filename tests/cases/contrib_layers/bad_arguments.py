"""Bad calls of tf.contrib.layers, and the class of the error that each raises."""
import tensorflow as tf
from tensorflow.contrib.layers.python.layers import embedding_ops, target_column
from tensorflow.contrib.layers.python.ops.sparse_feature_cross_op import sparse_feature_cross

layers = tf.contrib.layers


def ids(name="a", size=4):
    return layers.sparse_column_with_hash_bucket(name, size)


def real():
    return layers.real_valued_column("x")


def words():
    return tf.SparseTensor([[0, 0]], ["w"], [1, 1])


def features():
    return {"a": words(), "b": words(), "x": tf.ones([1, 1])}


# Each line is both a call and its label.
CALLS = r"""
layers.sequence_input_from_feature_columns({"x": tf.ones([1])}, [real()])
layers.embedding_column(ids(), 2, ckpt_to_load_from="saved")
layers.input_from_feature_columns(features(), layers.shared_embedding_columns([ids()], 2, "sum", "s") + layers.shared_embedding_columns([ids("b")], 3, "sum", "s"))
layers.scattered_embedding_column("a", 0, 2, 1)
layers.scattered_embedding_column("a", 2, 2, 1, initializer=1)
layers.embedding_column(ids(), 2, initializer=1)
layers.shared_embedding_columns([real()], 2)
layers.shared_embedding_columns({ids()}, 2)
layers.shared_embedding_columns([], 2)
layers.shared_embedding_columns([ids(), ids("b", 5)], 2)
layers.input_from_feature_columns(features(), [real()], cols_to_outs=[])
layers.sequence_input_from_feature_columns(features(), [layers.bucketized_column(real(), [1])])
layers.input_from_feature_columns(features(), [ids()])
layers.weighted_sum_from_feature_columns(features(), [layers.embedding_column(ids(), 2)], 1)
layers.joint_weighted_sum_from_feature_columns(features(), [real()], 1)
layers.joint_weighted_sum_from_feature_columns(features(), [layers.sparse_column_with_hash_bucket("a", 4, "mean")], 1)
layers.real_valued_column("x", 1.5)
layers.real_valued_column("x", 0)
layers.real_valued_column("x", 2, [1.0])
layers.real_valued_column("x", 1, 1.5, tf.int32)
layers.infer_real_valued_columns({"a": words()})
layers.bucketized_column(ids(), [1])
layers.bucketized_column(real(), [2, 1])
layers.crossed_column([ids(), real()], 4)
layers.crossed_column([ids()], 4)
layers.check_feature_columns({"a": ids()})
layers.check_feature_columns([ids(), ids()])
layers.create_feature_spec_for_parsing(["a"])
layers.sparse_column_with_integerized_feature("a", 4, dtype=tf.string)
ids(size=0)
layers.sparse_column_with_hash_bucket("a", 4, hash_keys=[])
layers.sparse_column_with_vocabulary_file("a", "words.txt")
layers.weighted_sparse_column(ids(), "w", tf.string)
sparse_feature_cross(words())
layers.safe_embedding_lookup_sparse([tf.ones([2, 2]), tf.ones([2, 2], tf.float64)], words())
layers.embed_sequence([[1]])
layers.bow_encoder([[1]], 0, 2)
layers.bow_encoder(tf.SparseTensor([[0, 0]], [1], [1, 1]), 2, 2, sparse_lookup=False)
layers.layer_norm(tf.ones([2, 2]), begin_norm_axis=2)
layers.layer_norm(tf.placeholder(tf.float32, [2, None]))
embedding_ops.scattered_embedding_lookup(tf.ones([4]), ["w"], 0)
embedding_ops.scattered_embedding_lookup([tf.ones([1]), tf.ones([4])], ["w"], 2)
embedding_ops.scattered_embedding_lookup_sparse(tf.ones([4]), ["w"], 2)
embedding_ops.scattered_embedding_lookup_sparse(tf.ones([4]), words(), 2, "max")
layers.multi_class_target(3).loss(tf.ones([1, 3]), tf.ones([1, 1]), {})
layers.multi_class_target(3).get_eval_ops({}, tf.ones([1, 3]), tf.ones([1, 1], tf.int32), {("a", "b"): None})
target_column.binary_svm_target().logits_to_predictions(tf.ones([1, 1]), proba=True)
layers.multi_class_target(1)
"""

for call in CALLS.strip().splitlines():
    with tf.Graph().as_default():
        try:
            eval(call)
            print(call, "-> ok")
        except Exception as error:
            print(call, "->", type(error).__name__)
