"""One run of the program, in parts that the judge asks for on both sides."""

from __future__ import annotations

import collections
import numbers
from timeit import default_timer
from typing import Iterator, Sequence

import numpy as np

from . import chance, graphs, places, strings
from .types import Array, Function, Message, Operation, Session, Structure, Tensor, Values

# The first inputs of each queue runner's op, which only the reference collects.
samples: dict[tuple[int, str], list[Values]] = {}


def parts(structure: Structure) -> list[tuple[str, Structure]] | None:
    if isinstance(structure, dict):
        names: Message = {}
        for key in sorted(structure, key=_rank):
            is_plain = isinstance(key, (strings.TYPES, numbers.Integral))
            name = strings.spelled(key) if is_plain else type(key).__name__
            while name in names:
                name += "'"
            names[name] = key
        by_key = {id(key): name for name, key in names.items()}
        return [(by_key[id(key)], each) for key, each in structure.items()]
    if isinstance(structure, (list, tuple)):
        return [(str(at), each) for at, each in enumerate(structure)]
    if hasattr(structure, "dense_shape") and hasattr(structure, "op"):
        fields = (
            ["indices", "values"] if "Sparse" in type(structure).__name__ else ["values", "indices"]
        )
        return [
            (str(at), getattr(structure, each)) for at, each in enumerate(fields + ["dense_shape"])
        ]
    return None


def _rank(key: Structure) -> int:
    """Python 2's dict has no order. A monitored session's keys are its hooks."""
    rank: int = key.op._id if hasattr(key, "op") else getattr(key, "compared_rank", 0)
    return rank


def leaves(structure: Structure, path: str = "") -> Iterator[tuple[str, Structure]]:
    found = parts(structure)
    if found is None and structure is not None:
        yield path, structure
    for name, each in found or ():
        yield from leaves(each, f"{path}[{name}]")


def with_values(result: Structure, values: Values, path: str = "") -> Structure:
    found = parts(result)
    if found is None:
        if path not in values:
            return result
        return values[path] if isinstance(result, np.ndarray) else values[path][()]
    made = [with_values(each, values, f"{path}[{name}]") for name, each in found]
    if isinstance(result, dict):
        result.update(zip(list(result), made))
        return result
    return type(result)(*made) if hasattr(result, "_fields") else type(result)(made)


def as_array(value: Structure) -> Array:
    return np.array(value, object) if isinstance(value, bytes) else np.asarray(value)


def _flat_feeds(key: Structure, value: Structure) -> Iterator[tuple[Structure, Structure]]:
    keys = parts(key)
    if keys is None:
        yield key, value
    else:
        for (_, part), given in zip(keys, value):
            yield from _flat_feeds(part, given)


class Step:
    def __init__(
        self, tf: Structure, run: Function, session: Session, fetches: Structure, feeds: Structure
    ) -> None:
        self.tf, self._run, self.session, self._fetches = tf, run, session, fetches
        self.graph, self.place = session.graph, places.current()
        self.options: Message = {}
        element = self.graph.as_graph_element
        self._wanted = {path: element(each) for path, each in leaves(fetches)}
        self.feeds: Values = collections.OrderedDict()
        for pair in (feeds or {}).items():
            for key, value in _flat_feeds(*pair):
                tensor = element(key)
                self.feeds[tensor.name] = np.asarray(value, tensor.dtype.as_numpy_dtype)
        self.outline = self._outline()
        # A summary's bytes hold rounded numbers, and a handle names a device.
        self.fetched = {
            path: each
            for path, each in self._wanted.items()
            if hasattr(each, "dtype")
            and not each.op.type.endswith(("Summary", "SummaryV2", "Handle", "HandleV2"))
        }
        self.is_idle = not self.fetched and all(hasattr(e, "dtype") for e in self._wanted.values())
        self.result: Structure = None
        self.error: Exception | None = None
        self.seconds = 0.0
        self._draws: Values = {}

    def _outline(self) -> graphs.Outline:
        known = graphs.notes(self.graph).setdefault("outlines", {})
        key = frozenset(each.name for each in self._wanted.values()), frozenset(self.feeds)
        if key not in known:
            if len(known) > 256:
                known.clear()
            wanted = [each for each in self._wanted.values() if each.name not in self.feeds]
            targets = {each.name for each in wanted if not hasattr(each, "dtype")}
            ops = [getattr(each, "op", each) for each in wanted]
            known[key] = graphs.Outline(ops, targets, set(self.feeds))
        outline: graphs.Outline = known[key]
        return outline

    def sort_feeds(self) -> None:
        for name in sorted(self.feeds, key=lambda name: (_rank(self.tensor(name)), name)):
            self.feeds[name] = self.feeds.pop(name)

    def _with_the_same_draws(self, given: Values) -> Values:
        feeds = dict(self.feeds)
        feeds.update(self._draws)
        feeds.update(given)
        return feeds

    def tensor(self, name: str) -> Tensor:
        return self.graph.as_graph_element(name)

    def run(
        self, fetches: Structure, feeds: Values, session: Session = None, **options: object
    ) -> Structure:
        given = {self.tensor(name): value for name, value in feeds.items()}
        return self._run(session or self.session, fetches, given, **options)

    def _timed(self, fetches: Structure) -> Structure:
        start, self.error = default_timer(), None
        try:
            return self.run(fetches, self.feeds, **self.options)
        except (self.tf.errors.OpError, ValueError, TypeError) as error:
            self.error = error
            return None
        finally:
            self.seconds += default_timer() - start

    def _outcome(self, values: Values) -> Message:
        error = self.error
        return {
            "values": values,
            "error": error and type(error).__name__,
            "message": error and strings.message_of(error).strip().partition("\n")[0],
            "seconds": self.seconds,
        }

    def describe(self) -> Message:
        outline, trained = self.outline, self.graph.get_collection("trainable_variables")
        # An iterator's handle means something only in its own process.
        fed = [name for name in self.feeds if not _is_a_handle(self.tensor(name))]
        return {
            "kind": "run",
            "place": self.place,
            "fetched": {path: graphs.label(each) for path, each in self.fetched.items()},
            "feeds": [graphs.label(self.tensor(name)) for name in fed],
            "batches": [graphs.label(each) for each in outline.batches],
            "variables": [graphs.label_with_shape(each) for each in outline.variables],
            "written": list(outline.writers),
            "trained": [each.name for each in trained],
            "seen": list(chance.seen),
        }

    def fed(self, names: Sequence[str]) -> Values:
        return {name: self.feeds[name] for name in names}

    def take_batches(self) -> Message:
        batches = self.outline.batches
        values = {t.name: as_array(v) for t, v in zip(batches, self._timed(batches) or ())}
        self.feeds.update(values)
        return self._outcome(values)

    def have_one_order(self) -> Message:
        return {each.name: graphs.has_one_order(each.op) for each in self.outline.batches}

    def execute(self) -> Message:
        both = self._timed((self._fetches, self.outline.draws))
        if both is None:
            return self._outcome({})
        self.result = both[0]
        self._draws = {each.name: value for each, value in zip(self.outline.draws, both[1])}
        # A variable's array may share its memory, and so change when the variable is loaded.
        found = leaves(self.result)
        return self._outcome({p: as_array(v).copy() for p, v in found if p in self.fetched})

    def read(self, names: Sequence[str]) -> Values:
        """Leaves out the variables that have no value yet."""
        try:
            values = self.run([graphs.reader_of(self.tensor(name).op) for name in names], {})
            return dict(zip(names, map(as_array, values)))
        except (self.tf.errors.FailedPreconditionError, self.tf.errors.NotFoundError):
            if len(names) == 1:
                return {}
            found = self.read(names[: len(names) // 2])
            found.update(self.read(names[len(names) // 2 :]))
            return found

    def load(self, values: Values) -> None:
        pending = [(graphs.assigner_of(self.tensor(name).op), v) for name, v in values.items()]
        while pending:
            # Two variables may have one initial tensor, which takes one value in a run.
            now: Structure = {op.inputs[1].name: (op, value) for op, value in pending if op}
            self.run([op for op, _ in now.values()], {name: pair[1] for name, pair in now.items()})
            pending = [
                pair
                for pair in pending
                if pair[0] and now[pair[0].inputs[1].name][0] is not pair[0]
            ]

    def again(self, paths: Sequence[str] | None, given: Values) -> Values:
        """Repeats some fetches or the whole run, with the same batch and draws."""
        fetches = self._wanted if paths is None else {path: self._wanted[path] for path in paths}
        found = self.run(fetches, self._with_the_same_draws(given))
        return {path: as_array(found[path]).copy() for path in paths or ()}

    def trace(self) -> Message:
        fetched = {each.name for each in self.fetched.values()}
        return self._trace(self.outline.ops, fetched, self._with_the_same_draws({}), self.session)

    def _trace(
        self, ops: list[Operation], last: set[str], feeds: Values, session: Session
    ) -> Message:
        """Computes each tensor before the gradients, and keeps it for `traced`."""
        late: set[str] = set()
        jumping: set[str] = set()
        held, tensors = set(last), []
        for op in ops:
            before = [each.op for each in op.inputs] + list(op.control_inputs)
            is_late = any(each.name in late for each in before) or "gradients" in op.name
            if is_late or (graphs.is_source(op) and not any(t.name in feeds for t in op.outputs)):
                late.add(op.name)
                continue
            place = graphs.label(op.outputs[0])[1] if op.outputs else places.of(op)
            # What another line uses is what the program holds. The rest is a function's inside.
            held.update(each.name for each in op.inputs if graphs.label(each)[1] != place)
            if graphs.JUMPS.match(op.type):
                jumping.update(each.name for each in op.inputs)
            tensors += [each for each in op.outputs if graphs.is_plain(each)]
        used = last | {each.name for op in ops for each in op.inputs}
        tensors = [each for each in tensors if each.name in used]
        values = self.run(tensors, feeds, session)
        self._traced = {each.name: as_array(value) for each, value in zip(tensors, values)}
        labels = [graphs.label(each) for each in tensors]
        return {"labels": labels, "held": list(held), "jumping": list(jumping), "last": list(last)}

    def traced(self, name: str) -> Array:
        return self._traced[name]

    def runners(self) -> list[Message]:
        """The threads' ops that lead to this run's batches, the earliest first."""
        found: dict[str, Operation] = {}
        pending = [each.op for each in self.outline.batches]
        while pending:
            for op in graphs.runners_of(pending.pop()):
                if op.name not in found:
                    found[op.name] = op
                    pending += filter(graphs.is_source, graphs.needed([op], (), graphs.is_source))
        return [
            {
                "name": op.name,
                "place": places.of(op),
                "inputs": [graphs.label(each) for each in record_inputs(op)],
                "samples": list(samples.get((id(self.graph), op.name), ())),
            }
            for op in sorted(found.values(), key=lambda op: op._id)
        ]

    def trace_record(self, name: str, record: Values) -> Message:
        """In a new session, where no thread has taken any draws."""
        rows = _rows_of(self.tensor(name))
        ops = graphs.needed([each.op for each in rows], (), _gives_a_record)
        ops = [
            op for op in ops if not _gives_a_record(op) or any(t.name in record for t in op.outputs)
        ]
        with self.tf.Session(graph=self.graph) as session:
            return self._trace(ops, {each.name for each in rows}, record, session)

    def first_inputs(self, index: int) -> list[Values]:
        """The first elements that one of the graph's `map` calls gets."""
        dataset, _, _ = graphs.notes(self.graph)["maps"][index]
        self.graph._unsafe_unfinalize()
        with self.graph.as_default():
            iterator = dataset.make_initializable_iterator()
            element = dict(leaves(iterator.get_next()))
        self.run(iterator.initializer, self.feeds)
        found: list[Values] = []
        try:
            while len(found) < 8:
                found.append({p: as_array(v) for p, v in self.run(element, {}).items()})
        except self.tf.errors.OutOfRangeError:
            pass
        return found

    def maps(self) -> list[str]:
        return [place for _, _, place in graphs.notes(self.graph).get("maps", ())]

    def trace_map(self, index: int, record: Values) -> Message:
        """Builds a dataset's function again in the graph itself, where its tensors can be seen."""
        dataset, function, _ = graphs.notes(self.graph)["maps"][index]
        self.graph._unsafe_unfinalize()
        with self.graph.as_default():
            element = dataset.make_initializable_iterator().get_next()
            result = function(*element) if type(element) is tuple else function(element)
        feeds = {each.name: record[path] for path, each in leaves(element)}
        rows = [each for _, each in leaves(result) if hasattr(each, "op")]
        ops = graphs.needed([each.op for each in rows], (), graphs.is_source)
        return self._trace(ops, {each.name for each in rows}, feeds, self.session)


def _is_a_handle(tensor: Tensor) -> bool:
    return any(op.type.startswith("IteratorFrom") for op in tensor.consumers())


def _gives_a_record(op: Operation) -> bool:
    is_data = op.outputs and all(graphs.is_plain(each) for each in op.outputs)
    if op.type in ("Identity", "ReadVariableOp") and op.inputs[0].op.type in graphs.VARIABLES:
        return bool(is_data)
    return bool(is_data) and graphs.has_state(op) and not graphs.is_random(op)


def _rows_of(enqueue: Operation) -> list[Tensor]:
    """A runner's op may be a branch or a group around the one that enqueues."""
    ops = graphs.needed([enqueue], (), lambda op: op.type.startswith("QueueEnqueue"))
    rows = [
        each for op in ops if op.type.startswith("QueueEnqueue") for each in list(op.inputs)[1:]
    ]
    rows = [each.op.inputs[0] if each.op.type == "Switch" else each for each in rows]
    # A sparse tensor is enqueued as a handle.
    groups = [t.op.inputs if "SparseToTensorsMap" in t.op.type else [t] for t in rows]
    return [each for group in groups for each in group if graphs.is_plain(each)]


def record_inputs(enqueue: Operation) -> list[Tensor]:
    """What the ops for one record take from readers, queues, tables and Python."""
    ops = graphs.needed([each.op for each in _rows_of(enqueue)], (), _gives_a_record)
    return [each for op in ops if _gives_a_record(op) for each in op.outputs]
