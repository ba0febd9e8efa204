"""The private members of TensorFlow's sessions, graphs, ops, tensors and queues.

Other layers reach them only through these functions. Those of `tf.data` are in `dataset_members`.
"""

from __future__ import annotations

import contextlib
import copy
import inspect
import weakref
from operator import attrgetter, methodcaller
from typing import Any, Callable, Iterator, Sequence

from tfcompat.backend import private, tf
from tfcompat.core.patching import Function
from tfcompat.types import (
    Array,
    DType,
    Graph,
    Layer,
    Message,
    Operation,
    QueueRunner,
    Session,
    SparseTensor,
    Tensor,
    Traced,
    Variable,
)

# Of a session.
take_in_new_ops = methodcaller("_extend_graph")
config_of = attrgetter("_config")

# The method through which a graph makes every op. On older releases that is `create_op`.
create_op_internal = getattr(tf.Graph, "_create_op_internal", None)
# Of a graph.
unfinalize = methodcaller("_unsafe_unfinalize")
# Of a graph or an op: the version 1 loop or branch that is open in it, or that it is in.
control_flow_of = methodcaller("_get_control_flow_context")
# Of an op or an eager tensor: a number that is larger for those that were made later.
age_rank = attrgetter("_id")
# Of a tensor: the C object that a session takes for it, and an eager one's value with no copy.
native_output = methodcaller("_as_tf_output")
shared_value = methodcaller("_numpy")
EAGER_TENSORS_SHARE_VALUES = hasattr(private.EagerTensor, "_numpy")
# Of an op: its C object.
native_op = attrgetter("_c_op")
# Where a graph tensor keeps its shape, once it has been asked for it.
CACHED_SHAPE = "_shape_val"
# Of a variable: its place in a partitioned one, or None.
slice_of = attrgetter("_save_slice_info")


def is_closed(session: Session) -> bool:
    """What only acts as a session never is."""
    return getattr(session, "_closed", False)


def run_natively(session: Session, *arguments: object) -> list[Array]:
    """It takes the options, feeds, fetches, targets and metadata as C objects."""
    results: list[Array] = session._call_tf_sessionrun(*arguments)
    return results


def with_op_in_errors(session: Session, run: Function, *arguments: object) -> list[Array]:
    """An error gets the op that raised it, as those of `Session.run` do."""
    results: list[Array] = session._do_call(run, *arguments)
    return results


def revision_of(graph: Graph) -> tuple[int, ...]:
    """It changes when an op is added, or marked as not to be fed or fetched."""
    return graph.version, len(graph._unfeedable_tensors), len(graph._unfetchable_ops)


def calls_a_function(op: Operation) -> bool:
    has_one = any("func" in each.type for each in op.op_def.attr)
    return has_one or op.graph._is_function(op.type)


def unpatched_run() -> Function:
    return inspect.unwrap(private.BaseSession._call_tf_sessionrun)


def unpatched_extend() -> Function:
    return inspect.unwrap(private.BaseSession._extend_graph)


def disown(prepared: object) -> None:
    """Older releases would hand a prepared call back to its session, though that is closed."""
    vars(prepared)["_handle"] = None


def hold_graph_weakly(session: Session) -> None:
    session._graph = weakref.proxy(session.graph)


def is_plain(runner: QueueRunner) -> bool:
    """Whether each of its threads only runs one op. A subclass may feed it from Python."""
    return getattr(type(runner), "_run", None) is tf.train.QueueRunner._run


def functions_of(graph: Graph) -> list[Traced]:
    return list(graph._functions.values())


def graph_of_function(graph: Graph, name: str) -> Graph | None:
    """The graph in which one of `graph`'s functions was traced. A `Defun` does not keep its own."""
    return getattr(graph._functions.get(name), "graph", None)


def copy_functions(source: Graph, target: Graph) -> None:
    for function in source._functions.values():
        if hasattr(target, "_add_function_recursive"):
            target._add_function_recursive(function)
        else:
            function.add_to_graph(target)


def without_gradient(defun: Traced, graph: Graph) -> tuple[Traced, Function | None]:
    """A `Defun` that names no other as its gradient, and that gradient as a Python function."""
    gradient, other = defun._python_grad_func, defun._grad_func
    if gradient is not None or other is None:
        return defun, gradient
    other.add_to_graph(graph)
    # A branch would pass on the name of the gradient, but not the function.
    defun._create_definition_if_needed()
    defun = copy.copy(defun)
    defun._grad_func = None
    return defun, lambda op, *gradients: other(*op.inputs, *gradients)


def calls_python(graph: Graph) -> bool:
    return bool(getattr(graph, "_py_funcs_used_in_graph", None))


def without_autograph_wrapper(function: Any) -> Any:
    """What was given to `do_not_convert`, whose wrapper costs more than a short function does."""
    if not getattr(function, "__globals__", {}).get("__name__", "").endswith("autograph.impl.api"):
        return function
    cell = dict(zip(function.__code__.co_freevars, function.__closure__)).get("func")
    return function if cell is None else cell.cell_contents


def py_func_converter() -> Callable[..., Array]:
    """What makes an array of each value that a `py_func` returns."""
    convert: Callable[..., Array] = private.FuncRegistry._convert
    return convert


def leave_out_of_definitions(graph: Graph, is_left_out: Callable[[Message], bool]) -> None:
    """Every `GraphDef` and file that is made of `graph` from now on lacks these nodes."""
    define = graph._as_graph_def

    def defining(*args: object, **kwargs: object) -> tuple[Message, int]:
        definition, version = define(*args, **kwargs)
        for at in reversed(range(len(definition.node))):
            if is_left_out(definition.node[at]):
                del definition.node[at]
        return definition, version

    graph._as_graph_def = defining


def unordered_device_method() -> Function:
    """A `Graph.device` that does not mind if its blocks end in another order than they began."""
    add = tf.Graph._add_device_to_stack

    @contextlib.contextmanager
    def device(self: Graph, device_name_or_function: object) -> Iterator[None]:
        add(self, device_name_or_function, offset=2)
        try:
            yield
        finally:
            self._device_function_stack.pop_obj()

    return device


def keep_variable_creator(graph: Graph, create: Function) -> None:
    """Set it for good: a block that is still open when its thread ends cannot close cleanly."""
    if not graph._variable_creator_stack:
        with graph._variable_creator_scope(create):
            creators = list(graph._variable_creator_stack)
        graph._thread_local._variable_creator_stack = creators


def is_reference(dtype: DType) -> bool:
    """Whether it is the type of a reference variable. What is not a `DType` is not."""
    return getattr(dtype, "_is_ref_dtype", False)


def unchecked_sparse(parts: Sequence[Tensor], known_shape: Array) -> SparseTensor:
    result = object.__new__(tf.SparseTensor)
    result._indices, result._values, result._dense_shape = parts
    result._dense_shape_default = tf.TensorShape(known_shape.tolist())
    return result


def updates_and_losses(layer: Layer) -> tuple[list[Tensor], list[Tensor], list[Function]]:
    """What a Keras layer keeps for itself. One of `tf.layers` uses the collections instead."""
    if hasattr(layer, "_scope"):
        return [], [], []
    return layer._updates, layer._losses, layer._callable_losses


def share_with_keras(variable: Variable, weight: Variable) -> None:
    """Make a Keras 3 `weight` use the variable itself. Older releases make a copy."""
    weight._value = variable
    if variable.constraint is not None:
        weight._constraint = variable.constraint
