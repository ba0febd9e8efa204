"""`train_and_evaluate` with a chief, a worker and a parameter server, as processes on loopback."""

import contextlib
import json
import subprocess
import sys
import time
from pathlib import Path

from tests.integration.test_cluster import free_addresses
from tests.support.programs import ENV, TIMEOUT

STEPS = 18

# Files pace the tasks, so that what each one does is the same however fast it runs.
TASK = """
    import json, os, sys, time
    import tensorflow as tf
    from tensorflow_estimator.python.estimator import training

    training._DELAY_SECS_PER_WORKER = 0
    config = tf.estimator.RunConfig("model", save_checkpoints_steps=1)
    me, turns = config.task_type, json.loads(sys.argv[2])

    def wait_for(name):
        while not os.path.exists(name):
            time.sleep(0.02)

    class Paced(tf.train.SessionRunHook):
        def after_create_session(self, session, coord):
            self.steps = 0
            print("starts at", session.run(tf.train.get_global_step()), flush=True)

        def before_run(self, context):
            if str(self.steps) in turns:
                done, awaited = turns[str(self.steps)]
                open(done, "w").close()
                wait_for(awaited)
            self.steps += 1

    def model_fn(features, mode):
        counts = {job: tf.get_variable(job, initializer=0) for job in ("chief", "worker")}
        assert counts[me].device.startswith("/job:ps")
        with tf.control_dependencies([counts[me].assign_add(features, use_locking=True)]):
            train_op = tf.train.get_global_step().assign_add(1, use_locking=True)
        return tf.estimator.EstimatorSpec(mode, loss=tf.constant(0.0), train_op=train_op)

    def ones():
        return tf.data.Dataset.from_tensors(1).repeat()

    wait_for(sys.argv[3])
    model = tf.estimator.Estimator(model_fn, config=config)
    train = tf.estimator.TrainSpec(ones, int(sys.argv[1]), [Paced()])
    tf.estimator.train_and_evaluate(model, train, tf.estimator.EvalSpec(ones))
    print(*[model.get_variable_value(name) for name in ("global_step", "chief", "worker")])
"""


class Cluster(contextlib.ExitStack):
    def __init__(self, program):
        super().__init__()
        self._program, self._processes = program, []
        self._jobs = {job: [at] for job, at in zip(["chief", "worker", "ps"], free_addresses(3))}

    def start(self, job, turns=(), after="."):
        """The task loads TensorFlow at once, but joins only when the file `after` exists.

        Before each step in `turns`, it makes one file and waits for another.
        """
        described = json.dumps({"cluster": self._jobs, "task": {"type": job, "index": 0}})
        arguments = [str(self._program), str(STEPS), json.dumps(dict(turns)), after]
        process = subprocess.Popen(
            [sys.executable, "-m", "tfcompat", "run", *arguments],
            env={**ENV, "TF_CONFIG": described},
            stdout=subprocess.PIPE,
            encoding="utf-8",
        )
        self.enter_context(process)
        self.callback(process.kill)
        self._processes.append(process)
        return process

    def wait_for(self, name):
        deadline = time.monotonic() + TIMEOUT
        while not Path(name).exists():
            assert time.monotonic() < deadline, f"no task made {name}"
            assert all(process.poll() is None for process in self._processes), "a task ended"
            time.sleep(0.05)

    def kill(self, process):
        process.kill()
        self._processes.remove(process)
        return process.communicate()[0]


def test_training_outlives_its_worker_and_resumes_from_the_checkpoint(script):
    with Cluster(script(TASK)) as cluster:
        cluster.start("ps")
        chief = cluster.start("chief", {3: ("ready", "go on"), 5: ("saved", "never")})
        # A worker that finds the model uninitialised sleeps for half a minute.
        worker = cluster.start("worker", {7: ("worked", "never")}, after="ready")
        successor = cluster.start("worker", {4: ("worked again", "never")}, after="replace")
        cluster.wait_for("worked")
        assert cluster.kill(worker) == "starts at 3\n"

        Path("replace").touch()
        cluster.wait_for("worked again")
        assert cluster.kill(successor) == "starts at 10\n"
        Path("go on").touch()
        cluster.wait_for("saved")
        assert cluster.kill(chief) == "starts at 0\n"

    # The parameter server has gone too, so only the checkpoint has the worker's 11 steps.
    with Cluster(script(TASK)) as cluster:
        cluster.start("ps")
        printed = cluster.start("chief").communicate(timeout=TIMEOUT)[0]
    assert printed == f"starts at 16\n{STEPS} {STEPS - 11} 11\n"
