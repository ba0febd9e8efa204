"""contrib.training's buckets, samplers and state savers."""
import numpy as np
import tensorflow as tf

training = tf.contrib.training


def plain(value):
    if isinstance(value, tf.SparseTensorValue):
        return [part.tolist() for part in value]
    return value.tolist()


def drain(fetches, limit=None):
    """Every batch that `fetches` gives, after which the graph is new."""
    batches = []
    with tf.Session() as sess:
        sess.run([tf.global_variables_initializer(), tf.local_variables_initializer()])
        coord = tf.train.Coordinator()
        threads = tf.train.start_queue_runners(sess, coord)
        try:
            while len(batches) != limit:
                batches.append(sess.run(fetches))
        except tf.errors.OutOfRangeError:
            pass
        coord.request_stop()
        coord.join(threads)
    tf.reset_default_graph()
    return batches


def show(batches):
    for line in sorted(str(tf.contrib.framework.nest.map_structure_up_to([0] * len(batch), plain, list(batch))) for batch in batches):
        print("   ", line)


def lengths():
    return tf.data.Dataset.from_tensor_slices([1, 5, 2, 3, 6, 1, 4, 2]).make_one_shot_iterator().get_next()


n = lengths()
length, batch = training.bucket_by_sequence_length(n, {"words": tf.range(n), "n": n}, 2, [3, 5], dynamic_pad=True,
                                                   allow_smaller_final_batch=True, keep_input=n < 6)
print("by length", length.shape.as_list(), batch["words"].shape.as_list(), [s.op.name for s in tf.get_collection("summaries")])
show(drain([length, batch["words"], batch["n"]]))
n = lengths()
length, (words,) = training.bucket_by_sequence_length(n, [tf.range(n)], [4, 2], [3], dynamic_pad=True, bucket_capacities=[8, 8])
print("two sizes", words.shape.as_list())
show(drain([length, words]))
n = lengths()
which, (number, sparse) = training.bucket([n, tf.SparseTensor([[0]], n[None], [2])], n % 2, 4, 2)
print("parity", number.shape.as_list())
show(drain([which, number, sparse]))
which, lone = training.bucket([lengths()], 0, 8, 1)
print("lone", isinstance(lone, tf.Tensor))
show(drain([which, lone]))
for boundaries in ([], [3, 3], 3, [1.5, 2]):
    try:
        training.bucket_by_sequence_length(1, [tf.constant(1)], 2, boundaries)
    except (TypeError, ValueError) as error:
        print(boundaries, type(error).__name__)

show(drain(training.rejection_sample([lengths()], lambda example: tf.to_float(example[0] > 2), 2, runtime_checks=True)))
many = tf.train.limit_epochs(tf.constant([1, 2, 3, 4]), 2)
show(drain(training.rejection_sample([many, -many], lambda example: tf.to_float(example[0] % 2), 2, enqueue_many=True)))
for known in ([0.75, 0.25, 0.0], None):
    labels = tf.constant([0, 0, 1, 0])
    (data,), label = training.stratified_sample([labels * 10], labels, [0.5, 0.5, 0.0], 500, known, enqueue_many=True)
    print("stratified", [v.op.name for v in tf.global_variables()], label.shape.as_list(), end=" ")
    data, label = drain([data, label], 2)[1]
    print((data == label * 10).all(), 0.36 < label.mean() < 0.64)
(rows,) = drain(training.resample_at_rate([tf.range(3)], [0.0, 1000.0, 3000.0]), 1)[0]
print("at rate", np.round(np.bincount(rows) / 1000).tolist(), (np.diff(rows) >= 0).all())
(rows,), rates = training.weighted_resample([tf.range(3)], tf.constant([0.0, 1.0, 3.0]), 400.0)
print("weighted", sorted(v.op.name for v in tf.local_variables() + tf.global_variables()), end=" ")
rows, rates = drain([rows, rates], 1)[0]
print(np.unique(rows).tolist(), np.unique(np.round(rates / 10)).tolist())

# Endless, because 1.13.1 hangs when it stops a state saver whose input has ended.
key, n = tf.data.Dataset.range(99999).map(lambda i: (tf.as_string(i), 5)).make_one_shot_iterator().get_next()
batch = training.batch_sequences_with_states(
    key, {"x": tf.range(n), "word": tf.as_string(tf.range(n)), "marks": tf.SparseTensor([[0, 1], [3, 0]], [7, 8], [5, 2])},
    {"n": n, "tags": tf.SparseTensor([[1]], ["t"], [3])}, None, {"sum": tf.zeros([], tf.int32)}, 2, 1, num_threads=1, capacity=1)
total = batch.state("sum") + tf.reduce_sum(batch.sequences["x"], 1)
with tf.control_dependencies([batch.save_state("sum", total)]):
    total = tf.identity(total)
print("states", isinstance(batch, training.NextQueuedSequenceBatch), batch.sequences["x"].shape.as_list())
show(drain([batch.key, batch.next_key, batch.length, batch.total_length, batch.sequence, batch.sequence_count, batch.batch_size,
            batch.context["n"], batch.context["tags"], batch.sequences["word"], batch.sequences["marks"], total], 3))

key, steps = tf.placeholder(tf.string), tf.placeholder(tf.float32, [None, 1])
saver = training.SequenceQueueingStateSaver(2, 2, tf.shape(steps)[0], key, {"x": steps}, {}, {"last": [0.0]}, 4, True)
batch = saver.next_batch
save = batch.save_state("last", batch.sequences["x"][:, -1])
with tf.Session() as sess:
    for name, values in (("a", [1, 2, 3, 4]), ("b", [5, 6]), ("c", [7, 8, 9, 10])):
        sess.run(saver.prefetch_op, {key: name, steps: np.reshape(values, [-1, 1])})
    try:
        sess.run(saver.prefetch_op, {key: "odd", steps: [[1]]})
    except tf.errors.InvalidArgumentError:
        print("uneven", saver.barrier.ready_size().eval(), saver.batch_size, saver.num_unroll)
    sess.run(saver.close())
    for _ in range(3):
        show([sess.run([batch.key, batch.state("last"), save])[:2]])

tf.reset_default_graph()
value, queue, values = tf.placeholder(tf.int32, []), tf.FIFOQueue(2, tf.int32, []), iter(range(1000))
tf.train.add_queue_runner(training.FeedingQueueRunner(queue, [queue.enqueue(value)], feed_fns=[lambda: {value: next(values)}]))
print("fed", plain(np.array(drain(queue.dequeue(), 3))))

for strategy in (training.RandomStrategy(3, seed=1), training.GreedyLoadBalancingStrategy(3, training.byte_size_load_fn)):
    with tf.Graph().as_default(), tf.device(tf.train.replica_device_setter(3, ps_strategy=strategy)):
        print([tf.get_variable("v%d" % size, [size]).device[-1] for size in (9, 2, 3, 4, 5, 1)])
