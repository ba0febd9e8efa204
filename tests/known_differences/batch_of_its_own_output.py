"""A generator that hands batch its own last output gets the same tensors again."""
import tensorflow as tf

def batches(tensor):
    while True:
        tensor = tf.train.batch([tensor], 2)
        yield tensor


stream = batches(tf.train.range_input_producer(8).dequeue())
print(next(stream).shape, next(stream).shape)
