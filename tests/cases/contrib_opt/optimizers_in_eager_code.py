"""contrib.opt's optimizers take eager steps."""
import numpy as np
import tensorflow as tf

tf.enable_eager_execution()
opt = tf.contrib.opt
for optimizer in [opt.LazyAdamOptimizer(lambda: 0.1), opt.NadamOptimizer(0.1), opt.AdaMaxOptimizer(0.1),
                  opt.AdamWOptimizer(0.05, 0.1), opt.MomentumWOptimizer(0.05, 0.1, 0.9), opt.AdamGSOptimizer(2, 0.1)]:
    table, scale = tf.Variable([[1.0], [2.0], [3.0]]), tf.Variable([0.5])
    for rows in ([0], [1], [0, 1]):
        optimizer.minimize(lambda: tf.nn.l2_loss(tf.gather(table, rows) * scale - 2), var_list=[table, scale])
    print(type(optimizer).__name__, np.round(np.append(table.numpy(), scale.numpy()).astype(float), 5).tolist())
