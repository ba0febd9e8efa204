"""Supervisor and MonitoredTrainingSession start the runners, stop at the end, and resume."""
import tensorflow as tf

with open("rows.txt", "w") as text:
    text.writelines("%d\n" % n for n in range(10))


def build():
    tf.reset_default_graph()
    _, line = tf.TextLineReader().read(tf.train.string_input_producer(["rows.txt"], 1))
    batch = tf.train.batch([tf.string_to_number(line)], 2)
    weight = tf.get_variable("weight", initializer=0.0)
    loss = tf.reduce_mean(tf.square(weight - batch))
    tf.summary.scalar("weight", weight)
    step = tf.train.get_or_create_global_step()
    return weight, step, tf.train.MomentumOptimizer(0.1, 0.5).minimize(loss, step)


for _ in range(2):
    weight, step, train = build()
    supervisor = tf.train.Supervisor(logdir="supervised", save_model_secs=0, summary_op=None)
    with supervisor.managed_session() as sess:
        try:
            while not supervisor.should_stop():
                sess.run(train)
        finally:
            print("supervisor", int(sess.run(step)), float(sess.run(weight)))
            supervisor.saver.save(sess, supervisor.save_path, step)
for last in (3, 20):
    weight, step, train = build()
    hooks = [tf.train.StopAtStepHook(last_step=last), tf.train.FinalOpsHook([step, weight]), tf.train.NanTensorHook(weight)]
    with tf.train.MonitoredTrainingSession(checkpoint_dir="monitored", hooks=hooks) as sess:
        while not sess.should_stop():
            sess.run(train)
    print("monitored", [float(each) for each in hooks[1].final_ops_values], tf.train.latest_checkpoint("monitored"))

tf.reset_default_graph()
ranked = tf.PriorityQueue(5, [tf.string], [[]])
area = tf.FIFOQueue(2, [tf.int32], [[]])
chosen = tf.QueueBase.from_list(1, [tf.FIFOQueue(2, [tf.int32], [[]]), area])
with tf.Session() as sess:
    sess.run(ranked.enqueue_many([tf.constant([2, 1], tf.int64), ["b", "a"]]))
    sess.run(area.enqueue(5))
    print([part.tolist() for part in sess.run(ranked.dequeue_many(2))], int(sess.run(chosen.dequeue())))
