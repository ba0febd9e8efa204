"""TensorFlow's cluster runtime, with each task in a process of its own on loopback."""

import contextlib
import json
import socket
import subprocess
import sys

from tests.support.programs import ENV, TIMEOUT
from tests.support.records import write

TASK = """
    import faulthandler, json, sys
    faulthandler.dump_traceback_later(120)
    import tensorflow as tf

    cluster = tf.train.ClusterSpec(json.loads(sys.argv[1]))
    job, task = sys.argv[2], int(sys.argv[3])
    server = tf.train.Server(cluster, job_name=job, task_index=task)
    if job == "ps":
        server.join()

    worker = "/job:worker/task:%d" % task
    with tf.device(tf.train.replica_device_setter(worker_device=worker, cluster=cluster)):
        total = tf.get_variable("total", initializer=tf.constant(0, tf.int64))
        step = tf.train.get_or_create_global_step()
        with tf.device(worker):
            names = tf.train.string_input_producer(["%d.tfr" % task], num_epochs=1)
            record = tf.TFRecordReader().read(names).value
            n = tf.parse_single_example(record, {"n": tf.FixedLenFeature([], tf.int64)})["n"]
            batch = tf.train.shuffle_batch([n], 10, 50, 20)
        add = tf.assign_add(total, tf.reduce_sum(batch), use_locking=True)
        with tf.control_dependencies([add]):
            train = tf.assign_add(step, 1, use_locking=True)

    config = tf.ConfigProto(device_filters=["/job:ps", worker])
    if task == 0:
        creator = tf.train.ChiefSessionCreator(master=server.target, config=config)
    else:
        creator = tf.train.WorkerSessionCreator(master=server.target, config=config)
    with tf.train.MonitoredSession(creator) as sess:
        while True:
            sess.run(train)
    with tf.Session(server.target, config=config) as sess:
        print(total.device, *sess.run([step, total]))
"""


def free_addresses(count):
    with contextlib.ExitStack() as held:
        probes = [held.enter_context(socket.socket()) for _ in range(count)]
        for probe in probes:
            probe.bind(("127.0.0.1", 0))
        return [f"127.0.0.1:{probe.getsockname()[1]}" for probe in probes]


def test_two_workers_add_their_shards_on_a_parameter_server(script):
    ps, *workers = free_addresses(3)
    command = [
        sys.executable,
        "-m",
        "tfcompat",
        "run",
        str(script(TASK)),
        json.dumps({"ps": [ps], "worker": workers}),
    ]
    with contextlib.ExitStack() as running:

        def start(job, task):
            process = subprocess.Popen(
                [*command, job, str(task)], env=ENV, stdout=subprocess.PIPE, encoding="utf-8"
            )
            running.enter_context(process)
            running.callback(process.kill)
            return process

        start("ps", 0)
        printed = []
        # In turns, because a worker that finds the model uninitialised sleeps for half a minute.
        for task in range(2):
            write(f"{task}.tfr", range(task, 200, 2))
            printed.append(start("worker", task).communicate(timeout=TIMEOUT)[0])
    assert printed == ["/job:ps/task:0 10 9900\n", "/job:ps/task:0 20 19900\n"]
