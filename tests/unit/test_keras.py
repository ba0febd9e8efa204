"""What a case cannot pin, because 1.13.1's own results vary from run to run."""

import numpy as np
import pytest
import tensorflow as tf

import tfcompat
from tfcompat.backend import features


@pytest.mark.skipif(features.HAS_CONTRIB, reason="TensorFlow 1's own optimizers still race")
@pytest.mark.parametrize(
    "name, weight, saved_arrays",
    [
        ("SGD", 1.0833, 2),
        ("RMSprop", 2.8261, 1),
        ("Adagrad", 0.8800, 1),
        ("Adam", 1.8333, 4),
        ("Adamax", 0.6939, 3),
        ("Nadam", 3.2985, 3),
    ],
)
def test_three_decayed_steps_end_where_they_did_on_1_13(name, weight, saved_arrays):
    with tfcompat.graph(), tf.Session():
        layer = tf.keras.layers.Dense(1, input_dim=1, use_bias=False, kernel_initializer="zeros")
        model = tf.keras.Sequential([layer])
        decay = {} if name == "Nadam" else {"decay": 1.0}
        model.compile(getattr(tf.keras.optimizers, name)(1.0, **decay), lambda _, guess: -guess)
        model.fit(np.ones((3, 1)), np.ones(3), 1, verbose=0)
        assert model.get_weights()[0].item() == pytest.approx(weight, abs=1e-3)
        assert tf.keras.backend.get_value(model.optimizer.iterations) == 3
        assert len(model.optimizer.get_weights()) == saved_arrays
