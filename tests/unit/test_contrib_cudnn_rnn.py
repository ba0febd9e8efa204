"""The cuDNN layers, against what 1.13.1's own converters and compatible cells made of the weights.

1.13.1 cannot run the layers without a GPU. `cases/files/sequences/make.py` wrote the references.
"""

from pathlib import Path

import numpy as np
import pytest
import tensorflow as tf

import tfcompat
from tfcompat.backend import features
from tfcompat.errors import UnsupportedError

pytestmark = pytest.mark.skipif(features.HAS_CONTRIB, reason="TensorFlow 1's own layers need a GPU")

CHECKPOINT = str(Path(__file__).parents[1] / "cases" / "files" / "sequences" / "cudnn")


@pytest.fixture(scope="module")
def recorded():
    with np.load(f"{CHECKPOINT}.npz") as arrays:
        return dict(arrays)


@pytest.fixture
def sess():
    with tfcompat.graph(), tf.Session() as session:
        yield session


@pytest.fixture(params=["unidirectional", "bidirectional"])
def direction(request):
    return request.param


@pytest.fixture(params=["CudnnLSTM", "CudnnGRU", "CudnnRNNTanh", "CudnnRNNRelu"])
def kind(request):
    return request.param


def classes(kind):
    cudnn = tf.contrib.cudnn_rnn
    return {
        "CudnnLSTM": (
            cudnn.CudnnLSTM,
            cudnn.CudnnLSTMSaveable,
            cudnn.CudnnParamsFormatConverterLSTM,
        ),
        "CudnnGRU": (cudnn.CudnnGRU, cudnn.CudnnGRUSaveable, cudnn.CudnnParamsFormatConverterGRU),
        "CudnnRNNTanh": (
            cudnn.CudnnRNNTanh,
            cudnn.CudnnRNNTanhSaveable,
            cudnn.CudnnParamsFormatConverterTanh,
        ),
        "CudnnRNNRelu": (
            cudnn.CudnnRNNRelu,
            cudnn.CudnnRNNReluSaveable,
            cudnn.CudnnParamsFormatConverterRelu,
        ),
    }[kind]


def contents(checkpoint, scope):
    names = [name for name, _ in tf.train.list_variables(checkpoint) if name.startswith(scope)]
    return {name: tf.train.load_variable(checkpoint, name) for name in names}


def test_an_old_checkpoint_gives_the_same_outputs(kind, direction, sess, recorded):
    name = f"{kind}_{direction}"
    layer = classes(kind)[0](2, 3, direction=direction, name=name)
    assert isinstance(layer, tf.contrib.cudnn_rnn.python.layers.cudnn_rnn._CudnnRNN)
    results = layer(tf.placeholder_with_default(recorded["inputs"], [None, None, 4]))
    assert [each.name for each in layer.trainable_variables] == [f"{name}/opaque_kernel:0"]
    for stored in (None, [layer.saveable], [layer.kernel]):
        sess.run(tf.global_variables_initializer())
        tf.train.Saver(stored).restore(sess, CHECKPOINT)
        outputs, state = sess.run(results)
        np.testing.assert_allclose(outputs, recorded[name], atol=1e-5)
        np.testing.assert_allclose(state, recorded[f"{name}_state"], atol=1e-5)


def test_a_new_checkpoint_has_the_same_contents(kind, direction, sess):
    name = f"{kind}_{direction}"
    old = contents(CHECKPOINT, name)
    vector = tf.Variable(old[f"{name}/opaque_kernel"], name=f"{name}/opaque_kernel")
    _, saveable, converter = classes(kind)
    stored = [vector, saveable(vector, 2, 3, 4, direction=direction, scope=name)]
    sess.run(vector.initializer)
    new = contents(tf.train.Saver(stored).save(sess, "./new"), name)
    assert set(new) == set(old)
    for key in old:
        np.testing.assert_allclose(new[key], old[key], atol=1e-6)

    convert = converter(2, 3, 4, direction=direction)
    kernels, biases = convert.opaque_to_tf_canonical(vector)
    again = convert.opaque_to_tf_canonical(convert.tf_canonical_to_opaque(kernels + biases))
    for before, after in zip(*sess.run([kernels + biases, again[0] + again[1]])):
        np.testing.assert_allclose(after, before, atol=1e-6)


def test_a_sequence_can_be_continued_from_its_state(sess, recorded):
    layer, inputs = tf.contrib.cudnn_rnn.CudnnLSTM(2, 3), tf.constant(recorded["inputs"])
    whole, (_, state) = layer(inputs)[0], layer(inputs[:1])
    rest, _ = layer(inputs[1:], state)
    sess.run(tf.global_variables_initializer())
    assert layer.kernel.op.name == "cudnn_lstm/opaque_kernel"
    np.testing.assert_allclose(*sess.run([rest, whole[1:]]), atol=1e-6)


def test_a_reused_layer_trains_and_is_saved_once(sess, recorded):
    outputs = []
    for reuse in (None, True):
        with tf.variable_scope("model", reuse=reuse):
            layer = tf.contrib.cudnn_rnn.CudnnGRU(2, 3, dropout=0.5, seed=1, name="gru")
            outputs.append(layer(tf.constant(recorded["inputs"]), training=not reuse)[0])
    losses = [tf.reduce_mean(tf.square(each - 0.5)) for each in outputs]
    step = tf.train.AdamOptimizer(0.05).minimize(losses[0])
    sess.run(tf.global_variables_initializer())
    assert sess.run(losses[0]) != sess.run(losses[0])
    first = sess.run(losses[1])
    assert sess.run(losses[1]) == first
    for _ in range(30):
        sess.run(step)
    assert sess.run(losses[1]) < first / 4
    saved = contents(tf.train.Saver().save(sess, "./new"), "model/gru/opaque_kernel")
    assert len(saved) == 3


def test_a_layer_runs_eagerly(recorded):
    layer, name = tf.contrib.cudnn_rnn.CudnnGRU(2, 3), "CudnnGRU_unidirectional"
    layer.build([None, None, 4])
    layer.kernel.assign(tf.train.load_variable(CHECKPOINT, f"{name}/opaque_kernel"))
    outputs, _ = layer(tf.constant(recorded["inputs"]))
    np.testing.assert_allclose(outputs.numpy(), recorded[name], atol=1e-5)


def test_skipping_the_input_projection_is_refused(sess):
    with pytest.raises(UnsupportedError, match="linear_input"):
        tf.contrib.cudnn_rnn.CudnnGRU(1, 3, "skip_input")(tf.zeros([2, 2, 3]))
    with pytest.raises(ValueError, match="sideways"):
        tf.contrib.cudnn_rnn.CudnnGRU(1, 3, direction="sideways")
