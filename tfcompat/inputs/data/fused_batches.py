"""`map_and_batch` and `map(...).batch(...)`, run as a batch of raw records and then one `map`."""

from __future__ import annotations

import functools
import os
from typing import Sequence

from tfcompat.backend import constant_value, data_nest, dataset_members, dataset_ops, private, tf
from tfcompat.core.patching import Function
from tfcompat.inputs import speed, tables
from tfcompat.inputs.data import trial_start
from tfcompat.inputs.data.options import parallel_calls, unwrapped
from tfcompat.inputs.vectorize.plan import LARGEST_RECORD, Plan, refusing
from tfcompat.inputs.vectorize.program import READS_VARIABLES, Key, Program, key
from tfcompat.inputs.vectorize.site import Job, Site
from tfcompat.inputs.vectorize.values import (
    Ragged,
    Refused,
    Stacked,
    Value,
    describe,
    evened,
    is_sparse_vector,
)
from tfcompat.types import Dataset, Operation, SparseTensor, Structure, Tensor, TensorFn

_Dataset = dataset_ops.DatasetV2
_MAPS = ("MapDataset", "ParallelMapDataset")
_CALL_ON_EACH_RECORD = ("FilterDataset", "GeneratorDataset", "ScanDataset", *_MAPS)
# In smaller batches, the calls for a batch cost more than they save.
_SMALLEST_BATCH, _SMALLEST_WITH_A_FALLBACK = 4, 16
_BATCHES_AHEAD = 2


def faster(batches: Dataset, objection: str | None = None) -> Dataset:
    """A dataset with the same elements and errors as `batches`, or None."""
    batches = unwrapped(batches)
    stages = [] if dataset_members.map_of(batches) is None else [batches]
    source = dataset_members.input_of(batches)
    while _kind(unwrapped(source)) in _MAPS:
        stages.insert(0, unwrapped(source))
        source = dataset_members.input_of(stages[0])
    line = speed.source_line()
    try:
        if not stages:
            _explain_a_distant_map(source)
            return None
        with refusing():
            if objection is not None:
                raise Refused(objection)
            fusion = _Fusion(source, stages, batches)
            result = fusion.dataset()
            result.try_to_start = functools.partial(trial_start.start, result, source)
    except Refused as reason:
        speed.explain_refusal(line, reason)
        return None
    speed.explain(line, fusion.plan.verdict())
    return result


def _kind(dataset: Dataset) -> str:
    return type(dataset).__name__.lstrip("_")


def _explain_a_distant_map(source: Dataset) -> None:
    between = dataset = unwrapped(source)
    while dataset_members.input_of(dataset) is not None:
        dataset = unwrapped(dataset_members.input_of(dataset))
        if _kind(dataset) in _MAPS:
            raise Refused(f"{_kind(between)} comes between the map and the batch")


class _Fusion:
    def __init__(self, source: Dataset, stages: Sequence[Dataset], batches: Dataset) -> None:
        self._source, self._batches = source, batches
        self._functions = [dataset_members.map_of(each).function for each in stages]
        self._structure = dataset_members.map_of(stages[-1]).output_structure
        self._specs = data_nest.flatten(source.element_spec)
        self._size, drops = dataset_members.size_and_drop_remainder(batches)
        self._drops = constant_value(drops)
        self._check_the_source()
        self._captures: dict[Key, Tensor] = {}
        self._arguments = [
            key(each) for each in self._functions[0].graph.inputs[: len(self._specs)]
        ]
        self._program = self._read_the_functions()
        self.plan = Plan(self._program, self._start_a_trial, threads=_threads(stages))
        self._check_the_gain()

    def _check_the_source(self) -> None:
        if getattr(self._source, "_depends_on_timing", False):
            raise Refused("its source calls Python or reads a variable, and must not be read ahead")
        for spec in self._specs:
            if not isinstance(spec, tf.TensorSpec) or not spec.shape.is_fully_defined():
                raise Refused(f"the map is given {spec}, which may not batch")
            if spec.shape.num_elements() * spec.dtype.size > LARGEST_RECORD:
                raise Refused(f"records such as {spec} gain nothing")
        if self._drops is None:
            raise Refused("drop_remainder is not a constant")

    def _read_the_functions(self) -> Program:
        aliases: dict[Key, Tensor] = {}
        effects: list[Operation] = []
        passed: list[Tensor] = []
        for function in self._functions:
            graph = function.graph
            self._captures.update((key(inner), outer) for outer, inner in graph.captures)
            for argument, value in zip(graph.inputs, passed):
                aliases[key(argument)] = value
                for op in argument.consumers():
                    if op.type == "DeserializeSparse":
                        aliases.update(zip(map(key, op.outputs), _sparse_parts(value)))
            passed = list(graph.outputs)
            # The next function may ignore a value, which may fail all the same.
            effects += [*graph.control_outputs, *(each.op for each in self._unboxed(passed))]
            effects += [op for each in passed for op in each.op.control_inputs]
        outputs = self._unboxed(passed)
        given = {*self._arguments, *self._captures}
        effects = [op for op in effects if op.type not in ("DeserializeSparse", "Placeholder")]
        program = Program(outputs, effects, lambda each: key(each) in given, aliases)
        for op in program.ops:
            if op.type in READS_VARIABLES:
                raise Refused(f"{describe(op)} reads a variable")
        if any(function.graph.variables for function in self._functions):
            raise Refused("the map reads a variable")
        if any(
            each.dtype == tf.resource and tables.may_change(each)
            for each in self._captures.values()
        ):
            raise Refused("the map reads a table that may change, and must not be run ahead")
        return program

    @staticmethod
    def _unboxed(tensors: Sequence[Tensor]) -> list[Tensor]:
        return [
            part
            for each in tensors
            for part in (_sparse_parts(each) if each.dtype == tf.variant else [each])
        ]

    def _check_the_gain(self) -> None:
        size, job = constant_value(self._size), self.plan.trial.job
        smallest = _SMALLEST_WITH_A_FALLBACK if job.needs_fallback else _SMALLEST_BATCH
        if size is not None and size < smallest:
            raise Refused(f"batches of {size} gain nothing")
        if not self.plan.gains:
            raise Refused(self.plan.verdict().partition(": ")[2] or "large records gain nothing")

    def _start_a_trial(self) -> tuple[Job, dict[Key, Value]]:
        records = [
            tf.placeholder(each.dtype, [None, *each.shape.as_list()]) for each in self._specs
        ]
        return self._start(records, _stand_in)

    def _start(self, records: Sequence[Tensor], capture: TensorFn) -> tuple[Job, dict[Key, Value]]:
        given = {at: capture(each) for at, each in self._captures.items()}
        given.update(zip(self._arguments, map(Stacked, records)))
        job = Job(tf.shape(records[0])[0])
        specs = data_nest.flatten(self._structure)
        job.gives_sparse = any(isinstance(each, tf.SparseTensorSpec) for each in specs)
        return job, given

    def dataset(self) -> Dataset:
        if _may_fail_and_go_on(self._source):
            # After an error a fused batch drops the rest of its places, and a plain one does not.
            fuse = tf.data.experimental.map_and_batch(_plainly(_unchanged), self._size)
            raw = fuse(self._source)
        else:
            raw = _Dataset.batch(self._source, self._size)
        with self.plan.trial.graph.as_default():
            self._as_batch(self.plan.trial.results, self.plan.trial.job)
        compute = self._or_one_by_one if self.plan.trial.job.needs_fallback else self._at_once
        calls = min(4, max(2, os.cpu_count() or 1))
        result = _Dataset.map(raw, _plainly(compute), calls, deterministic=True)
        if self._drops:
            # Not before the map: a bad record in the remainder must still raise its error.
            result = _Dataset.filter(result, _plainly(self._is_full))
        result = _Dataset.prefetch(result, _BATCHES_AHEAD)
        return private.RestructuredDataset(result, self._batches.element_spec)

    def _at_once(self, *element: Structure) -> Structure:
        job, given = self._start(data_nest.flatten(element), tf.get_default_graph().capture)
        parts = self._as_batch(self.plan.build(job, given), job)
        with tf.control_dependencies(job.checks):
            return data_nest.pack_sequence_as(self._structure, list(map(_identity, parts)))

    def _as_batch(self, results: Sequence[Value], job: Job) -> list[Tensor]:
        values, parts = iter(results), []
        for spec in data_nest.flatten(self._structure):
            if isinstance(spec, tf.SparseTensorSpec):
                vector = [next(values) for _ in range(3)]
                if not is_sparse_vector(*vector):
                    raise Refused("the map gives sparse indices that may have gaps")
                parts.append(_sparse_batch(vector[1]))
                continue
            value = next(values)
            if isinstance(value, Ragged):
                job.needs_fallback, value = True, evened(value)
            parts.append(Site(None, job, None).stack(value))
        return parts

    def _or_one_by_one(self, *element: Structure) -> Structure:
        """A graph cannot catch an error, but a dataset can skip one."""
        records = tuple(data_nest.flatten(element))
        at_once = _Dataset.from_tensors(records).map(_plainly(self._at_once))
        one_by_one = _Dataset.from_tensor_slices(records).map(_plainly(self._one_record))
        size = tf.shape(records[0], out_type=tf.int64)[0]
        # TensorFlow fails to fuse a map that uses a table with a batch that directly follows it.
        one_by_one = one_by_one.take(size)
        tried = tf.data.experimental.ignore_errors()(at_once)
        spec = data_nest.map_structure(dataset_members.batched, self._structure)
        both = [private.RestructuredDataset(each, spec) for each in (tried, one_by_one.batch(size))]
        return tf.data.experimental.get_single_element(both[0].concatenate(both[1]).take(1))

    def _one_record(self, *tensors: Tensor) -> Structure:
        results: Sequence[Tensor] = tensors
        for function in self._functions:
            results = dataset_members.call_traced(function, results)
        return private.from_compatible_tensor_list(self._structure, list(results))

    def _is_full(self, *element: Structure) -> Tensor:
        first = data_nest.flatten(element)[0]
        is_sparse = isinstance(first, tf.SparseTensor)
        shape = first.dense_shape if is_sparse else tf.shape(first, out_type=tf.int64)
        return tf.equal(shape[0], self._size)


def _may_fail_and_go_on(dataset: Dataset) -> bool:
    """Whether a function of the program sees each record. In 1.13.1 a reader's error was final."""
    for wrapper in dataset_members.functions_of(dataset):
        gives_datasets = isinstance(wrapper.output_structure, dataset_ops.DatasetSpec)
        kinds = {op.type for op in wrapper.function.graph.get_operations()}
        if not gives_datasets or any(each.startswith(_CALL_ON_EACH_RECORD) for each in kinds):
            return True
    return any(map(_may_fail_and_go_on, dataset_members.inputs_of(dataset)))


def _unchanged(*element: Structure) -> Structure:
    return element


def _plainly(method: Function) -> Function:
    return tf.autograph.experimental.do_not_convert(lambda *element: method(*element))


def _stand_in(tensor: Tensor) -> Tensor:
    return tf.placeholder(tensor.dtype, tensor.shape)


def _threads(stages: Sequence[Dataset]) -> int:
    """How many records the program computes at a time, as far as there are cores for them."""
    cores = os.cpu_count() or 1
    return min(cores, max(map(parallel_calls, stages)) or cores)


def _sparse_parts(boxed: Tensor) -> list[Tensor]:
    op = boxed.op
    while op.type == "Identity":
        op = op.inputs[0].op
    if op.type != "SerializeSparse":
        raise Refused(f"{describe(op)} gives neither a dense nor a sparse tensor")
    return list(op.inputs)


def _sparse_batch(vector: Ragged) -> SparseTensor:
    if hasattr(vector.splits.op, "sparse_layout"):
        indices, shape = vector.splits.op.sparse_layout
        return tf.SparseTensor(indices, vector.flat, shape)
    indices, values, shape = tf.raw_ops.RaggedTensorToSparse(
        rt_nested_splits=[vector.splits], rt_dense_values=vector.flat
    )
    return tf.SparseTensor(indices, values, shape)


def _identity(part: Tensor) -> Tensor:
    if isinstance(part, tf.SparseTensor):
        return tf.SparseTensor(part.indices, tf.identity(part.values), part.dense_shape)
    return tf.identity(part)
