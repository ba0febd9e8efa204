"""The two sources of LMDB records give a key and a value, and open no file until they run."""
import tensorflow as tf

with tf.Graph().as_default():
    pairs = tf.contrib.data.LMDBDataset("absent.mdb")
    print([each.name for each in pairs.output_types], [each.as_list() for each in pairs.output_shapes])
    key, value = tf.LMDBReader().read(tf.train.string_input_producer(["absent.mdb"]))
    print(key.dtype.name, value.dtype.name, value.shape.as_list())
