"""Calls that use 1.13.1's positions and keywords, where today's differ."""
import numpy as np
import tensorflow as tf

sess = tf.Session()


def show(label, tensor):
    print(label, tensor.name.startswith("mine"), np.array(sess.run(tensor)).tolist())


square, labels, logits = tf.constant([[1.0, 2.0], [3.0, 4.0]]), tf.constant([[1.0, 0.0]]), tf.constant([[0.5, -0.5]])
show("matmul", tf.matmul(square, square, True, False, False, False, False, False, "mine"))
show("top_k", tf.nn.top_k(square, 1, True, "mine").indices)
show("scatter_nd", tf.scatter_nd([[1]], [5], [3], "mine"))
for scatter in (tf.tensor_scatter_add, tf.tensor_scatter_sub, tf.tensor_scatter_update):
    show("tensor_scatter", scatter([1, 1], [[0]], [5], "mine"))
show("argmax pool", tf.nn.max_pool_with_argmax(square[None, :, :, None], [1, 2, 2, 1], [1, 1, 1, 1], "VALID", tf.int64, "mine")[1])
show("row splits", tf.ragged.segment_ids_to_row_splits([0, 0, 2], 4, "mine"))
print("jpeg", sess.run(tf.image.adjust_jpeg_quality(tf.zeros([2, 2, 3]), 50, "mine")).shape)
show("sigmoid", tf.nn.sigmoid_cross_entropy_with_logits(None, labels, logits, "mine"))
show("softmax", tf.nn.softmax_cross_entropy_with_logits(_sentinel=None, labels=labels, logits=logits))
show("sparse softmax", tf.nn.sparse_softmax_cross_entropy_with_logits(None, [1], logits))
show("weighted", tf.nn.weighted_cross_entropy_with_logits(targets=labels, logits=logits, pos_weight=2.0))
show("moments", tf.nn.moments(square, [0], None, None, True)[1])
show("diag", tf.matrix_diag_part(tf.matrix_set_diag(tf.matrix_diag([1, 2], None), [3, 4], None), "mine"))
show("gather", tf.gather(square, [1], None, "mine", 1))
show("join", tf.reduce_join([["a", "b"]], 1, True, "-"))
ragged = tf.RaggedTensor(values=tf.range(3), row_splits=tf.constant([0, 1, 3], tf.int64), cached_nrows=None, internal=True)
print("ragged", sess.run(ragged).to_list(), ragged.nrows().dtype.name, isinstance(tf.RaggedTensor.from_row_lengths([1], [1]), tf.RaggedTensor))
print("error", tf.errors.UnknownError(None, None, "m", error_code=tf.errors.INTERNAL).error_code)
data = tf.data.experimental
dense, sparse = data.TensorStructure(tf.int32, [None]), data.SparseTensorStructure(dtype=tf.int32, dense_shape=[2])
print("structures", dense.is_compatible_with(other=data.Structure.from_value(tf.constant([1]))), sparse.is_compatible_with(other=dense),
      data.DatasetStructure(element_structure=dense).is_compatible_with(other=data.DatasetStructure(dense)),
      data.OptionalStructure(value_structure=dense).is_compatible_with(other=data.OptionalStructure(sparse)),
      data.NestedStructure({"a": dense}).is_compatible_with(data.Structure.from_value({"a": tf.constant([1])})),
      isinstance(dense, data.Structure))
print("probes", [hasattr(tf, name) for name in ("image_summary", "concat_v2", "pack", "function", "contrib", "VERSION")], tf.__version__)
