"""A tensor of a pipeline's graph, which has a value as an eager tensor does."""

from __future__ import annotations

import operator
import sys
from typing import Any, Callable, Iterator

import numpy as np

from tfcompat.backend import SymbolicTensor, private, tf
from tfcompat.inputs.eager import scope
from tfcompat.types import Array, DType, Feeds, Graph, Operation, Session, Tensor, TensorLike

_OPERATORS = "add sub mul div truediv floordiv mod pow and or xor matmul".split()
_OPERATORS += [f"r{name}" for name in _OPERATORS] + "neg abs invert lt le gt ge getitem".split()


class RecordTensor(SymbolicTensor):
    """Ops on it apply to each record. Its own value is that of the record which the read took."""

    _real: Tensor = None

    def real_value(self) -> Tensor:
        if self._real is None:
            self._real = self.op.graph.pipeline.evaluate(self)
        return self._real

    def numpy(self) -> Array:
        scope.leave()
        return self.real_value().numpy()

    def eval(self, feed_dict: Feeds | None = None, session: Session = None) -> Array:
        session = session or tf.get_default_session()
        return self.numpy() if session is None else session.run(self, feed_dict)

    def operand(self) -> Tensor:
        """What an op takes for this tensor: its value, or itself after entering its scope."""
        graph = self.op.graph
        if not scope.is_eager() or scope.active_graph() is graph:
            return self
        if self.dtype == tf.resource or (varies(self.op) and not private.could_possibly_record()):
            if scope.enter(graph):
                return self
        return self.real_value()

    @property
    def graph(self) -> Graph:
        # Where 1.13 first meets a graph tensor in an eager op, it has not yet tried to convert it.
        if sys._getframe(1).f_code.co_name == "_is_keras_symbolic_tensor":
            return self.op.graph if self.operand() is self else None
        return self.op.graph

    def __tf_tensor__(self, dtype: DType = None, name: str | None = None) -> Tensor:
        operand = self.operand()
        if operand is self:
            return super().__tf_tensor__(dtype, name)
        return operand.__tf_tensor__(dtype, name)

    def __hash__(self) -> int:
        return id(self)

    def __iter__(self) -> Iterator[Tensor]:
        if not self.shape.ndims or self.shape.as_list()[0] is None:
            return iter(scope.real_values(self))
        return (self[index] for index in range(self.shape.as_list()[0]))


def varies(op: Operation) -> bool:
    """Whether `op` can give another value for another record."""
    return getattr(op, "varies_by_record", True)


def _operator(name: str) -> Callable[..., Any]:
    def apply(self: RecordTensor, *others: TensorLike) -> object:
        operand = self.operand()
        if operand is not self:
            return getattr(operand, name)(*others)
        with self.op.graph.as_default():
            return getattr(SymbolicTensor, name)(self, *others)

    return apply


def _conversion(name: str, convert: Callable[..., Any]) -> Callable[..., Any]:
    def apply(self: RecordTensor, *args: Any, **kwargs: Any) -> object:
        # TensorFlow itself must not fix a branch or a size from the one record that it would see.
        if not sys._getframe(1).f_globals.get("__name__", "").startswith("tensorflow"):
            if self.dtype not in (tf.resource, tf.variant):
                return convert(scope.real_values(self), *args, **kwargs)
        if not hasattr(SymbolicTensor, name):
            raise TypeError(f"{SymbolicTensor.__repr__(self)} differs from record to record.")
        return getattr(SymbolicTensor, name)(self, *args, **kwargs)

    return apply


def _convert(
    tensor: Tensor, dtype: DType = None, name: str | None = None, as_ref: bool = False
) -> Tensor:
    operand = tensor.operand()
    return NotImplemented if operand is tensor else tf.convert_to_tensor(operand, dtype)


_CONVERSIONS: dict[str, Callable[..., Any]] = {
    "array": lambda value, dtype=None, copy=None: np.array(value.numpy(), dtype),
    "bool": bool,
    "float": float,
    "format": format,
    "index": operator.index,
    "int": int,
    "len": len,
    "repr": repr,
    "str": str,
}
for _name in _OPERATORS:
    if hasattr(SymbolicTensor, f"__{_name}__"):
        setattr(RecordTensor, f"__{_name}__", _operator(f"__{_name}__"))
for _name, _function in _CONVERSIONS.items():
    setattr(RecordTensor, f"__{_name}__", _conversion(f"__{_name}__", _function))
if not hasattr(SymbolicTensor, "__tf_tensor__"):
    del RecordTensor.__tf_tensor__
    tf.register_tensor_conversion_function(RecordTensor, _convert, priority=-1)
