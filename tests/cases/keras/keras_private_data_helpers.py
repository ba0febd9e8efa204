"""Custom training loops check their data with the helpers of `tensorflow.python.keras`."""
import numpy as np
import tensorflow as tf
from tensorflow.python.keras.engine import base_layer_utils, training_utils as utils
from tensorflow.python.keras.layers.local import make_2d

x, = utils.standardize_input_data({"x": np.arange(4.0)}, ["x"], [(None, 1)], False)
y = utils.standardize_single_array(np.array([0, 1, 1, 0]))
print(x.shape, y.shape, utils.check_num_samples([x]))
print(utils.standardize_class_weights({0: 1}, ["y"]), utils.standardize_sample_weights(None, ["y"]))
print([float(each) for each in utils.standardize_weights(y, class_weight={0: 1.0, 1: 3.0})])
np.random.seed(0)
print(utils.batch_shuffle(np.arange(7), 2).tolist())
utils.check_array_lengths([x], [y])
utils.check_loss_and_target_compatibility([y], [None], [(None, 1)])
try:
    utils.check_array_lengths([x], [y[:2]])
except ValueError:
    print("lengths differ")
print(base_layer_utils.unique_layer_name("block"), base_layer_utils.unique_layer_name("block"))
fed = tf.placeholder(tf.float32, [2])
try:
    len(fed)
except TypeError:
    print("no length", hasattr(fed, "__len__"))
with tf.Session() as session:
    print(session.run(make_2d(tf.ones([2, 3, 4]), 2)).shape)
