"""An iterator's checkpoint holds its dataset, so it restores with no initializer."""
import tensorflow as tf


def build(stop):
    tf.reset_default_graph()
    iterator = tf.data.Iterator.from_structure(tf.int64, [None])
    train = iterator.make_initializer(tf.data.Dataset.range(0, 2 * stop, 2).batch(2))
    saveable = tf.data.experimental.make_saveable_from_iterator(iterator)
    rows = tf.placeholder(tf.int64, [None])
    test = iterator.make_initializer(tf.data.Dataset.from_tensor_slices(rows).batch(1))
    return train, test, rows, iterator.get_next(), tf.train.Saver([saveable])


def rest(session, batch):
    batches = []
    try:
        while True:
            batches.append(session.run(batch).tolist())
    except tf.errors.OutOfRangeError:
        return batches


train, test, rows, batch, saver = build(8)
with tf.Session() as session:
    session.run(train)
    print(session.run(batch))
    saver.save(session, "./train")
    session.run(test, {rows: [7, 5, 3]})
    print(session.run(batch))
    saver.save(session, "./test")

# The checkpoint's dataset counts, not the one that the code now builds.
train, test, rows, batch, saver = build(100)
with tf.Session() as session:
    saver.restore(session, "./train")
    print(session.run(batch))
    saver.save(session, "./again")
    saver.restore(session, "./test")
    print(rest(session, batch))
with tf.Session() as session:
    saver.restore(session, "./again")
    print(rest(session, batch))
