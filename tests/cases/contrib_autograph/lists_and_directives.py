"""AutoGraph's list functions work without conversion, and its directives then do nothing."""
import tensorflow as tf

autograph = tf.contrib.autograph
rows = [tf.constant([1, 2]), tf.constant([3, 4])]
print(autograph.set_element_type(rows, tf.int32), autograph.set_loop_options(maximum_iterations=3))
array = autograph.tensor_list(rows, use_tensor_array=True)
with tf.Session() as sess:
    print(sess.run(autograph.stack(array)).tolist())
