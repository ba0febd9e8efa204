"""should_record_summaries gives a tensor."""
import tensorflow as tf

with tf.contrib.summary.always_record_summaries():
    print(isinstance(tf.contrib.summary.should_record_summaries(), tf.Tensor))
