"""A Keras wrapper lists each variable once, where 1.13.1 repeated some."""
import tensorflow as tf

cell = tf.nn.rnn_cell.BasicRNNCell(2)
cell(tf.ones([1, 2]), tf.ones([1, 2]))
print(len(tf.keras.layers.StackedRNNCells([cell, cell]).trainable_variables))
