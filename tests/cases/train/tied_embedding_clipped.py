"""An embedding that is also the output layer has a sparse gradient, whose slices give the norm."""
import numpy as np
import tensorflow as tf

table = tf.Variable(np.arange(12, dtype="float32").reshape(4, 3) / 10)
hidden = tf.nn.embedding_lookup(table, [1, 1, 3])
loss = tf.reduce_sum(tf.square(tf.matmul(hidden, table, transpose_b=True)))
gradients = tf.gradients(loss, [table])
clipped, norm = tf.clip_by_global_norm(gradients, 1.0)
train = tf.train.MomentumOptimizer(0.1, 0.9).apply_gradients([(clipped[0], table)])
print(type(gradients[0]).__name__)
with tf.Session() as session:
    session.run(tf.global_variables_initializer())
    print(session.run(gradients[0]).indices.tolist(), "%.4f" % session.run(norm))
    session.run(train)
    print(" ".join("%.4f" % each for each in session.run(table).ravel()))
