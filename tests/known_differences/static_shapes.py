"""A few results know less about their shape."""
import tensorflow as tf

print(tf.linalg.matvec(tf.ones([2, 3]), tf.placeholder(tf.float32)).shape)
print(tf.linalg.expm(tf.placeholder(tf.float32, [None, 3])).shape)
print(tf.ragged.constant([[1, 2], [3]]).to_tensor().shape)
