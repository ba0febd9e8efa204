"""A row of logits with a NaN, or with no finite maximum, gives NaN throughout."""
import tensorflow as tf

nan, inf = float("nan"), float("inf")
logits = tf.constant([[0, nan, 0], [0, nan, nan], [0, inf, 0], [-inf] * 3, [0, -inf, 0], [0, inf, -inf]])
shares = tf.contrib.sparsemax.sparsemax(logits)
with tf.Session() as session:
    for row in session.run(shares).tolist():
        print(row)
print(shares.shape.as_list())
