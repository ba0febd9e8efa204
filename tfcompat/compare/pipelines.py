"""Checks a step's batches, and then gives our model the reference's."""

from __future__ import annotations

from typing import Sequence

from tfcompat.compare.closeness import DifferenceError, Tolerance, UnknownError, difference, pairs
from tfcompat.compare.inside import graphs
from tfcompat.compare.inside.steps import Step
from tfcompat.compare.inside.types import Message
from tfcompat.compare.remote import Remote
from tfcompat.compare.tracing import Trace

_END = "OutOfRangeError"


def outcome_of(result: Message) -> str:
    return f"{result['error']}: {result['message']}" if result["error"] else "no error"


class Pipelines:
    def __init__(self, remote: Remote, tolerance: Tolerance, notes: dict[str, None]) -> None:
        self._remote, self._tolerance, self._notes = remote, tolerance, notes

    def share(self, step: Step, theirs: Message, ours: Message) -> float | None:
        """Gives the reference's seconds, or None if there is no batch and the step ends here."""
        matched = pairs(theirs["batches"], ours["batches"])
        if not len(matched) == len(theirs["batches"]) == len(ours["batches"]):
            raise UnknownError(f"the inputs of the run at {step.place} could not be paired")
        known = graphs.notes(step.graph).setdefault("sources", {})
        left, right = self._remote.take_batches(), step.take_batches()
        is_first = any(pair[0][0] not in known for pair in matched)
        if is_first:
            known.update(self._remote.have_one_order())
            self._check_records(step)
        # After the first batch, what was fetched ahead and thrown away has moved the draws on.
        loose = {"workers", "draws in threads"} | (set() if is_first else {"datasets with state"})
        is_loose = bool(loose.intersection(theirs["seen"]))
        fixed = [pair for pair in matched if known[pair[0][0]] and not is_loose]
        if left["error"] != right["error"]:
            if len(fixed) == len(matched) or {left["error"], right["error"]} != {_END, None}:
                raise DifferenceError(
                    "the next batch", matched[0][1][1], outcome_of(left), outcome_of(right)
                )
            step.error = left["error"] and step.tf.errors.OutOfRangeError(
                None, None, left["message"]
            )
        if left["error"]:
            return None
        for pair in matched:
            value, own = left["values"][pair[0][0]], right["values"].get(pair[1][0])
            if own is None or not self._tolerance.allows(value, own):
                if pair in fixed:
                    raise self._in_a_map(step) or difference(
                        f"the batch {pair[1][0]}", pair[1][1], value, own
                    )
                if (
                    pair[1][3].startswith("Iterator")
                    and is_first
                    and "draws in threads" not in theirs["seen"]
                ):
                    found = self._in_a_map(step)
                    if found is not None:
                        raise found
                note = f"The batches from {pair[1][1]} depend on threads, so 1.13.1's were used."
                self._notes[note] = None
            step.feeds[pair[1][0]] = value
        return float(left["seconds"])

    def _check_records(self, step: Step) -> None:
        """Both sides compute the first records of each queue from the same raw ones."""
        own: Sequence[Message] = step.runners()
        for at, runner in enumerate(self._remote.runners()):
            twin = own[at] if at < len(own) else {"place": None, "inputs": []}
            matched = pairs(runner["inputs"], twin["inputs"])
            samples = runner["samples"]
            if not samples and not runner["inputs"]:
                continue  # Python feeds this queue, and no op works on its records.
            try:
                if twin["place"] != runner["place"] or len(matched) != len(twin["inputs"]):
                    raise UnknownError("their inputs could not be paired")
                if not samples:
                    raise UnknownError("no record has passed them")
                for sample in samples:
                    left = self._remote.trace_record(runner["name"], sample)
                    right = step.trace_record(
                        twin["name"], {b[0]: sample[a[0]] for a, b in matched}
                    )
                    trace = Trace(self._remote, step, self._tolerance, left, right)
                    found = trace.first_difference(only_results=True)
                    if found is not None:
                        raise trace.first_difference() or found
            except (UnknownError, step.tf.errors.OpError) as error:
                why = str(error).strip().partition("\n")[0]
                note = f"The ops for one record at {runner['place']} were not compared: {why}"
                self._notes[note] = None

    def _in_a_map(self, step: Step) -> DifferenceError | None:
        own = step.maps()
        for at, place in enumerate(self._remote.maps()):
            if place not in own[at : at + 1]:
                break
            try:
                for record in self._remote.first_inputs(at):
                    left, right = self._remote.trace_map(at, record), step.trace_map(at, record)
                    found = Trace(
                        self._remote, step, self._tolerance, left, right
                    ).first_difference()
                    if found is not None:
                        return found
            except Exception as error:  # Not every function can be built outside its dataset.
                why = str(error).strip().partition("\n")[0]
                self._notes[f"The function of the map at {place} was not compared: {why}"] = None
        return None
