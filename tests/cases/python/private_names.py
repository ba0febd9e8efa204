"""Private names that libraries import, and that TensorFlow 2 has moved or dropped."""
from unittest import mock

import h5py
import numpy as np
import tensorflow as tf
from tensorflow.core.framework import op_def_pb2
from tensorflow.python import pywrap_tensorflow
from tensorflow.python.data.ops import dataset_ops, iterator_ops
from tensorflow.python.data.util import nest as data_nest
from tensorflow.python.eager import context, function, tape
from tensorflow.python.framework import common_shapes, graph_util, op_def_registry, ops, tensor_shape
from tensorflow.python.keras import layers as keras_layers
from tensorflow.python.keras.engine import base_layer, network, saving
from tensorflow.python.keras.layers import convolutional, pooling
from tensorflow.python.keras.layers.normalization import BatchNormalizationV2
from tensorflow.python.keras.optimizer_v2.adam import Adam
from tensorflow.python.keras.utils import conv_utils, tf_utils
from tensorflow.python.keras.wrappers.scikit_learn import BaseWrapper
from tensorflow.python.layers import base, core, normalization
from tensorflow.python.ops import (array_ops, control_flow_ops, gradients_impl, resource_variable_ops, rnn_cell_impl,
                                   summary_op_util, summary_ops_v2, variable_scope, variables)
from tensorflow.python.ops.losses.losses_impl import ReductionV2
from tensorflow.python.saved_model import utils_impl
from tensorflow.python.training import training_ops
from tensorflow.python.training.checkpointable import base as checkpointable, tracking
from tensorflow.python.util import nest

sess = tf.Session()
x = array_ops.stack(array_ops.unstack(tf.constant([[1.0, 2.0]])))
print(core.Dense is tf.layers.Dense, base.Layer is tf.layers.Layer, keras_layers.Dense is tf.keras.layers.Dense,
      normalization.BatchNormalization is tf.layers.BatchNormalization, rnn_cell_impl.GRUCell is tf.nn.rnn_cell.GRUCell,
      issubclass(tf.nn.rnn_cell.GRUCell, rnn_cell_impl.LayerRNNCell), isinstance(x, ops.Tensor))
print(nest.is_sequence([1]), data_nest.is_sequence([1]), data_nest.is_sequence((1,)), rnn_cell_impl.ASSERT_LIKE_RNNCELL_ERROR_REGEXP)
print([shape.as_list() for shape in (tensor_shape.scalar(), tensor_shape.vector(2), tensor_shape.matrix(None, 2),
                                     tensor_shape.TensorShapeV2([1]))])
doubled = (x * 2).op
print([[shape.ndims for shape in infer(doubled)] for infer in (
    common_shapes.scalar_shape, common_shapes.unchanged_shape, common_shapes.unknown_shape, common_shapes.no_outputs)],
    common_shapes.rank(x), common_shapes.has_fully_defined_shape(x))
ops.RegisterShape("Mine")(common_shapes.call_cpp_shape_fn)
print(sess.run([
    control_flow_ops.cond(x[0, 0] > 0, lambda: 1, lambda: 2), control_flow_ops.cond_for_tf_v2(x[0, 0] < 0, lambda: 1, lambda: 2),
    control_flow_ops.while_loop(lambda n: n < 3, lambda n: n + 1, [0]), control_flow_ops.Assert(True, [x]),
    tf.size(control_flow_ops.while_loop_v2(lambda n: n < 3, lambda n: n + 1, [0])), ops.convert_to_tensor_v2(3),
    tf.size(control_flow_ops.ZerosLikeOutsideLoop(doubled, 0))]))
print(control_flow_ops.MaybeCreateControlFlowState([doubled], {doubled}, False), gradients_impl.IsTrainable(x),
      control_flow_ops.ControlFlowState().GetGradState(doubled, True), isinstance(x, control_flow_ops.GradLoopState))
slices = tf.IndexedSlices(x, tf.constant([0]))
print([type(each).__name__ for each in ops.convert_n_to_tensor_or_indexed_slices([slices])
       + ops.internal_convert_n_to_tensor_or_indexed_slices([slices]) + [ops.internal_convert_to_tensor_or_indexed_slices(slices)]],
      isinstance(sess.run(slices), ops.IndexedSlicesValue))
with ops.default_session(sess), context.namescope("unused"):
    print(x.eval().tolist(), len(context.list_devices()) > 0, summary_op_util.skip_summary(), summary_ops_v2.all_summary_ops())
print(isinstance(slices, ops._TensorLike), isinstance(x, ops._TensorLike), isinstance(1, ops._TensorLike),
      ops._name_from_scope_name("a/"), array_ops._slice_helper(x, 0).shape.as_list(), gradients_impl._AsList(1))


class Boxed(object):
    name, dtype = property(lambda self: "box"), property(lambda self: tf.float32)


ops.register_dense_tensor_like_type(Boxed)
made = [variable_scope.variable(1.0, name="plain"), variables.RefVariable(2.0, name="ref"),
        variable_scope.default_variable_creator(initial_value=3.0, name="made"),
        variable_scope.default_variable_creator_v2(initial_value=4.0, name="resource")]
sess.run(tf.variables_initializer(made))
op_def_registry.register_op_list(op_def_pb2.OpList(op=[op_def_pb2.OpDef(name="Mine")]))
known = op_def_registry.get_registered_ops()
print(known["VariableV2"].is_stateful, "Mine" in known, sess.run(tf.Variable(8.0, use_resource=True).initialized_value()))
sess.run(training_ops.apply_gradient_descent(made[0], 0.5, 1.0))
print([v.dtype.name for v in made], sess.run(made), resource_variable_ops._from_proto_fn(resource_variable_ops._to_proto_fn(made[1])).name)
print([node.op for node in graph_util.convert_variables_to_constants(sess, sess.graph_def, ["ref"]).node])
reader = pywrap_tensorflow.NewCheckpointReader(tf.train.Saver(made).save(sess, "./model"))
print(reader.get_tensor("made"), isinstance(reader, pywrap_tensorflow.CheckpointReader))
writer = pywrap_tensorflow.EventsWriter(b"./events")
writer.WriteEvent(tf.Event(step=7))
writer.Close()
print([event.step for event in tf.train.summary_iterator(tf.gfile.Glob("events*")[0])])
print(utils_impl.get_assets_dir("m"), utils_impl.get_variables_dir("m"), utils_impl.get_variables_path("m"),
      utils_impl.get_or_create_assets_dir("m"), utils_impl.get_or_create_variables_dir("m"))
print(isinstance(tracking.Checkpointable(), checkpointable.CheckpointableBase), ReductionV2.SUM, Adam(0.5).get_config()["learning_rate"])
with tape.stop_recording():
    tape.record_operation("Nothing", [x], [x], None)
    print(tape.could_possibly_record(), sess.run(function.defun(lambda y: y + 1)(x)).tolist())

D, numbers = tf.data.Dataset, tf.data.Dataset.range(4)
print(sorted(dataset_ops.flat_structure(numbers)), isinstance(numbers.make_one_shot_iterator(), iterator_ops.EagerIterator))
for kind, arguments in dict(
    RangeDataset=[3], TensorDataset=[7], TensorSliceDataset=[[5, 6]], TakeDataset=[numbers, 1], SkipDataset=[numbers, 2],
    CacheDataset=[numbers, ""], ConcatenateDataset=[numbers, numbers], ZipDataset=[(numbers, numbers)],
    MapDataset=[numbers, lambda n: n + 5], FilterDataset=[numbers, lambda n: n > 2], FlatMapDataset=[numbers, D.range],
    InterleaveDataset=[numbers, D.range, 2, 1], ParallelInterleaveDataset=[numbers, D.range, 2, 1, 2],
).items():
    print(kind, np.asarray(sess.run(tf.data.make_one_shot_iterator(getattr(dataset_ops, kind)(*arguments)).get_next())).tolist())

first = keras_layers.Input([4, 1])
last = convolutional.Conv(1, 1, 2, kernel_initializer="ones")(first)
net = network.Network(first, pooling.Pooling1D(tf.keras.backend.pool2d, 3, 1)(last))
with h5py.File("weights.h5", "w") as file:
    saving.save_weights_to_hdf5_group(file, net.layers)
    for load in (saving.load_weights_from_hdf5_group, saving.load_weights_from_hdf5_group_by_name):
        net.set_weights([0 * each for each in net.get_weights()])
        load(file, net.layers)
        print(net.get_weights()[0].sum())
    saving.save_attributes_to_hdf5_group(file, "mine", [b"a"])
    print(len(saving.load_attributes_from_hdf5_group(file, "mine")), len(saving.preprocess_weights_for_loading(net.layers[1], net.get_weights())))
print(isinstance(net.layers[1]._inbound_nodes[0], base_layer.Node), BatchNormalizationV2().momentum,
      conv_utils.convert_kernel(np.arange(2).reshape(2, 1, 1)).ravel().tolist(), sorted(BaseWrapper(abs).get_params()),
      tf_utils.constant_value(True), tf_utils.smart_cond(False, lambda: 1, lambda: 2))
print(isinstance(keras_layers.SeparableConv1D(1, 1), convolutional.SeparableConv),
      isinstance(keras_layers.MaxPool2D(), pooling.Pooling2D), isinstance(keras_layers.MaxPool3D(), pooling.Pooling3D),
      isinstance(keras_layers.GlobalMaxPool1D(), pooling.GlobalPooling1D),
      isinstance(keras_layers.GlobalMaxPool2D(), pooling.GlobalPooling2D),
      isinstance(keras_layers.GlobalMaxPool3D(), pooling.GlobalPooling3D))

# A patch of a private module reaches TensorFlow's own code, and is undone.
with mock.patch.object(ops, "get_default_graph", lambda: 1 / 0):
    try:
        ops.get_collection("any")
    except ZeroDivisionError:
        print("patched")
print(ops.get_collection("any"))
