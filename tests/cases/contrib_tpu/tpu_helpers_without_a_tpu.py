"""The helpers of contrib.tpu build their graphs, and TPUEstimator exports, with no TPU present."""
import numpy as np
import tensorflow as tf
from tensorflow.contrib.tpu.proto import compilation_result_pb2
from tensorflow.contrib.tpu.python.ops import tpu_ops
from tensorflow.contrib.tpu.python.tpu import error_handling, tensor_tracer, tpu, tpu_context
from tensorflow.contrib.tpu.python.tpu import tpu_feed, tpu_function, training_loop, util
from tensorflow.python.estimator import estimator as estimator_lib
from tensorflow.python.estimator import model_fn as model_fn_lib
from tensorflow.python.estimator import util as estimator_util
from tensorflow.python.estimator.export import export as export_lib


def model_fn(features, labels, mode, params):
    guess = features["x"] * tf.get_variable("w", initializer=1.0)
    if mode == "infer":
        return tf.contrib.tpu.TPUEstimatorSpec(mode, {"y": guess})
    loss = tf.reduce_sum(guess ** 2)
    train_op = tf.train.GradientDescentOptimizer(0.1).minimize(loss, tf.train.get_global_step())
    calls = (lambda each: [tf.identity(each)], [tf.reshape(loss, [1])])
    return tf.contrib.tpu.TPUEstimatorSpec(mode, loss=loss, train_op=train_op, host_call=calls)


config = tf.contrib.tpu.RunConfig(tf.contrib.tpu.TPUConfig(4, 2), model_dir="model")
model = tf.contrib.tpu.TPUEstimator(model_fn, config=config, use_tpu=False, train_batch_size=2, export_to_tpu=False)
model.train(lambda params: {"x": tf.ones([params["batch_size"]])}, steps=2)
receiver = tf.estimator.export.build_raw_serving_input_receiver_fn({"x": tf.placeholder(tf.float32, [None])})
served = tf.contrib.predictor.from_saved_model(model.export_savedmodel("exported", receiver))
print(np.round(served({"x": [1.0]})["y"].tolist(), 4).tolist())


class OwnCopy(tf.estimator.Estimator):
    """Overrides what a program's own copy of TPUEstimator does."""

    def predict(self, input_fn):
        return next(super().predict(input_fn))["y"]

    def _add_meta_graph_for_mode(self, builder, input_receiver_fn_map, checkpoint_path, save_variables=True, mode="infer", export_tags=None, check_variables=True):
        super()._add_meta_graph_for_mode(builder, input_receiver_fn_map, checkpoint_path, save_variables, mode=mode, export_tags=["own"])


own = OwnCopy(lambda features, mode: model_fn(features, None, mode, {}).as_estimator_spec(), "model")
served = tf.contrib.predictor.from_saved_model(own.export_savedmodel("own", receiver), tags="own")
print("%.4f %.4f" % (own.predict(lambda: {"x": tf.ones([1])}), served({"x": [2.0]})["y"][0]))
try:
    estimator_lib._verify_model_fn_args(lambda features: None, {"a": 1})
except ValueError:
    print("takes no params")
with tf.Graph().as_default():
    x, numbers = tf.placeholder(tf.float32), tf.data.Dataset.range(3, 5).make_initializable_iterator()
    number, outputs = numbers.get_next(), model_fn_lib.export_outputs_for_mode("infer", {"y": tf.estimator.export.PredictOutput(x)})
    print(sorted(export_lib.build_all_signature_defs({"x": x}, outputs)))
    with tf.train.MonitoredSession(hooks=[estimator_util.MultiHostDatasetInitializerHook([numbers.initializer])]) as sess:
        print(sess.run(number))
print(export_lib.get_timestamped_export_dir("all")[4:].isdigit(), export_lib.get_temp_export_dir(b"all/12")[:9])

with tpu_context._get_tpu_context(config, 8, 4, 2, False, True).with_mode("eval") as context:
    print(context.is_running_on_cpu(), context.batch_size_for_input_fn)
util.check_positive_integer(3, "count")
rendezvous = error_handling.ErrorRendezvous(1)
with rendezvous.catch_errors("loop"):
    raise KeyError("lost")
try:
    rendezvous.raise_errors()
except KeyError as error:
    print(error)
print(tpu._TPU_REPLICATE_ATTR, tpu._OUTSIDE_COMPILATION_ATTR, tf.contrib.tpu.core(1), tensor_tracer.TensorTracer.is_enabled())
print(compilation_result_pb2.CompilationResultProto(status_error_message="none").status_error_message)

with tf.Session() as sess:
    print(np.array(sess.run(tf.contrib.tpu.repeat(3, lambda n: n * 2, [1]))),
          sess.run(tf.contrib.tpu.while_loop(lambda n: n < 5, lambda n: n + 2, [0])), training_loop.repeat is tf.contrib.tpu.repeat)
    with tf.contrib.tpu.bfloat16_scope():
        half = tf.get_variable("half", [], tf.bfloat16, tf.ones_initializer())
    print(half.dtype.name, [(v.name, v.dtype.base_dtype.name) for v in tf.global_variables()])


def kinds(build):
    """The ops of a graph that need a TPU."""
    with tf.Graph().as_default() as graph:
        build(tf.ones([2]))
    marks = ("TPUReplicate", "DistributedTPU", "feed", "CrossReplica")
    print(sorted({op.type for op in graph.get_operations() if any(mark in op.type for mark in marks)}))


def train(x):
    with tpu_function.tpu_shard_context(2):
        tf.contrib.tpu.CrossShardOptimizer(tf.train.GradientDescentOptimizer(1.0)).minimize(tf.Variable(1.0) * x)


def in_a_replica(x):
    context = tpu.TPUReplicateContext(b"cluster", 1, tf.no_op())
    context.Enter()
    print(tf.abs(x).op.get_attr(tpu._TPU_REPLICATE_ATTR))
    context.Exit()


kinds(train)
kinds(in_a_replica)
kinds(lambda x: [tf.contrib.tpu.initialize_system(), tf.contrib.tpu.shutdown_system(), tf.contrib.tpu.cross_replica_sum(x, [[0]])])
kinds(lambda x: tf.contrib.tpu.rewrite(lambda y: tf.contrib.tpu.outside_compilation(tf.abs, y), [x]))
kinds(lambda x: [tf.contrib.tpu.replicate(tf.abs, [[x], [x]]), tf.contrib.tpu.shard(tf.abs, [x], 2), tf.contrib.tpu.batch_parallel(tf.abs, [x], 2)])
kinds(lambda x: [tf.contrib.tpu.infeed_enqueue(x), tf.contrib.tpu.infeed_dequeue(x.dtype, [2]),
                 tf.contrib.tpu.infeed_enqueue_tuple([x], [[2]]), tf.contrib.tpu.infeed_dequeue_tuple([x.dtype], [[2]])])
kinds(lambda x: [tf.contrib.tpu.outfeed_enqueue(x), tf.contrib.tpu.outfeed_dequeue(x.dtype, [2]),
                 tf.contrib.tpu.outfeed_enqueue_tuple([x]), tf.contrib.tpu.outfeed_dequeue_tuple([x.dtype], [[2]])])
kinds(lambda x: tf.contrib.tpu.InfeedQueue(tuple_types=[x.dtype], tuple_shapes=[[2]]).generate_dequeue_op())
print(tpu_ops.outfeed_enqueue_tuple is tf.contrib.tpu.outfeed_enqueue_tuple, issubclass(tpu_feed._PartitionedInfeedQueue, tpu_feed.InfeedQueue))
