"""What a probe can use besides `tf`: inputs, and ways to get a result out of a stateful thing."""

import itertools
import logging.handlers
import os  # noqa: F401
from pathlib import Path
from unittest import mock

import numpy as np
import tensorflow as tf
from numpy import inf, nan  # noqa: F401

from tests.sweep.describing import Steps, leaves

_TYPES = {"f": "float32", "i": "int32", "c": "complex64", "U": "string", "S": "string"}


class Inputs:
    """The inputs of the probe that is running. In a graph they are fed, so nothing is folded."""

    def start(self, known_shape):
        self.known_shape, self.tensors, self.feeds = known_shape, [], {}
        self.random = np.random.RandomState(0)
        self.tape = None


inputs = Inputs()


def fed(value, dtype=None):
    value = np.asarray(value)
    dtype = tf.as_dtype(dtype or _TYPES.get(value.dtype.kind, value.dtype))
    value = value.astype(dtype.as_numpy_dtype)
    if tf.executing_eagerly():
        tensor = tf.constant(value, dtype)
        if inputs.tape and dtype.is_floating:
            inputs.tape.watch(tensor)
    else:
        tensor = tf.placeholder(dtype, inputs.known_shape(value.shape))
        inputs.feeds[tensor] = value
    inputs.tensors.append(tensor)
    return tensor


def array(*shape):
    return np.asarray(inputs.random.randn(*shape), np.float32)


def real(*shape):
    return fed(array(*shape))


def unit(*shape):
    """Numbers between 0.05 and 0.95."""
    return fed(inputs.random.uniform(0.05, 0.95, shape))


def pixels(*shape):
    return fed(inputs.random.randint(0, 256, shape), tf.uint8)


def flags(*shape):
    return fed(inputs.random.rand(*shape) < 0.5)


def complexes(*shape):
    return fed(array(*shape) + 1j * array(*shape))


def longs(value):
    return fed(value, tf.int64)


def definite():
    root = array(3, 3)
    return fed(root.dot(root.T) + np.eye(3))


def sparse():
    return tf.SparseTensor([[0, 0], [0, 2], [2, 1], [2, 2]], real(4), [4, 3])


def ids():
    return tf.SparseTensor([[0, 0], [0, 1], [2, 0]], longs([1, 3, 1]), [4, 2])


def variable(*shape):
    return tf.Variable(array(*shape))


def jpeg():
    return tf.image.encode_jpeg(pixels(16, 16, 3))


def png(channels=3):
    return tf.image.encode_png(pixels(4, 4, channels))


def features():
    """For feature columns."""
    return {
        "x": fed([[0.5], [2.0], [-1.0]]),
        "s": fed([["a", "b"], ["c", ""], ["z", "a"]]),
        "i": longs([[1, 2], [0, -1], [3, 3]]),
        "w": fed([[1.0, 2.0], [3.0, 0.0], [0.5, 0.5]]),
    }


def example():
    message = tf.train.Example()
    message.features.feature["x"].float_list.value.extend([1.5, 2.5])
    message.features.feature["i"].int64_list.value.extend([1, 2, 3])
    return message.SerializeToString()


def sequence_example():
    message = tf.train.SequenceExample()
    message.context.feature["n"].int64_list.value.append(2)
    for step in (0.5, 1.5):
        message.feature_lists.feature_list["x"].feature.add().float_list.value.append(step)
    return message.SerializeToString()


def file(name="words.txt", text="a\nb\nc\n"):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text)
    return name


def record_file():
    with tf.python_io.TFRecordWriter("records") as writer:
        writer.write(example())
    return "records"


def checkpoint():
    """A checkpoint in the folder `saved`, with one variable `v`."""
    with tf.Graph().as_default(), tf.Session() as sess:
        sess.run(tf.Variable([1.0, 2.0], name="v").initializer)
        return tf.train.Saver().save(sess, "saved/model", 7)


def small_graph():
    with tf.Graph().as_default() as graph:
        tf.identity(tf.add(tf.constant(1.0, name="a"), tf.constant(2.0, name="b"), "c"), "d")
    return graph.as_graph_def()


def cell(size=2):
    return tf.nn.rnn_cell.GRUCell(size)


def small_model():
    return tf.keras.Sequential([tf.keras.layers.Dense(1, None, True, "ones", input_shape=[2])])


def let(*values_then_use):
    """Calls the last argument with the others, so that a probe can use a value twice."""
    *values, use = values_then_use
    return use(*values)


def last(*values):
    return values[-1]


def inside(context, build):
    with context:
        return build()


def names(things):
    return [each.name for each in things]


def updated(metric):
    value, update = metric
    return Steps(update, update, value)


def after(step, *results):
    """The results once `step` has been run."""
    return Steps(lambda fetch: last(fetch(leaves(step)), None), *results)


def normalised(result):
    """A layer's result, and its variables after one update."""
    updates = tf.get_collection(tf.GraphKeys.UPDATE_OPS)
    return after([result, *updates], result, tf.global_variables())


def trained(optimizer, rows=None):
    weights = tf.get_variable("weights", initializer=array(4, 2))

    def loss():
        return tf.reduce_sum(tf.square((weights if rows is None else tf.gather(weights, rows)) - 1))

    step = tf.train.get_or_create_global_step()
    if tf.executing_eagerly():
        return last([optimizer.minimize(loss, step) for _ in range(3)], weights)
    update = optimizer.minimize(loss(), step)
    return Steps(*[lambda fetch: last(fetch([update]), None)] * 3, weights)


def numbers(count=6):
    return tf.data.Dataset.range(count)


def records(dataset, most=4):
    if tf.executing_eagerly():
        return list(itertools.islice(dataset, most))
    iterator = dataset.make_initializable_iterator()
    return after(iterator.initializer, dequeued(iterator.get_next(), most))


def dequeued(tensors, most=3):
    """Fetches repeatedly, with the graph's queue runners at work."""

    def take(fetch):
        coordinator, taken = tf.train.Coordinator(), []
        threads = tf.train.start_queue_runners(coord=coordinator)
        with coordinator.stop_on_exception():
            while len(taken) < most:
                taken.append(fetch([each for each in leaves(tensors) if not isinstance(each, str)]))
        coordinator.request_stop()
        coordinator.join(threads)
        return taken

    return Steps(take, lambda _: [each.shape for each in leaves(tensors) if hasattr(each, "shape")])


def parsed(summary, pick=lambda value: value):
    return Steps(lambda fetch: list(map(pick, tf.Summary.FromString(fetch([summary])[0]).value)))


def rate(schedule):
    """Eagerly, a learning rate is a function."""
    return schedule() if callable(schedule) else schedule


def logged(log):
    logger, kept = logging.getLogger("tensorflow"), logging.handlers.BufferingHandler(100)
    with mock.patch.multiple(logger, handlers=[kept], propagate=False):
        logger.setLevel(logging.DEBUG)
        log()
        logger.setLevel(logging.ERROR)
    return [(each.levelname, each.getMessage()) for each in kept.buffer]


def exit_code(run):
    try:
        run()
    except SystemExit as ending:
        return ending.code


def flag(define, argument):
    """The value of the flag `f` on a command line with one argument."""
    values = tf.flags.FlagValues()
    define(values)
    try:
        values(["program", argument])
    except tf.flags.IllegalFlagValueError:
        return "refused"
    return values.f


def in_session(use):
    """The result of `use(session)`, once the variables have their values."""
    return Steps(lambda _: use(tf.get_default_session()))
