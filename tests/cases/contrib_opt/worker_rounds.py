"""Optimizers whose workers step alone and meet after each round."""
import tempfile
import threading

import tensorflow as tf

CPU = "/cpu:0"


def worker(getter, make):
    with tf.Graph().as_default():
        step = tf.train.get_or_create_global_step()
        with tf.variable_scope("", custom_getter=getter):
            weights = tf.get_variable("weights", initializer=[1.0, -2.0])
        optimizer, hook = make(getter)
        train = optimizer.minimize(tf.reduce_sum((weights - 3.0) ** 2), step)
        print(sorted(each.op.name for each in tf.global_variables()), sorted(each.op.name for each in tf.local_variables()))
        saver = optimizer.swapping_saver() if hasattr(optimizer, "swapping_saver") else None
        watched = [weights, step] + tf.global_variables("global_center_variable/weights:")
        session = tf.train.MonitoredTrainingSession(hooks=[hook])
    for _ in range(5):
        session.run(train)
        print([each.tolist() for each in session.run(watched)])
    if saver:
        path = session.run_step_fn(lambda step_context: saver.save(step_context.session, tempfile.mkdtemp() + "/model"))
        print(tf.train.load_variable(path, "weights").tolist())


def elastic(getter):
    optimizer = tf.contrib.opt.ElasticAverageOptimizer(tf.train.MomentumOptimizer(0.1, 0.5), 1, getter, 2, synchronous=True)
    return optimizer, optimizer.make_session_run_hook(True, 0)


def accumulated(getter):
    optimizer = tf.contrib.opt.AGNOptimizer(tf.train.MomentumOptimizer(0.1, 0.5), 1, getter, 2)
    return optimizer, optimizer.make_session_run_hook(True, 0)


worker(tf.contrib.opt.ElasticAverageCustomGetter(CPU), elastic)
worker(tf.contrib.opt.AGNCustomGetter(CPU), accumulated)


# Two workers, each on a device of its own, share the centre and wait for each other.
graphs, steps = [], []
for index in range(2):
    with tf.Graph().as_default() as graph, tf.device("/job:local/task:0/cpu:0"):
        step = tf.train.get_or_create_global_step()
        getter = tf.contrib.opt.ModelAverageCustomGetter("/cpu:%d" % (index + 1))
        with tf.variable_scope("", custom_getter=getter):
            weights = tf.get_variable("weights", initializer=[1.0, -2.0])
        with tf.device("/cpu:%d" % (index + 1)):
            optimizer = tf.contrib.opt.ModelAverageOptimizer(tf.train.GradientDescentOptimizer(0.1), 2, index == 0, getter, 2)
        loss = tf.reduce_sum((weights - 3.0 * index) ** 2)
        graphs.append((graph, optimizer.minimize(loss, step), [weights, step], optimizer.make_session_run_hook()))
try:
    optimizer.apply_gradients([(loss, weights)])
except ValueError:
    print("ValueError")

config = tf.ConfigProto(device_count={"CPU": 3}, allow_soft_placement=True)
server = tf.train.Server({"local": ["localhost:0"]}, config=config)
for graph, train, watched, hook in graphs:
    with graph.as_default():
        steps.append((tf.train.MonitoredTrainingSession(server.target, hooks=[hook], config=config), train, watched))
for _ in range(4):
    threads = [threading.Thread(target=session.run, args=[train]) for session, train, _ in steps]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    print([each.tolist() for session, _, watched in steps for each in session.run(watched)])
