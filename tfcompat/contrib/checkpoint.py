"""The containers of `tf.contrib.checkpoint` that TensorFlow 2 lacks."""

from __future__ import annotations

import abc
import functools
import io
import itertools
from typing import Any, Callable, Sequence

import numpy as np

from tfcompat.backend import ops, private, tf
from tfcompat.contrib.attributes import field
from tfcompat.types import Array, DType, Operation, Tensor


class UniqueNameTracker(private.TrackableDataStructure):
    """Saves objects under the names they are given, with a number where a name is taken."""

    def __init__(self) -> None:
        super().__init__()
        self._tracked: list[object] = []

    _values = field("tracked")

    def track(self, checkpointable: Any, base_name: str) -> Any:
        if not isinstance(checkpointable, private.Trackable):
            raise ValueError(f"A checkpoint cannot hold {checkpointable!r}.")
        self._maybe_initialize_trackable()
        names = (f"{base_name}_{number}" if number else base_name for number in itertools.count())
        name = next(each for each in names if self._lookup_dependency(each) is None)
        self._tracked.append(self._track_value(checkpointable, name))
        return checkpointable


class _SavedPart(private.SaveableObject):
    def __init__(self, part: _Part, name: str) -> None:
        spec = private.SaveSpec(part.read, "", name, part.dtype, device="/device:CPU:0")
        super().__init__(part.read, [spec], name)
        self._part = part

    def restore(self, restored_tensors: Sequence[Tensor], restored_shapes: object) -> Operation:
        return self._part.write(restored_tensors[0])


class _Part(private.Trackable):
    """An object that a checkpoint stores as if it were a variable."""

    def __init__(
        self, dtype: DType, read: Callable[[], Tensor], write: Callable[[Tensor], Operation]
    ) -> None:
        self.dtype, self.read, self.write = dtype, read, write

    def _gather_saveables_for_checkpoint(self) -> dict[str, Callable[..., _SavedPart]]:
        return {"VARIABLE_VALUE": functools.partial(_SavedPart, self)}


def split_dependency(
    component_names: Sequence[str],
    component_dtypes: Sequence[DType],
    fill_save_buffer_fn: Callable[[dict[str, Tensor]], object],
    consume_restore_buffer_fn: Callable[[dict[str, Tensor]], Operation],
) -> dict[str, _Part]:
    """Objects that a checkpoint holds apart, but whose values are made and restored together."""
    unsaved: dict[str, Tensor] = {}
    restored: dict[str, Tensor] = {}

    def read(name: str) -> Tensor:
        if not unsaved:
            fill_save_buffer_fn(unsaved)
        if name not in unsaved:
            raise AssertionError(f"{name} must be saved together with {[*unsaved]}.")
        return unsaved.pop(name)

    def write(name: str, value: Tensor) -> Operation:
        if name in restored:
            raise AssertionError(f"{name} must be restored together with the other parts.")
        restored[name] = value
        if len(restored) < len(component_names):
            return tf.no_op()
        values = restored.copy()
        restored.clear()
        return consume_restore_buffer_fn(values)

    return {
        name: _Part(dtype, functools.partial(read, name), functools.partial(write, name))
        for name, dtype in zip(component_names, component_dtypes)
    }


class PythonStateWrapper(tf.train.experimental.PythonState):
    """Python state that a checkpoint holds as a string."""

    @abc.abstractmethod
    def _serialize(self) -> str | bytes:
        """The state as a string."""

    @abc.abstractmethod
    def _deserialize(self, string_value: bytes) -> None:
        """Take on the state that `_serialize` gave."""

    def serialize(self) -> str | bytes:
        return self._serialize()

    def deserialize(self, string_value: bytes) -> None:
        self._deserialize(string_value)


class _Array(PythonStateWrapper):
    def __init__(self, array: Array) -> None:
        self.array = array

    def _serialize(self) -> bytes:
        file = io.BytesIO()
        np.save(file, self.array, allow_pickle=False)
        return file.getvalue()

    def _deserialize(self, string_value: bytes) -> None:
        self.array = np.load(io.BytesIO(string_value), allow_pickle=False)


class NumpyState(private.Trackable):
    """An object whose attributes are NumPy arrays, which checkpoints save and restore."""

    def __setattr__(self, name: str, value: object) -> None:
        if isinstance(value, (np.ndarray, np.generic)):
            self._lookup_dependency(name).array = value
        elif name.startswith("_"):
            super().__setattr__(name, value)
        else:
            raise NotImplementedError(f"{name} must be a NumPy array, not {type(value)}.")

    def __getattr__(self, name: str) -> Array:
        try:
            return vars(self)["_arrays"][name].array
        except KeyError:
            raise AttributeError(name) from None

    def _lookup_dependency(self, name: str, *cached: object) -> Any:
        # A checkpoint that is being restored asks for arrays that this object has yet to get.
        arrays = self.__dict__.setdefault("_arrays", {})
        if name not in arrays:
            arrays[name] = None  # Tracking asks this method whether the name is free.
            arrays[name] = self._track_trackable(_Array(np.array([])), name)
        return arrays[name]


class CheckpointableSaver:
    """Saves an object and all that it holds, as `tf.train.Checkpoint` does but with no counter."""

    def __init__(self, root_checkpointable: object) -> None:
        is_eager = ops.executing_eagerly_outside_functions()
        self._saver = private.TrackableSaver(private.ObjectGraphView(root_checkpointable))
        if not is_eager and hasattr(self._saver._graph_view, "_saveables_cache"):
            # Up to TensorFlow 2.9, each save would otherwise add its ops to the graph again.
            self._saver._graph_view._saveables_cache = private.ObjectIdentityWeakKeyDictionary()

    def save(
        self, file_prefix: str, checkpoint_number: int | None = None, session: object = None
    ) -> bytes:
        """Write a checkpoint, and return its path."""
        path = self._saver.save(file_prefix, checkpoint_number, session)
        return tf.compat.as_bytes(path.numpy() if isinstance(path, tf.Tensor) else path)

    def restore(self, save_path: str | None) -> object:
        """Restore each object now or when it is made, and return the load status."""
        return self._saver.restore(save_path)
