"""The private optimizer_v2 classes follow today's rules."""
import tensorflow as tf
from tensorflow.python.keras.optimizer_v2 import nadam

weight = tf.Variable(1., use_resource=True)
step = nadam.Nadam(0.1).apply_gradients([(tf.constant(2.), weight)])
with tf.Session() as sess:
    sess.run(tf.global_variables_initializer())
    sess.run(step)
    print(float(sess.run(weight)))
