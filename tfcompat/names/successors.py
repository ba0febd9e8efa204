"""What takes the place of each 1.13 name in TensorFlow 2, for `check --migrate`."""

from __future__ import annotations

import functools
import re
from pathlib import Path

from tfcompat.names.rows import spread, under

FILE = Path(__file__).with_name("renamed.txt")
_NOTHING = "nothing: delete it"
_TAPE = "tf.GradientTape"
_RESIZE = "tf.image.resize(method={!r}), with half-pixel centres"


def _keras(module: str, owner: str, rows: dict[str, str]) -> dict[str, str]:
    return {f"{owner}{old}": f"keras.{module}.{new}" for old, new in spread(rows).items()}


# A row is for a name or for a whole module, and the longest applies. `*` is the rest of the path.
ROWS = spread({
    "ConfigProto GPUOptions": "tf.config",
    "Session InteractiveSession get_default_session": "eager execution, and tf.function for speed",
    "placeholder placeholder_with_default sparse_placeholder":
        "a function's argument, or keras.Input",
    """AUTO_REUSE get_variable_scope make_template variable_scope contrib.framework.arg_scope
       contrib.framework.add_arg_scope""":
        "a keras.layers.Layer or tf.Module that owns its variables",
    "get_variable contrib.eager.Variable": "tf.Variable, or a layer's add_weight",
    "all_variables global_variables local_variables model_variables": "a model's variables",
    "trainable_variables": "a model's trainable_variables",
    "GraphKeys add_to_collection get_collection get_collection_ref":
        "Python lists, or a model's own",
    """enable_eager_execution get_default_graph global_variables_initializer initialize_all_tables
       initialize_all_variables initialize_local_variables local_variables_initializer
       reset_default_graph tables_initializer variables_initializer train.add_queue_runner
       train.start_queue_runners contrib.eager.enable_eager_execution""": _NOTHING,
    "gradients " + under("contrib.eager", """
        gradients_function implicit_gradients implicit_value_and_gradients
    """): _TAPE,
    "contrib.eager.Iterator": "iter(dataset)",
    "contrib.eager.Network": "keras.Model",
    "contrib.eager.defun": "tf.function",
    "floor_div": "tf.math.floordiv",
    "estimator.ModeKeys contrib.learn.ModeKeys": "a model's `training` argument",
    "assign assign_add assign_sub scatter_add scatter_sub scatter_update":
        "the variable's method {}",
    "to_bfloat16 to_double to_float to_int32 to_int64": "tf.cast",
    "Print": "tf.print",
    "arg_max": "tf.argmax",
    "arg_min": "tf.argmin",
    "div": "tf.divide, or tf.math.floordiv for integers",
    "decode_raw": "tf.io.decode_raw",
    "multinomial random.multinomial": "tf.random.categorical",
    "py_func": "tf.numpy_function",
    "set_random_seed random.set_random_seed": "tf.random.set_seed",
    "sparse_to_dense": "tf.sparse.to_dense",
    "string_split": "tf.strings.split, which gives a ragged tensor",
    "where": "tf.where, which broadcasts a vector along the last axis instead of the first",
    "extract_image_patches image.extract_image_patches": "tf.image.extract_patches",
    "image.resize_images image.resize_bilinear": _RESIZE.format("bilinear"),
    "image.resize_nearest_neighbor": _RESIZE.format("nearest"),
    "image.resize_bicubic": _RESIZE.format("bicubic"),
    "image.resize_area": _RESIZE.format("area"),
    "nn.dropout": "tf.nn.dropout(rate=1 - keep_prob)",
    "nn.softmax_cross_entropy_with_logits_v2": "tf.nn.softmax_cross_entropy_with_logits",
    "nn.xw_plus_b": "tf.matmul(x, w) + b",
    "nn.dynamic_rnn nn.static_rnn": "keras.layers.RNN",
    "nn.bidirectional_dynamic_rnn nn.static_bidirectional_rnn": "keras.layers.Bidirectional",
    "app.run": "absl.app.run",
    "flags": "absl.flags.*",
    "logging": "absl.logging",
    "gfile": "tf.io.gfile",
    **{f"gfile.{old}": f"tf.io.gfile.{new}" for old, new in spread({
        "Copy": "copy", "DeleteRecursively": "rmtree", "Exists": "exists", "Glob": "glob",
        "FastGFile GFile Open": "GFile", "IsDirectory": "isdir", "ListDirectory": "listdir",
        "MakeDirs": "makedirs", "MkDir": "mkdir", "Remove": "remove", "Rename": "rename",
        "Stat": "stat", "Walk": "walk",
    }).items()},
    "TFRecordReader python_io.tf_record_iterator io.tf_record_iterator": "tf.data.TFRecordDataset",
    "TextLineReader": "tf.data.TextLineDataset",
    "FixedLengthRecordReader": "tf.data.FixedLengthRecordDataset",
    "WholeFileReader": "tf.io.read_file, mapped over a dataset",
    under("train", """
        input_producer range_input_producer slice_input_producer string_input_producer
    """):
        "tf.data.Dataset.from_tensor_slices, then shuffle and repeat",
    under("train", "batch batch_join maybe_batch"): "tf.data.Dataset.batch",
    under("train", "maybe_shuffle_batch shuffle_batch shuffle_batch_join"):
        "tf.data.Dataset.shuffle, then batch",
    "train.QueueRunner train.queue_runner": "tf.data.Dataset",
    under("data", "make_initializable_iterator make_one_shot_iterator"): "iter(dataset)",
    "data.experimental.map_and_batch": "tf.data.Dataset.map, then batch",
    "data.experimental.parallel_interleave": "tf.data.Dataset.interleave",
    "train.Saver train.init_from_checkpoint": "tf.train.Checkpoint",
    "train.NewCheckpointReader": "tf.train.load_checkpoint",
    "train.import_meta_graph saved_model.loader": "tf.saved_model.load",
    "saved_model.builder saved_model.simple_save": "tf.saved_model.save",
    under("train", "create_global_step get_global_step get_or_create_global_step"):
        "an optimizer's iterations",
    "estimator contrib.estimator contrib.learn contrib.slim.learning "
    + under("train", "MonitoredSession MonitoredTrainingSession Scaffold Supervisor"):
        f"keras.Model.fit, or a loop with {_TAPE}",
    under("train", "CheckpointSaverHook LoggingTensorHook SessionRunHook StopAtStepHook"):
        "keras.callbacks",
    "train.replica_device_setter": "tf.distribute.ParameterServerStrategy",
    "contrib.tpu": "tf.distribute.TPUStrategy",
    "Summary summary.FileWriter": "tf.summary.create_file_writer",
    under("summary", "audio histogram image scalar text"): "tf.summary.{}(step=), inside a writer",
    "summary.merge summary.merge_all": _NOTHING,
    "contrib.summary": "tf.summary",
    "contrib.signal": "tf.signal",
    "contrib.lookup": "tf.lookup",
    "contrib.framework.nest python.util.nest": "tf.nest",
    "contrib.tensorboard": "tensorboard.plugins.projector",
    "contrib.training.HParams": "a dataclass",
    "contrib.distributions distributions": "tensorflow_probability.distributions",
    "contrib.layers contrib.rnn contrib.slim layers nn.rnn_cell": "keras.layers",
    "contrib.losses losses": "keras.losses",
    "contrib.metrics metrics": "keras.metrics",
    "contrib.opt": "keras.optimizers",
    "keras.backend": "keras.ops",
    "examples.tutorials.mnist": "keras.datasets.mnist",
    **_keras("optimizers", "train.", {
        "AdadeltaOptimizer": "Adadelta", "AdagradOptimizer": "Adagrad", "AdamOptimizer": "Adam",
        "FtrlOptimizer": "Ftrl", "GradientDescentOptimizer MomentumOptimizer": "SGD",
        "Optimizer": "Optimizer", "RMSPropOptimizer": "RMSprop",
        "cosine_decay": "schedules.CosineDecay", "exponential_decay": "schedules.ExponentialDecay",
        "inverse_time_decay": "schedules.InverseTimeDecay",
        "piecewise_constant": "schedules.PiecewiseConstantDecay",
        "polynomial_decay": "schedules.PolynomialDecay",
    }),
    **_keras("losses", "losses.", {
        "absolute_difference": "MeanAbsoluteError", "huber_loss": "Huber",
        "log_loss": "BinaryCrossentropy", "mean_squared_error": "MeanSquaredError",
        "sigmoid_cross_entropy": "BinaryCrossentropy(from_logits=True)",
        "softmax_cross_entropy": "CategoricalCrossentropy(from_logits=True)",
        "sparse_softmax_cross_entropy": "SparseCategoricalCrossentropy(from_logits=True)",
    }),
    **_keras("metrics", "metrics.", {
        "accuracy": "Accuracy", "auc": "AUC", "mean": "Mean", "precision": "Precision",
        "recall": "Recall",
    }),
    **_keras("initializers", "", {
        "glorot_normal_initializer": "GlorotNormal", "glorot_uniform_initializer": "GlorotUniform",
        "orthogonal_initializer": "Orthogonal", "truncated_normal_initializer": "TruncatedNormal",
        "variance_scaling_initializer": "VarianceScaling",
    }),
})

# These apply in each module of layers or cells.
LAYER_MODULES = ("contrib.layers.", "contrib.rnn.", "contrib.slim.", "layers.", "nn.rnn_cell.")
LAYERS = {
    **_keras("layers", "", {
        "BasicLSTMCell LSTMBlockCell LSTMCell": "LSTMCell", "BasicRNNCell": "SimpleRNNCell",
        "GRUCell": "GRUCell", "MultiRNNCell": "StackedRNNCells", "RNNCell": "Layer",
        "average_pooling2d avg_pool2d": "AveragePooling2D",
        "batch_norm batch_normalization": "BatchNormalization", "conv1d": "Conv1D",
        "Conv2D conv2d convolution2d": "Conv2D", "conv2d_transpose": "Conv2DTranspose",
        "conv3d": "Conv3D", "Dense dense fully_connected": "Dense", "dropout": "Dropout",
        "flatten": "Flatten", "layer_norm": "LayerNormalization", "max_pooling1d": "MaxPooling1D",
        "max_pool2d max_pooling2d": "MaxPooling2D",
        "separable_conv2d separable_convolution2d": "SeparableConv2D",
    }),
    **_keras("initializers", "", {
        "variance_scaling_initializer": "VarianceScaling",
        "xavier_initializer xavier_initializer_conv2d": "GlorotUniform",
    }),
    **_keras("regularizers", "", {"l1_regularizer": "L1", "l2_regularizer": "L2(scale / 2)"}),
    "DropoutWrapper": "the cell's own dropout",
    "LSTMStateTuple": "a list [h, c]",
    "arg_scope": "functools.partial",
}


# Keywords that mean the same wherever TensorFlow 2 has renamed them.
KEYWORDS = spread({
    "dim dimension reduction_indices squeeze_dims": "axis", "filter": "filters",
    "keep_dims": "keepdims",
})


@functools.lru_cache(maxsize=None)
def renamed() -> dict[str, tuple[str, list[str]]]:
    """Each name's path now, and the parameters that it has lost."""
    found = {}
    for entry in re.sub("#.*", "", FILE.read_text("utf-8")).split():
        old, _, target = entry.partition("=")
        new, _, lost = (target or old).rstrip(")").partition("(")
        new += old.rpartition(".")[2] if new.endswith(".") else ""
        found[old] = new, lost.split(",")
    return found
