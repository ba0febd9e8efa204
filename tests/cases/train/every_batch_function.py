"""Every batch function, and every kind of source before one, in eager mode."""
import os

import tensorflow as tf

EAGER = "TWIN" not in os.environ  # the reference: the same pipelines in a real 1.13.1 graph
if EAGER:
    tf.enable_eager_execution()
REST = {"allow_smaller_final_batch": True}


def numbers(first):
    with open("%d.txt" % first, "w") as out:
        out.writelines("%d\n" % n for n in range(first, first + 7))
    _, line = tf.TextLineReader().read(tf.train.string_input_producer(["%d.txt" % first], 1))
    return tf.string_to_number(line, tf.int32)


def drain(next_batch):
    got = []
    try:
        if not EAGER:
            batch = next_batch()
            with tf.train.MonitoredSession() as sess:
                while True:
                    got.append(sess.run(batch).tolist())
        while EAGER:
            got.append(next_batch().numpy().tolist())
    except tf.errors.OutOfRangeError:
        pass
    tf.reset_default_graph()
    return got


def summary(got):
    return [len(batch) for batch in got], sorted(sum(got, []))


train = tf.train
n = numbers(0)
odd = n % 2 > 0
print("maybe_batch", drain(lambda: train.maybe_batch([n], odd, 2, **REST)))
n = numbers(0)
odd = n % 2 > 0
print("maybe_shuffle_batch", summary(drain(lambda: train.maybe_shuffle_batch([n], 2, 9, 3, odd, **REST))))
n = numbers(0)
many, keep = tf.stack([n, -n]), tf.stack([n > 4, n < 2])
print("a vector to keep", drain(lambda: train.maybe_batch([many], keep, 3, enqueue_many=True, **REST)))
both = [[numbers(0)], [numbers(10)]]
print("batch_join", summary(drain(lambda: train.batch_join(both, 4, **REST))))
both = [{"n": numbers(0)}, {"n": numbers(10)}]
print("shuffle_batch_join", summary(drain(lambda: train.shuffle_batch_join(both, 5, 20, 8, **REST)["n"])))
both = [[numbers(0)], [numbers(10)]]
print("maybe_batch_join", summary(drain(lambda: train.maybe_batch_join(both, True, 7))))
both = [[numbers(0)], [numbers(10)]]
print("maybe_shuffle_batch_join", summary(drain(lambda: train.maybe_shuffle_batch_join(both, 7, 20, 8, True))))
ramp = tf.range(numbers(0))
print("dynamic_pad", drain(lambda: train.batch([ramp], 3, dynamic_pad=True, **REST)))
ramp = tf.range(numbers(0), dtype=tf.int32)
sparse = tf.SparseTensor(tf.to_int64(ramp)[:, None], ramp + 1, tf.shape(ramp, out_type=tf.int64))
print("sparse", drain(lambda: tf.sparse_tensor_to_dense(train.batch([sparse], 4, **REST))))
inner = train.batch([numbers(0)], 2)
print("batches of batches", drain(lambda: train.batch([inner], 2, **REST)))
element = tf.data.Dataset.range(5).make_one_shot_iterator().get_next()
print("an iterator's elements", drain(lambda: train.batch([element], 2, **REST)))
index = train.range_input_producer(5, 2, shuffle=False).dequeue()
print("a producer's queue", drain(lambda: train.batch([index], 4, **REST)))
limited = train.limit_epochs(tf.constant([1, 2]), 3)
print("limit_epochs", drain(lambda: train.batch([limited], 4, enqueue_many=True, **REST)))
stage = tf.FIFOQueue(4, tf.int32, [[]])
train.add_queue_runner(train.QueueRunner(stage, [stage.enqueue(numbers(0) * 2)]))
staged = stage.dequeue()
print("a hand-made stage", drain(lambda: train.batch([staged], 4, **REST)))
_, lines = tf.TextLineReader().read_up_to(train.string_input_producer(["0.txt", "10.txt"], 1, False), 4)
parsed = tf.string_to_number(lines, tf.int32)
print("read_up_to", drain(lambda: train.batch([parsed], 5, enqueue_many=True, **REST)))
