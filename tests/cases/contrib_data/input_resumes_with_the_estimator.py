"""With CheckpointInputPipelineHook, a second call of `train` goes on where the first stopped."""
import tensorflow as tf


def inputs():
    iterator = tf.data.make_initializable_iterator(tf.data.Dataset.range(1, 100))
    tf.add_to_collection(tf.GraphKeys.TABLE_INITIALIZERS, iterator.initializer)
    return iterator.get_next()


def model_fn(features, mode):
    total = tf.get_variable("total", initializer=tf.constant(0, tf.int64))
    step = tf.group(total.assign_add(features), tf.train.get_global_step().assign_add(1))
    return tf.estimator.EstimatorSpec(mode, loss=tf.constant(0.0), train_op=step)


estimator = tf.estimator.Estimator(model_fn, "model")
for _ in range(2):
    estimator.train(inputs, [tf.contrib.data.CheckpointInputPipelineHook(estimator)], steps=2)
    print(estimator.get_variable_value("total"))
