"""A graph, converted and then run by the Lite interpreter."""
import os
import sys

import numpy as np
import tensorflow as tf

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
