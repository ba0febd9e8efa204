"""contrib.framework: scopes, variables, checkpoints, shapes, nests and audio."""
import numpy as np
import tensorflow as tf
from tensorflow.contrib.framework.python.ops import audio_ops

framework, slim = tf.contrib.framework, tf.contrib.slim
nest = framework.nest


def rounded(values, digits=5):
    return (np.round(np.asarray(values, np.float64), digits) + 0.0).tolist()


def names(variables):
    return [variable.op.name for variable in variables]


def attempt(call):
    try:
        return call()
    except (TypeError, ValueError) as error:
        return type(error).__name__
    except tf.errors.InvalidArgumentError:
        return "InvalidArgumentError"


@framework.add_arg_scope
def own(x, size=1, mode="a"):
    return x, size, mode


with framework.arg_scope([own, slim.layer_norm], size=2), slim.arg_scope([own], mode="b"):
    print(own(0), own(0, size=3), framework.current_arg_scope()[slim.arg_scope_func_key(own)] == {"size": 2, "mode": "b"})
print(framework.has_arg_scope(own), framework.arg_scoped_arguments(own), slim.experimental(own)(1))
print(framework.deprecated(None, "Do not.")(lambda x: x)(1), framework.deprecated_args(None, "Do not.", "x")(lambda x: x)(2),
      framework.deprecated_arg_values(None, "Do not.", x=3)(lambda x: x)(3))

print(framework.get_global_step(), framework.create_global_step() is framework.get_or_create_global_step(),
      framework.assert_global_step(framework.assert_or_get_global_step()))
with tf.variable_scope("net"):
    matrix = framework.model_variable("matrix", initializer=[[1.0, 2.0], [3.0, 4.0], [5.0, 6.0]])
    bias = framework.variable("bias", initializer=[7.0, 8.0, 9.0], device=framework.VariableDeviceChooser())
    parts = framework.variable("parts", [4], initializer=tf.ones_initializer(), partitioner=tf.fixed_size_partitioner(2))
    framework.local_variable(0, name="local"), framework.add_model_variable(framework.global_variable(0, name="global"))
    print(framework.get_name_scope(), framework.prepend_name_scope("a", "b"), framework.strip_name_scope("b/a", "b"), bias.device)
for found in (framework.get_variables("net", "bias"), framework.get_model_variables(), framework.get_local_variables(),
              framework.get_trainable_variables(), framework.get_variables_by_name("bias"), framework.get_variables_by_suffix("rix"),
              framework.get_variables_to_restore(["net"], ["net/parts"]), [framework.get_unique_variable("net/bias")],
              framework.filter_variables(tf.global_variables(), ["a"], ["part"])):
    print(names(found))
print(framework.get_variable_full_name(list(parts)[1]), framework.get_graph_from_inputs([bias]) is tf.get_default_graph())

sess = tf.InteractiveSession()
zeroed = framework.zero_initializer(bias)
print(sess.run(zeroed).tolist(), attempt(lambda: sess.run(zeroed)))
sess.run(tf.global_variables_initializer())
path = tf.train.Saver().save(sess, "saved/model")
print(framework.list_variables(checkpoint_dir="saved"), framework.load_variable("saved", "net/bias:0").tolist(),
      framework.load_checkpoint(filepattern=path).has_tensor("net/parts"), attempt(lambda: framework.load_checkpoint(".")))
for change in (lambda: sess.run(*framework.assign_from_values({"net/bias": np.arange(3)})),
               lambda: sess.run(*framework.assign_from_checkpoint(path, [bias])),
               lambda: framework.assign_from_values_fn({"net/bias": np.ones(3)})(sess),
               lambda: framework.assign_from_checkpoint_fn(path, {"net/bias": bias, "absent": matrix}, True)(sess)):
    change()
    print(bias.eval().tolist())
with tf.variable_scope("copy"):
    copies = [tf.get_variable("bias", [3]), tf.get_variable("parts", [4], partitioner=tf.fixed_size_partitioner(4))]
framework.init_from_checkpoint(checkpoint_dir="saved", assignment_map={"net/": "copy/"})
sess.run(tf.global_variables_initializer())
print([tf.identity(each).eval().tolist() for each in copies])
for name, words in (("old", "a\nb\nc\n"), ("new", "c\nz\na\n")):
    with open(name, "w") as file:
        file.write(words)
zeros = tf.zeros_initializer()
for initializer, shape in [
    (framework.load_and_remap_matrix_initializer(path, "net/matrix", 3, 2, old_row_vocab_file="old", new_row_vocab_file="new"), [3, 2]),
    (framework.load_embedding_initializer(path, "net/matrix", 3, 2, "old", "new", num_oov_buckets=1, initializer=zeros), [4, 2]),
    (framework.load_variable_slot_initializer(path, "net/matrix", None, 3, 2, "old", "new"), [3, 2]),
    (framework.load_linear_multiclass_bias_initializer(
        tf.train.Saver({"column": tf.Variable([[1.0], [2.0], [3.0]], name="column")}).save(
            sess, sess.run(tf.global_variables_initializer()) or "saved/column"), "column", 3, "old", "new", 1), [4, 1]),
]:
    print(initializer(shape).eval().tolist())
for initializer, shape in [(framework.convolutional_delta_orthogonal(), [3, 3, 2, 2]), (framework.convolutional_orthogonal_1d(), [3, 2, 2]),
                           (framework.convolutional_orthogonal_2d(), [2, 2, 2, 2]), (framework.convolutional_orthogonal_3d(), [2, 2, 2, 2, 2])]:
    print(rounded(np.sum(initializer(shape).eval() ** 2), 3))

anything, row = tf.placeholder(tf.float32, name="anything"), tf.constant([3.0, 1.0, 2.0])
for shape, tensor in [([3], row), ([2], row), ([], row[:1]), ([3], anything), ([2], anything), (tf.constant([-1]), anything),
                      (tf.constant([4]), row), ([1.5], row), (tf.TensorShape([None]), anything)]:
    print(attempt(lambda: framework.with_shape(shape, tensor).eval({anything: [1, 2, 3]}).tolist()), end=" ")
print(framework.with_same_shape(row, anything).shape.as_list(), names(framework.get_placeholders(tf.get_default_graph()))[-1])
print([each.shape.as_list() for each in framework.remove_squeezable_dimensions(tf.ones([2, 1]), tf.ones([2]))],
      framework.assert_scalar_int(3).eval(), attempt(lambda: framework.assert_scalar_int(3.0)), framework.assert_scalar(1.5).eval(),
      framework.assert_same_float_dtype([row]).name, framework.is_tensor(row), framework.convert_to_tensor_or_sparse_tensor(1).eval())
print([each.eval().tolist() for each in (framework.reduce_sum_n([row, matrix]), framework.sort(row), framework.argsort(row))])
print(framework.smart_cond(True, lambda: 1, lambda: 2), framework.smart_case([(False, lambda: 1)], lambda: 2),
      framework.smart_constant_value(tf.constant(True)), framework.TensorSpec([2], tf.int32).is_compatible_with(row),
      framework.BoundedTensorSpec([], tf.int32, 0, 5).maximum)
result = framework.py_func(lambda pair, by: {"sum": pair[0] + pair[1], "scaled": pair[0] * by}, [(row, row)], {"by": 2.0},
                           {"sum": tf.float32, "scaled": tf.float32}, lambda pair, by: {"sum": pair[0].shape, "scaled": [3]})
print([(key, value.shape.as_list(), value.eval().tolist()) for key, value in sorted(result.items())])
with tf.python_io.TFRecordWriter("records") as writer:
    writer.write(b"one")
print(framework.RecordInput("records").get_yield_op().eval().tolist())
with tf.Graph().as_default() as graph:
    tf.negative(tf.identity(tf.exp(tf.abs(tf.placeholder(tf.float32, name="in"))), name="out"))
fused = framework.fuse_op(graph.as_graph_def(), ["in"], ["out"], [tf.float32.as_datatype_enum], True, "both", "AbsExp")
print([(node.name, node.op, list(node.input)) for node in fused.node], sorted(fused.node[1].attr))

tree = {"a": (1, [2, 3]), "b": 4}
print(nest.flatten(tree), nest.is_sequence(tree), nest.is_sequence("ab"), nest.pack_sequence_as(tree, list("wxyz")),
      nest.map_structure(str, tree), nest.assert_same_structure(tree, tree), nest.assert_shallow_structure([0], [[1]]))
print(nest.flatten_up_to([0, 0], [[1], 2]), nest.map_structure_up_to([0], len, [[1, 2]]), nest.flatten_dict_items({(1, 2): (3, 4)}),
      nest.flatten_with_joined_string_paths(tree), list(nest.yield_flat_paths(tree)), nest.map_structure_with_paths(lambda p, x: p, tree),
      nest.get_traverse_shallow_structure(lambda x: not isinstance(x, list), (1, [2])))

wave = audio_ops.decode_wav(audio_ops.encode_wav(np.sin(np.arange(800.0) ** 1.5 / 50).reshape(-1, 1).astype("f") / 2, 16000), desired_channels=1)
spectrogram = audio_ops.audio_spectrogram(wave.audio, 400, 400, magnitude_squared=True)
print(wave.sample_rate.eval(), spectrogram.shape.as_list(), rounded(audio_ops.mfcc(spectrogram, wave.sample_rate, dct_coefficient_count=3).eval(), 3))
