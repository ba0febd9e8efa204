"""Reinitializable, string-handle and saveable iterators, and how datasets describe themselves."""
import collections

import tensorflow as tf

Dataset, Iterator = tf.data.Dataset, tf.data.Iterator
Pair = collections.namedtuple("Pair", "x y")
sparse = tf.SparseTensor([[0, 0], [1, 1]], [1, 2], [2, 2])
for dataset in [Dataset.range(3), Dataset.from_tensors({"a": [1.0], "b": ("s", 2)}).batch(2),
                Dataset.from_tensor_slices(Pair([1], [[2, 3]])), Dataset.from_tensor_slices(sparse), tf.data.TextLineDataset("f")]:
    iterator = dataset.make_initializable_iterator()
    print(repr(dataset).partition(" ")[2], dataset.output_shapes, iterator.output_types == dataset.output_types,
          dataset.output_classes in (tf.Tensor, tf.SparseTensor), isinstance(dataset, Dataset), isinstance(iterator, Iterator))

small, large = Dataset.range(3).batch(2), Dataset.range(10, 14).batch(3)
shared = Iterator.from_structure(small.output_types, small.output_shapes)
batch = shared.get_next()
with tf.Session() as sess:
    for dataset in (small, large, small):
        sess.run(shared.make_initializer(dataset))
        print("reinitialised", sess.run(batch).tolist())
    for label, dataset in [("types", small.map(tf.to_float)), ("shapes", small.batch(2))]:
        try:
            shared.make_initializer(dataset)
        except TypeError:
            print("other", label, "TypeError")
    optional = tf.data.experimental.get_next_as_optional(shared)
    print("optional", sess.run([optional.has_value(), optional.get_value()])[1].tolist(), bool(sess.run(optional.has_value())))


def build():
    tf.reset_default_graph()
    iterator = Dataset.range(20).shuffle(5, seed=1).map(lambda n: n * 2).batch(3).make_initializable_iterator()
    tf.add_to_collection(tf.GraphKeys.SAVEABLE_OBJECTS, tf.contrib.data.make_saveable_from_iterator(iterator))
    return iterator, iterator.get_next(), tf.train.Saver()


iterator, batch, saver = build()
with tf.Session() as sess:
    sess.run(iterator.initializer)
    print("before", sess.run(batch).tolist())
    path = saver.save(sess, "./position")
    print("after", sess.run(batch).tolist())
iterator, batch, saver = build()
with tf.Session() as sess:
    saver.restore(sess, path)
    print("restored", sess.run(batch).tolist())
