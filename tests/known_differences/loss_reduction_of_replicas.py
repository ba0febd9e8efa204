"""The losses of replicas are always summed."""
import tensorflow as tf

print(tf.distribute.get_loss_reduction().name)
