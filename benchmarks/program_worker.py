"""Answers the requests of program_speed.py. It is plain 1.13 code, and both sides run it.

A workload builds a graph, and returns what to fetch, the records in a step and what to feed.
Or else it times itself, and returns its rate.
"""

import functools
import importlib
import json
import sys
import time
from pathlib import Path

import tensorflow as tf


@functools.lru_cache(maxsize=None)
def module_at(path):
    sys.path.insert(0, str(Path(path).parent))
    return importlib.import_module(Path(path).stem)


def rate(workload, seconds):
    with tf.Graph().as_default():
        made = workload()
        if not isinstance(made, tuple):
            return made
        fetches, records, feeds = made
        with tf.Session() as session:
            session.run([tf.global_variables_initializer(), tf.local_variables_initializer()])
            session.run(tf.tables_initializer())
            coordinator = tf.train.Coordinator()
            threads = tf.train.start_queue_runners(session, coordinator)
            session.run(fetches, feeds)
            for length in seconds / 2, seconds:  # The first pass empties a queue that was full.
                start, count = time.perf_counter(), 0
                while time.perf_counter() - start < length:
                    session.run(fetches, feeds)
                    count += records
                result = count / (time.perf_counter() - start)
            coordinator.request_stop()
            coordinator.join(threads)
    return result


def answer(file, workload=None, seconds=None):
    module = module_at(file)
    if workload is not None:
        return rate(getattr(module, workload), seconds)
    module.make_data()
    return [each.__name__ for each in module.WORKLOADS]


if __name__ == "__main__":
    # Some libraries print.
    answers, sys.stdout = sys.stdout, sys.stderr
    for line in sys.stdin:
        print(json.dumps(answer(**json.loads(line))), file=answers, flush=True)
