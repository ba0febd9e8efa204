"""One variable that a checkpoint holds as two, and the layers of a UniqueNameTracker."""
import tempfile

import tensorflow as tf

tf.enable_eager_execution()
whole = tf.Variable([1.0, 2.0, 3.0])
parts = tf.contrib.checkpoint.split_dependency(
    ["head", "tail"], [tf.float32] * 2, lambda buffer: buffer.update(head=whole[:1], tail=whole[1:]),
    lambda buffer: whole.assign(tf.concat([buffer["head"], buffer["tail"]], 0)))
split, prefix = tf.train.Checkpoint(**parts), tempfile.mkdtemp() + "/model"
first = split.save(prefix)
whole.assign([4.0, 5.0, 6.0])
plain = tf.train.Checkpoint(head=tf.Variable([0.0]), tail=tf.Variable([0.0, 0.0]))
plain.restore(split.save(prefix)).assert_consumed()
split.restore(first).assert_consumed()
print(plain.head.numpy().tolist(), plain.tail.numpy().tolist(), whole.numpy().tolist())

tracker = tf.contrib.checkpoint.UniqueNameTracker()
for units in (2, 3):
    tracker.track(tf.keras.layers.Dense(units), "dense")(tf.ones([1, 1]))
print([layer.units for layer in tracker.layers], [each.shape.as_list() for each in tracker.trainable_weights])
