"""Our side. At each step it has the reference run first, and then compares."""

from __future__ import annotations

import collections
import statistics
import traceback
from typing import NoReturn

from tfcompat.compare.closeness import DifferenceError, Tolerance, UnknownError, difference, pairs
from tfcompat.compare.inside import chance, program
from tfcompat.compare.inside.eager import EagerStep
from tfcompat.compare.inside.steps import Step, with_values
from tfcompat.compare.inside.types import Function, Message
from tfcompat.compare.inside.wire import Wire
from tfcompat.compare.pipelines import Pipelines, outcome_of
from tfcompat.compare.remote import Remote
from tfcompat.compare.tracing import Trace
from tfcompat.compare.variables import Variables

_UNSEEN = {
    "training in threads": "the program trains in threads, whose order is a matter of timing",
    "eager Keras with draws": "the program trains a Keras model with dropout or noise eagerly",
    "partial runs": "the program uses partial_run",
    "joined tensors": "the program feeds a Keras function with tensors",
}
_DICT_ORDER = (
    "A dict has another order here than in Python 2. If the program goes through one on the way to"
    " this line, put sorted(...) around it and compare again."
)


class Judge:
    def __init__(self, settings: Message) -> None:
        self._settings, self._wire = settings, Wire(*settings["wire"])
        self._remote = Remote(self._wire)
        self._tolerance = Tolerance(settings["rtol"], settings["atol"])
        self._notes: dict[str, None] = {}
        self._pipelines = Pipelines(self._remote, self._tolerance, self._notes)
        self._counts = dict.fromkeys(("steps", "values", "updates", "rounded"), 0)
        self._variables: set[str] = set()
        self._seconds: collections.deque[tuple[float, float]] = collections.deque(maxlen=10000)
        self._place = ""

    def __call__(self, step: Step | EagerStep) -> None:
        self._counts["steps"] += 1
        self._place = step.place
        self._guarded(self._step, step)
        program.tell(self._settings, step=self._counts["steps"])
        if self._counts["steps"] == self._settings["steps"]:
            self._conclude("same", is_cut_short=True)
        self._wire.send(None)

    def end(self, failure: str | None) -> NoReturn:
        self._place = ""
        self._guarded(self._next, {"kind": "end", "failure": failure})
        self._conclude("same", is_cut_short=False)

    def _guarded(self, function: Function, argument: object) -> None:
        """Nothing that we raise may reach the program, which might catch it."""
        try:
            function(argument)
        except DifferenceError as error:
            if self._settings["python2"] and not error.found["ours"].startswith("it fails"):
                self._notes[_DICT_ORDER] = None
            self._conclude("different", **error.found)
        except UnknownError as error:
            self._conclude("unknown", reason=str(error))
        except (EOFError, BrokenPipeError):
            self._conclude("unknown", reason="the run on 1.13.1 died", shows_output=True)
        except Exception:
            self._conclude("unknown", reason=f"the comparison failed:\n{traceback.format_exc()}")

    def _conclude(self, verdict: str, **details: object) -> NoReturn:
        unseen = [why for name, why in _UNSEEN.items() if name in chance.seen]
        if verdict == "same" and not self._counts["values"] + self._counts["updates"]:
            unseen.append("the program computed nothing with TensorFlow in its main thread")
        if unseen and verdict != "unknown":
            verdict, details = "unknown", {"reason": unseen[0]}
        program.tell(
            self._settings,
            verdict=verdict,
            run=self._place,
            variables=len(self._variables),
            rates=[1 / statistics.median(each) for each in zip(*self._seconds)],
            notes=list(self._notes),
            **self._counts,
            **details,
        )
        program.leave()

    def _next(self, ours: Message) -> Message:
        theirs: Message = self._wire.receive()
        chance.seen.update(_UNSEEN.keys() & set(theirs.get("seen", ())))
        if theirs.get("failure"):
            is_silent = theirs["failure"].startswith("it exited")
            reason = f"the program fails on 1.13.1:\n{theirs['failure']}"
            self._conclude("unknown", reason=reason, shows_output=is_silent)
        doings = [_doing(each) for each in (theirs, ours)]
        if doings[0] != doings[1]:
            self._counts["steps"] += ours["kind"] == "end"
            raise DifferenceError("what the program does next", "", *doings)
        return theirs

    def _step(self, step: Step | EagerStep) -> None:
        ours = step.describe()
        theirs = self._next(ours)
        if isinstance(step, EagerStep):
            self._eager_step(step)
            return
        self._share_feeds(step, theirs, ours)
        if theirs["batches"] or ours["batches"]:
            if self._pipelines.share(step, theirs, ours) is None:
                return
        matched = pairs(theirs["variables"], ours["variables"], are_named=True)
        if len(matched) < len(theirs["variables"]):
            names = {each[0] for each in theirs["variables"]} - {pair[0][0] for pair in matched}
            self._notes[
                f"{len(names)} of 1.13.1's variables, such as {min(names)}, have no twin here."
            ] = None
        variables = Variables(self._remote, step, matched, self._tolerance)
        variables.check_before()
        left, right = self._remote.execute(), step.execute()
        if left["error"] != right["error"]:
            raise DifferenceError(
                "the outcome of the run", step.place, outcome_of(left), outcome_of(right)
            )
        shared = [path for path in right["values"] if path in left["values"]]
        lost = [
            p for p in left["values"] if p not in shared and "Hook" not in p and "Saver" not in p
        ]
        if lost:
            raise DifferenceError(
                f"the fetch {lost[0]}", step.place, theirs["fetched"][lost[0]][0], "not fetched"
            )
        differing = {
            path: difference(
                f"the tensor {ours['fetched'][path][0]}",
                ours["fetched"][path][1],
                left["values"][path],
                right["values"][path],
            )
            for path in shared
            if not self._tolerance.allows(left["values"][path], right["values"][path])
            # Hooks read the global step beside its update, and the variable is compared anyway.
            and not ("Hook" in path and "global_step" in ours["fetched"][path][0])
        }
        in_variables = variables.first_difference(theirs["trained"])
        if differing or in_variables:
            self._look_again(step, variables, differing, in_variables, theirs)
            self._counts["rounded"] += 1
        variables.share()
        # The program's own Python then decides alike on both sides.
        step.result = with_values(step.result, {path: left["values"][path] for path in shared})
        self._counts["values"] += len(shared)
        self._counts["updates"] += bool(variables.written)
        self._variables.update(pair[1][0] for pair in matched)
        step.outline.times_run += 1
        if step.outline.times_run > 1:  # The first run also optimizes the graph.
            self._seconds.append((left["seconds"], right["seconds"]))

    def _share_feeds(self, step: Step, theirs: Message, ours: Message) -> None:
        matched = pairs(theirs["feeds"], ours["feeds"])
        values = self._remote.fed([pair[0][0] for pair in matched])
        for (name, *_), (own, *_) in matched:
            if not self._tolerance.allows(values[name], step.feeds[own]):
                if "workers" not in theirs["seen"]:
                    raise difference(
                        f"the value that is fed to {own}", step.place, values[name], step.feeds[own]
                    )
                self._notes[
                    f"What is fed to {own} differed, maybe by threads, so 1.13.1's was used."
                ] = None
            step.feeds[own] = values[name]

    def _look_again(
        self,
        step: Step,
        variables: Variables,
        differing: dict[str, DifferenceError],
        in_variables: DifferenceError | None,
        theirs: Message,
    ) -> None:
        """Returns if the gap was rounding that grew, or a fetch that raced with an update.

        Both sides repeat the step with the reference's values in each tensor that still agreed.
        """
        first = next(iter(differing.values()), in_variables)
        assert first is not None
        if step.outline.has_hidden_source:
            raise UnknownError(
                f"{first.found['what']} differs, but the run at {step.place} takes its batch inside"
                " a branch or a loop, where the two sides cannot be given the same one"
            )
        try:
            variables.restore()
            trace = Trace(self._remote, step, self._tolerance, self._remote.trace(), step.trace())
            inner = trace.first_difference()
            first = inner or first
            given = trace.agreeing()
            for path in differing:
                variables.restore()
                left, right = self._remote.again([path], given[0]), step.again([path], given[1])
                if not self._tolerance.allows(left[path], right[path]):
                    raise inner or differing[path]
            variables.restore()
            self._remote.again(None, given[0])
            step.again(None, given[1])
        except (UnknownError, ValueError, step.tf.errors.OpError) as error:
            why = str(error).strip().partition("\n")[0]
            self._notes[f"The step could not be repeated to rule out rounding: {why}"] = None
            raise first from None
        in_variables = variables.first_difference(theirs["trained"])
        if in_variables:
            raise inner or in_variables

    def _eager_step(self, step: EagerStep) -> None:
        left, right = self._remote.execute(), step.execute()
        if len(left["values"]) != len(right["values"]):
            raise DifferenceError(
                "the number of gradients",
                step.place,
                str(len(left["values"])),
                str(len(right["values"])),
            )
        is_update = step.describe()["kind"] == "update"
        rtol, atol = self._tolerance
        tolerance = Tolerance(rtol * 30, atol) if is_update else self._tolerance
        for at, (name, own) in enumerate(right["values"].items()):
            value = left["values"][name]
            if not tolerance.allows(value, own):
                raise difference(name, step.place, value, own)
            if is_update:
                after, mine = self._remote.variable(at), step.variable(at)
                variable = step.assign(at, after)
                self._variables.add(variable)
                # An optimizer may make a full step of a gradient that is mere rounding.
                is_noise = abs(value - own) > 30 * rtol * abs(value)
                mine = mine * ~is_noise + after * is_noise
                if not self._tolerance.allows(after, mine):
                    raise difference(
                        f"the variable {variable}, after the step", step.place, after, mine
                    )
        self._counts["updates" if is_update else "values"] += 1
        if self._counts["steps"] > 1:
            self._seconds.append((left["seconds"], right["seconds"]))


def _doing(event: Message) -> str:
    if event["kind"] == "end":
        return f"it fails:\n{event['failure']}" if event["failure"] else "it ends"
    verbs = {"run": "runs the session", "update": "applies gradients", "value": "looks at a tensor"}
    return f"it {verbs[event['kind']]} at {event['place']}"
