"""What the sweep cannot show about the adapted ops: hosts, GPUs and pipelines."""

from unittest import mock

import numpy as np
import pytest
import tensorflow as tf

import tfcompat
from tests.support.programs import output, python
from tfcompat import backend, versions

RELEASE = versions.loaded_release()


@pytest.mark.skipif(RELEASE == (1, 13), reason="its kernels decide")
@pytest.mark.parametrize("device, places", [("/gpu:0", [3, 3]), ("/cpu:0", [3, 7])])
def test_pooled_indices_count_as_they_did_on_that_device(device, places):
    config = backend.tf.config.experimental
    with tfcompat.graph(), tf.Session(config=tf.ConfigProto(allow_soft_placement=True)) as sess:
        images = np.arange(8, dtype="float32").reshape(2, 2, 2, 1)
        with mock.patch.object(config, "get_visible_devices", lambda _: ["one"]), tf.device(device):
            pool = tf.nn.max_pool_with_argmax(images, [1, 2, 2, 1], [1, 2, 2, 1], "SAME")
        assert sess.run(pool.argmax).ravel().tolist() == places


@pytest.mark.skipif(RELEASE < (2, 4), reason="a host is a TensorFlow 2 program")
def test_a_host_keeps_its_ops_and_its_legacy_code_gets_the_old_ones(script, tmp_path):
    program = script("""
        import tensorflow
        from tensorflow.python.ops import gen_math_ops

        cast = gen_math_ops.cast
        import tfcompat.v1 as tf

        nan = tensorflow.constant([float("nan")] * 32)
        print(tf.maximum(1.0, nan).numpy()[0], tensorflow.maximum(1.0, nan).numpy()[0])
        print(tf.cast([300.0] * 32, tf.uint8).numpy()[0], gen_math_ops.cast is cast)
    """)
    assert output(python(program, cwd=tmp_path)) == "1.0 nan\n44 True\n"


@pytest.mark.skipif(RELEASE < (2, 4), reason="pipelines are sped up on TensorFlow 2")
def test_a_map_with_adapted_ops_is_still_sped_up(script, command, tmp_path):
    program = script("""
        import numpy as np
        import tensorflow as tf

        def prepare(image):
            image = tf.maximum(image, tf.image.flip_left_right(image))
            image = tf.concat([tf.minimum(300.0, image)], 0, name="alone")
            return tf.cast(tf.sign(image, "sign") * image, tf.uint8)

        images = np.tile(np.float32([1, 400]).reshape(1, 1, 2, 1), [64, 1, 1, 1])
        batches = tf.data.Dataset.from_tensor_slices(images).map(prepare).batch(32)
        print(np.unique(tf.Session().run(batches.make_one_shot_iterator().get_next())))
    """)
    done = command("run", "--explain", program, cwd=tmp_path)
    assert output(done) == "[44]\n" and ": sped up" in done.stderr
