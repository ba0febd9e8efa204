"""A one-shot iterator can use a value that has been through check_numerics."""

import tensorflow as tf

with tf.Graph().as_default(), tf.Session() as session:
    for value in (2.0, float("nan")):
        dataset = tf.data.Dataset.from_tensors(tf.check_numerics(value, "not a number"))
        try:
            print(session.run(dataset.make_one_shot_iterator().get_next()))
        except tf.errors.InvalidArgumentError:
            print("InvalidArgumentError")
