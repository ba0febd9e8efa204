"""Sends the runs of a legacy process through `plans`."""

from __future__ import annotations

import contextlib

from tfcompat.backend import members, private, tf
from tfcompat.core.patching import Function, Patch, When, patches
from tfcompat.inputs import speed
from tfcompat.libraries.expressions import checks
from tfcompat.patches.runs.plans import PlannedCallable, Plans, UnusualError
from tfcompat.types import Feeds, Message, Session, Structure


@patches(When.LEGACY)
def _plan_repeated_runs(patch: Patch) -> None:
    """`Session.run` works out what its fetches and feeds mean in every step, which is slow."""
    if speed.why_off() is not None:
        return
    # Find all that is needed before changing anything.
    _ = private.RefVariable, private.FETCH_EXPANSIONS, private.TF_NewBufferFromString
    _ = private.TensorHandle, private.ResourceVariable, private.tf_buffer, private.TF_GetBuffer

    def planning(run: Function) -> Function:
        def running(
            self: Session,
            fetches: Structure,
            feed_dict: Feeds | None = None,
            options: Message = None,
            run_metadata: Message = None,
        ) -> Structure:
            plans = _plans_of(self)
            if plans is None or members.is_closed(self) or not _are_idle(options, run_metadata):
                return run(self, fetches, feed_dict, options, run_metadata)
            checks.switch_all_on()
            return plans.run(
                self,
                fetches,
                feed_dict,
                lambda: run(self, fetches, feed_dict, options, run_metadata),
            )

        return running

    patch.wrap(private.BaseSession, "run", planning)


@patches(When.LEGACY)
def _run_callables_as_steps(patch: Patch) -> None:
    """Keras runs its steps as callables, which hand even the smallest op to another thread."""
    if speed.why_off() is not None:
        return

    @patch.around(private.BaseSession, "_make_callable_from_options")
    def making(make: Function, self: Session, callable_options: Message) -> Function:
        is_plain = _plans_of(self) is not None and not members.is_closed(self)
        with contextlib.suppress(UnusualError):
            if is_plain:
                return PlannedCallable(self, callable_options, make)
        usual: Function = make(self, callable_options)
        return usual


def _are_idle(options: Message, run_metadata: Message) -> bool:
    """A monitored session passes both in every step, and empty."""
    if options is None and run_metadata is None:
        return True
    given = (options, tf.RunOptions), (run_metadata, tf.RunMetadata)
    return all(each is None or (type(each) is kind and not each.ByteSize()) for each, kind in given)


def _plans_of(session: Session) -> Plans | None:
    if not hasattr(session, "tfcompat_plans"):
        # These may fill in a run's metadata unasked.
        is_plain = not (
            session.sess_str or members.config_of(session).graph_options.build_cost_model
        )
        session.tfcompat_plans = Plans() if is_plain else None
    plans: Plans | None = session.tfcompat_plans
    return plans
