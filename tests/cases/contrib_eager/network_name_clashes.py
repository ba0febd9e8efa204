"""A Network refuses a name that is taken, and a layer whose owner is gone."""
import gc

import tensorflow as tf

tfe = tf.contrib.eager

with tf.variable_scope("outer"):
    taken, free = (tfe.Sequential([tf.layers.Dense(1)], name) for name in ("taken", "free"))
    with tf.variable_scope("taken"):
        pass
shared = tf.layers.Dense(1)
owner = tfe.Sequential([shared])
borrower = tfe.Sequential([shared])
del owner
gc.collect()

for network in taken, free, borrower:
    try:
        network(tf.ones([1, 1]))
        print(network.variables[0].name)
    except ValueError:
        print("refused")
