"""`CheckpointInputPipelineHook`, which left TensorFlow together with Estimator."""

from __future__ import annotations

import os
from types import SimpleNamespace

from tfcompat.backend import private, tf
from tfcompat.inputs.data import fusion_switch
from tfcompat.types import Estimator, Session


class CheckpointInputPipelineHook(tf.train.SessionRunHook):
    """Saves the position of every iterator beside an estimator's checkpoints, and resumes there."""

    def __init__(self, estimator: Estimator) -> None:
        config = estimator.config
        self._folder = estimator.model_dir
        self._prefix = "input"
        if config.num_worker_replicas > 1:
            self._prefix += f"_{config.task_type}_{config.task_id}"
        self._timer = tf.train.SecondOrStepTimer(
            every_secs=config.save_checkpoints_secs, every_steps=config.save_checkpoints_steps
        )
        # A state file of its own keeps the model's `latest_checkpoint` undisturbed.
        self._state_file = f"checkpoint_{self._prefix}"

    def begin(self) -> None:
        fusion_switch.use_plain_in_this_graph()
        # The collection holds bare resources, and this function wants an iterator.
        make = tf.data.experimental.make_saveable_from_iterator
        saveables = [
            make(SimpleNamespace(_iterator_resource=resource))
            for resource in tf.get_collection(private.GLOBAL_ITERATORS)
        ]
        self._saver = tf.train.Saver(saveables)
        self._step = tf.train.get_or_create_global_step()
        self._has_resumed = False
        self._timer.reset()

    def before_run(self, run_context: tf.train.SessionRunContext) -> None:
        # Not in `after_create_session`: other hooks initialise the iterators there.
        if self._has_resumed:
            return
        self._has_resumed = True
        latest = tf.train.latest_checkpoint(self._folder, self._state_file)
        if latest:
            self._saver.restore(run_context.session, latest)
            self._timer.update_last_triggered_step(run_context.session.run(self._step))
        else:
            self._save(run_context.session)

    def after_run(
        self, run_context: tf.train.SessionRunContext, run_values: tf.train.SessionRunValues
    ) -> None:
        if self._timer.should_trigger_for_step(run_context.session.run(self._step)):
            self._save(run_context.session)

    def end(self, session: Session) -> None:
        if self._has_resumed and session.run(self._step) != self._timer.last_triggered_step():
            self._save(session)

    def _save(self, session: Session) -> None:
        step = session.run(self._step)
        path = os.path.join(self._folder, f"{self._prefix}.ckpt")
        self._saver.save(session, path, step, latest_filename=self._state_file)
        self._timer.update_last_triggered_step(step)
