"""The graph of an eager pipeline. Unlike others, it takes eager tensors, variables and tables."""

from __future__ import annotations

import contextlib
import functools
import sys
import threading
import traceback
from typing import Any, Callable, ContextManager, Sequence

from tfcompat.backend import context, members, private, tf
from tfcompat.inputs.eager import provenance, scope
from tfcompat.inputs.eager.record_tensor import RecordTensor, varies
from tfcompat.types import Array, DType, Graph, Operation, Shape, Tensor

_CAPTURING_FUNCTIONS = frozenset(
    [
        "__tf_tensor__",
        "convert_to_tensor",
        "internal_convert_to_tensor",
        "_colocate_with_for_gradient",
    ]
)
_PASS_HANDLES_ON = ("Identity", "Switch", "Enter")
_WRITES = ("Assign", "ResourceApply", "ResourceSparseApply", "ResourceScatter", "LookupTableInsert")
_SHOWS = ("PrintV2", "WriteFile")


class CapturingGraph(tf.Graph):
    """An ordinary graph, to whose `capture` TensorFlow hands each eager tensor that an op takes."""

    @property
    def building_function(self) -> bool:
        # TensorFlow captures only for functions. To all its other questions the answer stays no,
        # or it would lift queues and tables out of the graph and use version 2 control flow.
        return sys._getframe(1).f_code.co_name in _CAPTURING_FUNCTIONS


class RecordGraph(CapturingGraph):
    # An eager op that is given a tensor of a graph with this name builds a graph op instead.
    name = "keras_graph"

    def __init__(self, pipeline: Any) -> None:
        self._open_blocks = threading.local()
        super().__init__()
        # Threads that repeat a read must not see each other's control dependencies or branches.
        self.switch_to_thread_local()
        self.pipeline = pipeline
        # Ops that hold an eager value which a graph would have recomputed, and ops that write.
        self.frozen: set[str] = set()
        self.writes: set[str] = set()
        # Those of the frozen that a random op after the last read may have made.
        self.drawn_once: set[str] = set()
        self.last_read = sys.maxsize
        self._handles: dict[str, Tensor] = {}
        self._owners: list[object] = []

    @property
    def _control_flow_context(self) -> object:
        return getattr(self._open_blocks, "control_flow", None)

    @_control_flow_context.setter
    def _control_flow_context(self, context: object) -> None:
        self._open_blocks.control_flow = context

    def as_default(self) -> ContextManager[Graph]:
        # The scope may end inside the block, whose exit would then put graph mode back.
        return contextlib.nullcontext(self) if scope.active_graph() is self else self.building()

    def building(self) -> ContextManager[Graph]:
        """A block for the pipeline's own ops, in which variables belong to the graph."""
        return super().as_default()

    def capture(self, tensor: Tensor, name: str | None = None, shape: Shape = None) -> Tensor:
        if tensor.dtype == tf.resource:
            handle = tf.placeholder(tf.resource, [], "eager_resource")
            private.copy_handle_data(tensor, handle)
            self._handles[handle.name] = tensor
            self._owners += _owners_of(tensor)
            return handle
        constant = tf.constant(tensor.numpy(), tensor.dtype)
        if provenance.origin(tensor) or provenance.may_vary(tensor):
            self.frozen.add(constant.op.name)
        if not provenance.origin(tensor) and provenance.may_be_random(tensor, self.last_read):
            self.drawn_once.add(constant.op.name)
        return constant

    def _create(
        self,
        create: Callable[..., Operation],
        op_type: str,
        inputs: Sequence[Tensor],
        *args: Any,
        **kwargs: Any,
    ) -> Operation:
        inputs = list(inputs)
        op = create(self, op_type, inputs, *args, **kwargs)
        earlier = [tensor.op for tensor in inputs] + list(op.control_inputs)
        op.varies_by_record = (
            op.op_def.is_stateful or op_type == "Placeholder" or any(map(varies, earlier))
        )
        for tensor in op.outputs:
            # Older releases insist on their own exact class for the handles of variables and lists.
            if tensor.dtype not in (tf.resource, tf.variant) or "Table" in op_type:
                tensor.__class__ = RecordTensor
        if op_type not in _PASS_HANDLES_ON and any(each.name in self._handles for each in inputs):
            return self._bridge(op, inputs)
        if op_type in _SHOWS:
            self._run_now(op)
        return op

    if members.create_op_internal is not None:
        _create_op_internal = functools.partialmethod(_create, members.create_op_internal)
    else:
        create_op = functools.partialmethod(_create, tf.Graph.create_op)

    def _bridge(self, op: Operation, inputs: Sequence[Tensor]) -> Operation:
        """A session cannot reach an eager variable or table, so Python runs `op` eagerly for it."""
        handles = [self._handles.get(tensor.name) for tensor in inputs]
        plain = [tensor for tensor, handle in zip(inputs, handles) if handle is None]
        attributes = [
            part for each in op.op_def.attr for part in (each.name, _attribute(op, each.name))
        ]
        run = functools.partial(
            _run_eagerly,
            op.type,
            handles,
            [each.dtype for each in plain],
            attributes,
            len(op.outputs),
        )
        # The last output is a dummy, so that an op without any still has something to fetch.
        *outputs, done = tf.py_func(run, plain, [each.dtype for each in op.outputs] + [tf.bool])
        for output, original in zip(outputs, op.outputs):
            output.set_shape(original.shape)
        if op.type.startswith(_WRITES):
            self.writes.add(done.op.name)
            self._run_now(done.op)
        return _Bridged(op, outputs) if outputs else done.op

    def _run_now(self, op: Operation) -> None:
        """Eager code does not fetch what it prints or assigns."""
        if self._get_control_flow_context() is None:
            self.pipeline.perform(op)


class _Bridged:
    """An op whose outputs come from elsewhere."""

    def __init__(self, op: Operation, outputs: list[Tensor]) -> None:
        self._op, self.outputs = op, outputs

    def __getattr__(self, name: str) -> object:
        return getattr(self._op, name)


def _owners_of(handle: Tensor) -> list[object]:
    """The variable or table whose method is at work. Its resource is destroyed when it goes."""
    callers = (frame.f_locals.get("self") for frame, _ in traceback.walk_stack(sys._getframe()))
    return [
        each
        for each in callers
        if any(part is handle for part in getattr(each, "__dict__", {}).values())
    ]


def _attribute(op: Operation, name: str) -> object:
    def plain(value: object) -> object:
        if isinstance(value, tf.NameAttrList):
            return value.name
        return getattr(value, "as_datatype_enum", value)

    value = op.get_attr(name)
    return [plain(each) for each in value] if isinstance(value, list) else plain(value)


def _run_eagerly(
    op_type: str,
    handles: list[Tensor],
    dtypes: list[DType],
    attributes: list[object],
    count: int,
    *values: Array,
) -> list[Array]:
    plain = iter(provenance.as_eager(values, dtypes))
    inputs = [next(plain) if handle is None else handle for handle in handles]
    with context.eager_mode():
        outputs = private.execute(
            op_type.encode(), count, inputs, tuple(attributes), context.context()
        )
    return [each.numpy() for each in outputs or []] + [True]
