"""Hands each run of the program's main thread to one side's handler."""

from __future__ import annotations

import collections
import os
import re
from typing import Callable

import six

from . import chance, eager, graphs, places, seeds, steps
from .hooks import Hooks
from .types import Function, Message, Session, Structure

# These run what their release needs in order to save, restore and initialize.
_HOUSEKEEPING = re.compile(
    r"/(saver|session_manager|supervisor|queue_runner_impl|basic_session_run_hooks|training_util"
    r"|checkpoint_utils|graph_util_impl|convert_to_constants|checkpoint|util)\.py:(?!wrapper|inner)"
    r"|backend\.py:(get_session|_initialize_variables|(batch_)?[gs]et_value)$"
    r"|:after_create_session$"
)
_SAMPLES = 4


def install(
    hooks: Hooks, tf: Structure, handle: Callable[[Structure], object], settings: Message
) -> None:
    if not settings["is_timing"]:
        seeds.install(hooks, tf)
        _note_maps(hooks, tf)
    eager.install(hooks, tf, handle)
    base = hooks.find("session")
    plain_run = base.run
    if six.PY2:
        _rank_hooks(hooks)

    class State:
        is_busy = False

    def watched(
        session: Session, fetches: Structure, feeds: Structure, usual: Function, **options: object
    ) -> Structure:
        if State.is_busy and places.is_main():
            return usual()
        try:
            step = steps.Step(tf, plain_run, session, fetches, feeds)
        except Exception:
            return usual()  # TensorFlow has its own words for a wrong call.
        if not places.is_main():
            trained = {each.name for each in session.graph.get_collection("trainable_variables")}
            if trained.intersection(step.outline.writers):
                chance.seen.add("training in threads")
            return usual()
        State.is_busy = True
        try:
            if step.is_idle or _is_housekeeping():
                vars(session).get("compared_variables", set()).difference_update(
                    step.outline.writers
                )
                return usual()
            if settings["is_timing"]:
                result = usual()
                handle(step)
                return result
            step.options = options
            if settings["python2"] and type(feeds) is dict:
                step.sort_feeds()
            handle(step)
        finally:
            State.is_busy = False
        if step.error is not None:
            raise step.error
        return step.result

    @hooks.around(base, "run")
    def running(
        run: Function,
        self: Session,
        fetches: Structure,
        feed_dict: Structure = None,
        options: object = None,
        run_metadata: object = None,
    ) -> Structure:
        def usual() -> Structure:
            return run(self, fetches, feed_dict, options, run_metadata)

        if self._closed or not (places.is_main() or places.current()):
            return usual()
        return watched(self, fetches, feed_dict, usual, options=options, run_metadata=run_metadata)

    @hooks.around(base, "_make_callable_from_options")
    def making(make: Function, self: Session, options: Structure) -> Function:
        real = make(self, options)
        fed, fetched, targets = list(options.feed), list(options.fetch), list(options.target)
        joined = {each.to_tensor: each.from_tensor for each in options.tensor_connection}
        if joined:
            chance.seen.add("joined tensors")
            return real

        def call(*values: object, **kwargs: object) -> Structure:
            def usual() -> Structure:
                return real(*values, **kwargs), None

            feeds = collections.OrderedDict(zip(fed, values))
            return watched(self, (fetched, targets), feeds, usual)[0]

        return call

    @hooks.around(base, "make_callable")
    def making_plainly(
        make: Function,
        self: Session,
        fetches: Structure,
        feed_list: Structure = None,
        accept_options: bool = False,
    ) -> Structure:
        real = make(self, fetches, feed_list, accept_options)
        if places.current():
            return lambda *values, **options: self.run(
                fetches, dict(zip(feed_list or (), values)), **options
            )
        if settings["is_reference"] and not settings["is_timing"] and hasattr(fetches, "graph"):
            return _sampling(plain_run, self, getattr(fetches, "op", fetches), real)
        return real

    @hooks.around(tf.Graph, "is_feedable")
    def allowing(is_feedable: Function, *args: object) -> object:
        # We also feed tensors whose values some function has looked at.
        return (State.is_busy and places.is_main()) or is_feedable(*args)

    @hooks.around(base, "partial_run")
    def running_partly(run: Function, *args: object, **kwargs: object) -> object:
        chance.seen.add("partial runs")
        return run(*args, **kwargs)


def _rank_hooks(hooks: Hooks) -> None:
    @hooks.around(hooks.find("hooked_session"), "__init__")
    def making(make: Function, self: Structure, *args: object, **kwargs: object) -> None:
        make(self, *args, **kwargs)
        for rank, hook in enumerate(self._hooks):
            hook.compared_rank = rank


def _is_housekeeping() -> bool:
    codes = [each.f_code for each in places.library_frames()]
    inputs = os.path.join(places.OURS, "inputs")
    callers = [each for each in codes if not each.co_filename.startswith(os.path.dirname(__file__))]
    if callers and callers[0].co_filename.startswith(inputs):
        return True
    return any(_HOUSEKEEPING.search(f"{each.co_filename}:{each.co_name}") for each in codes)


def _sampling(run: Function, session: Session, enqueue: Structure, real: Function) -> Function:
    """A queue runner's thread keeps what its first records were made from."""
    kept = steps.samples.setdefault((id(session.graph), enqueue.name), [])
    tensors = {each.name: each for each in steps.record_inputs(enqueue)}

    def call() -> None:
        if len(kept) >= _SAMPLES:
            real()
        else:
            values = run(session, (enqueue, tensors))[1]
            kept.append({name: steps.as_array(each) for name, each in values.items()})

    return call


def _note_maps(hooks: Hooks, tf: Structure) -> None:
    owner = next(each for each in tf.data.Dataset.__mro__ if "map" in vars(each))

    @hooks.around(owner, "map")
    def mapping(
        make: Function, self: object, map_func: Function, *args: object, **kwargs: object
    ) -> object:
        code = getattr(getattr(map_func, "func", map_func), "__code__", None)
        if (
            code is not None
            and places.program_file(code.co_filename)
            and not tf.executing_eagerly()
        ):
            known = graphs.notes(tf.get_default_graph()).setdefault("maps", [])
            known.append((self, map_func, places.current()))
        return make(self, map_func, *args, **kwargs)
