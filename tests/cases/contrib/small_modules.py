"""contrib's image, nn, sparsemax, stateless, staging, jit, util, deprecated, projector and lite."""
import os
import sys

import numpy as np
import tensorflow as tf
from tensorflow.contrib.tensorboard.plugins import projector

sess = tf.Session()
rng = np.random.RandomState(0)


def rounded(values):
    return (np.round(np.asarray(values, np.float64), 4) + 0).tolist()


def show(label, y, *wrt):
    gradients = [tf.convert_to_tensor(each) for each in tf.gradients(tf.square(y), wrt)] if wrt else []
    print(label, y.shape.ndims, *map(rounded, sess.run([y] + gradients)))


picture = tf.constant(rng.rand(3, 4), tf.float32)
batch = tf.stack([picture, picture])[..., None]
show("rotate", tf.contrib.image.rotate(picture, 0.4, "BILINEAR"), picture)
show("rotate each", tf.contrib.image.rotate(tf.cast(batch * 200, tf.uint8), [0.6, np.pi])[..., 0])
show("translate", tf.contrib.image.translate(picture[..., None], [1, -1])[..., 0], picture)
both = tf.contrib.image.compose_transforms(
    tf.contrib.image.angles_to_projective_transforms(0.3, 3.0, 4.0), tf.contrib.image.translations_to_projective_transforms([[0.5, 1.0]]))
show("composed", tf.contrib.image.matrices_to_flat_transforms(tf.matrix_inverse(tf.contrib.image.flat_transforms_to_matrices(both))))
show("transform", tf.contrib.image.transform(picture, both, "bilinear", [2, 5]))
flow = tf.constant(rng.randn(1, 3, 4, 2), tf.float32)
show("warp", tf.contrib.image.dense_image_warp(batch[:1], flow)[0, ..., 0], picture, flow)

logits, alpha = tf.constant(rng.randn(2, 4), tf.float32), tf.constant(0.5)
labels = tf.one_hot([1, 3], 4)
show("alpha", tf.contrib.nn.alpha_dropout(logits, 0.6, seed=1))
show("softplus", tf.contrib.nn.scaled_softplus(logits, alpha, 1.0), logits, alpha)
show("sigmoid", tf.contrib.nn.deprecated_flipped_sigmoid_cross_entropy_with_logits(logits, labels))
show("softmax", tf.contrib.nn.deprecated_flipped_softmax_cross_entropy_with_logits(logits, labels))
show("sparse", tf.contrib.nn.deprecated_flipped_sparse_softmax_cross_entropy_with_logits(logits, [1, 3]))
sampled = [0, 2], [[0.5], [0.5]], [0.25, 0.5]
show("sampled", tf.contrib.nn.sampled_sparse_softmax_loss(picture, tf.zeros(3), tf.constant([[1], [2]], tf.int64), logits, 2, 3, sampled), logits)
show("nth", tf.contrib.nn.nth_element(logits, 1, True))
show("transposed", tf.contrib.nn.conv1d_transpose(logits[None], filter=picture[:, None], output_shape=[1, 4, 1], stride=2))
shares = tf.contrib.sparsemax.sparsemax(logits)
show("sparsemax", shares, logits)
show("its loss", tf.contrib.sparsemax.sparsemax_loss(logits, shares, labels), logits)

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

config = tf.contrib.tensorboard.plugins.projector.ProjectorConfig()
embedding = config.embeddings.add(tensor_name="words:0")
embedding.metadata_path = "words.tsv"
embedding.sprite.single_image_dim.extend([28, 28])
config.embeddings.extend([tf.contrib.tensorboard.plugins.projector.EmbeddingInfo(
    tensor_shape=[2, 3], sprite=tf.contrib.tensorboard.plugins.projector.SpriteMetadata(image_path="all.png"))])
tf.contrib.tensorboard.plugins.projector.visualize_embeddings(tf.summary.FileWriter("logs"), config)
print(open("logs/projector_config.pbtxt").read().split(), config.SerializeToString(), projector.DESCRIPTOR.package)

quantized = tf.quantize_v2(batch[:1], 0, 1, tf.quint8)
show("pooled", tf.contrib.quantization.dequantize(*tf.contrib.quantization.quantized_max_pool(*quantized, [1, 3, 3, 1], [1] * 4, "VALID")))
os.environ["PATH"] += os.pathsep + os.path.dirname(sys.executable)  # 1.13.1 converts with a command of its own.
with tf.Graph().as_default(), tf.Session() as sess:
    x = tf.placeholder(tf.float32, [1, 2])
    y = tf.nn.relu(tf.matmul(x, tf.Variable([[1.0, 2.0], [3.0, -4.0]])))
    sess.run(tf.global_variables_initializer())
    interpreter = tf.contrib.lite.Interpreter(model_content=tf.contrib.lite.TFLiteConverter.from_session(sess, [x], [y]).convert())
interpreter.allocate_tensors()
interpreter.set_tensor(interpreter.get_input_details()[0]["index"], np.ones([1, 2], "float32"))
interpreter.invoke()
print(interpreter.get_tensor(interpreter.get_output_details()[0]["index"]).tolist())
