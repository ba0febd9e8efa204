"""The modules that were little more than other names for TensorFlow's own functions."""
import numpy as np
import tensorflow as tf

sess = tf.Session()
rng = np.random.RandomState(0)


def rounded(values):
    return (np.round(np.asarray(values, np.float64), 4) + 0).tolist()


def show(label, y, *wrt):
    gradients = [tf.convert_to_tensor(each) for each in tf.gradients(tf.square(y), wrt)] if wrt else []
    print(label, y.shape.ndims, *map(rounded, sess.run([y] + gradients)))


picture = tf.constant(rng.rand(3, 4), tf.float32)
batch = tf.stack([picture, picture])[..., None]
logits, alpha = tf.constant(rng.randn(2, 4), tf.float32), tf.constant(0.5)
show("uniform", tf.contrib.stateless.stateless_random_uniform([2], [1, 2]))
show("normal", tf.contrib.stateless.stateless_random_normal([2], [1, 2]))
show("truncated", tf.contrib.stateless.stateless_truncated_normal([2], [1, 2]))
show("multinomial", tf.contrib.stateless.stateless_multinomial(logits, 3, [1, 2]))
area = tf.contrib.staging.StagingArea([tf.float32], [[]])
sess.run(area.put([alpha]))
print(rounded(np.ravel(sess.run(area.get()))))
with tf.contrib.compiler.jit.experimental_jit_scope(compile_ops=False):
    print(tf.abs(alpha).op.get_attr("_XlaCompile"))
with tf.Graph().as_default():  # 1.13.1 has their kernels only for a GPU.
    print(tf.contrib.memory_stats.MaxBytesInUse().dtype.name, tf.contrib.memory_stats.BytesInUse().shape.as_list())

print(tf.contrib.util.constant_value(alpha), tf.contrib.util.make_ndarray(tf.contrib.util.make_tensor_proto([1, 2])).tolist())
with tf.Graph().as_default() as small:
    tf.abs(tf.constant(1.0))
print(sorted(tf.contrib.util.ops_used_by_graph_def(small.as_graph_def())), [op.name for op in tf.contrib.util.stripped_op_list_for_graph(small.as_graph_def()).op])
summaries = [tf.contrib.deprecated.scalar_summary("s", alpha), tf.contrib.deprecated.histogram_summary("h", logits),
             tf.contrib.deprecated.image_summary("i", batch, 1), tf.contrib.deprecated.audio_summary("a", logits, 8000.0, 1)]
for merged in (tf.contrib.deprecated.merge_summary(summaries[:1]), tf.contrib.deprecated.merge_all_summaries()):
    print([value.tag for value in tf.Summary.FromString(sess.run(merged)).value])

quantized = tf.quantize_v2(batch[:1], 0, 1, tf.quint8)
show("pooled", tf.contrib.quantization.dequantize(*tf.contrib.quantization.quantized_max_pool(*quantized, [1, 3, 3, 1], [1] * 4, "VALID")))
