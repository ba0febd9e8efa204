"""The changes that we make to TensorFlow's own objects. A TF2 host gets none of them."""

from __future__ import annotations

import atexit
import contextlib
import sys
import threading
import time
import traceback
from typing import Any, Iterator

import numpy as np
from google.protobuf.descriptor import FieldDescriptor

from tfcompat import versions
from tfcompat.backend import (
    EagerTensor,
    SymbolicTensor,
    ops,
    parameter_names,
    private,
    switches,
    tf,
)
from tfcompat.backend.loading import resolve
from tfcompat.backend.native_errors import recovering
from tfcompat.core.legacy_code import is_modern
from tfcompat.patches import late_start, training
from tfcompat.patches import ops as op_patches

_EXIT_WAIT_SECONDS = 5


def apply() -> None:
    _hash_eager_tensors()
    _evaluate_eager_tensors()
    _convert_one_element_tensors()
    _accept_error_code()
    _keep_rpc_options_in_place()
    _label_proto_fields()
    _report_errors_about_binary_data()
    if versions.loaded_release() > (1, 13):
        _accept_whole_floats_as_dimensions()
        _compare_unknown_dimensions_as_before()
        _densify_gradients_of_sums()
        _leave_devices_in_any_order()
        training.apply()
        op_patches.apply()
    if not switches.has_run_eagerly():
        late_start.apply()
    if hasattr(SymbolicTensor, "__array__"):
        _hold_graph_tensors_in_arrays()
    if int(np.__version__.partition(".")[0]) >= 2:
        # Or else a list of losses prints as `[np.float32(0.5)]`.
        np.set_printoptions(legacy="1.25")
    resolve("tfcompat.inputs.queues.sessions:install")()
    resolve("tfcompat.inputs.eager.random_watch:install")()
    free_flag_names()
    atexit.register(_await_dying_runners)
    if (1, 14) <= versions.loaded_release() < (2, 0):
        _execute_on_records()
    if versions.loaded_release() > (1, 13):
        _upgrade_old_graphs()


def _hash_eager_tensors() -> None:
    """Recent releases refuse to hash an eager tensor even where `==` means identity."""
    ops._EagerTensorBase.__hash__ = tf.Tensor.__hash__


def _evaluate_eager_tensors() -> None:
    """`batch.eval()` is `Session.run(batch)`, which advances an eager pipeline."""
    refuse = ops._EagerTensorBase.eval

    def evaluate(self: Any, feed_dict: Any = None, session: Any = None) -> Any:
        session = session or tf.get_default_session()
        return refuse(self) if session is None else session.run(self, feed_dict)

    ops._EagerTensorBase.eval = evaluate


def _convert_one_element_tensors() -> None:
    """NumPy no longer turns an array of shape `[1]` into a number, as in `float(loss)`."""

    def only_element(tensor: Any) -> Any:
        value = tensor._numpy()
        return value.reshape(()) if np.size(value) == 1 and np.ndim(value) else value

    if hasattr(ops._EagerTensorBase, "_numpy"):
        ops._EagerTensorBase.__int__ = lambda self: int(only_element(self))
        ops._EagerTensorBase.__float__ = lambda self: float(only_element(self))


def _execute_on_records() -> None:
    """These releases never ask a tensor to convert itself, as a record does under a tape."""
    module = private("eager.execute")
    execute = module.execute

    def executing(op_name: Any, num_outputs: int, inputs: Any, *args: Any, **kwargs: Any) -> Any:
        values = [each.operand() if hasattr(type(each), "operand") else each for each in inputs]
        if isinstance(inputs, list):
            inputs[:] = values  # The caller tells the tape of these next.
        return execute(op_name, num_outputs, values, *args, **kwargs)

    module.execute = executing


def _upgrade_old_graphs() -> None:
    """Frozen graphs, meta graphs and SavedModels all pass through this check as they load."""
    importer = private("framework.importer")
    check = importer._ProcessGraphDefParam
    importer._ProcessGraphDefParam = lambda *args: resolve(
        "tfcompat.removed_ops.importing:prepared"
    )(check, *args)


def _keep_rpc_options_in_place() -> None:
    """The message has moved to a file of its own, and generated modules have no overlay."""
    config = resolve("tensorflow.core.protobuf.config_pb2")
    vars(config).setdefault("RPCOptions", type(config.ConfigProto().rpc_options))


def _accept_error_code() -> None:
    """`UnknownError` lost a keyword. A subclass would not do: `except` needs the real class."""
    initialise = tf.errors.UnknownError.__init__
    if "error_code" in parameter_names(initialise):
        return

    def accept(self: Any, *args: Any, error_code: int = tf.errors.UNKNOWN, **kwargs: Any) -> None:
        initialise(self, *args, **kwargs)
        self._error_code = error_code

    tf.errors.UnknownError.__init__ = accept


def _label_proto_fields() -> None:
    """Protobuf 7 dropped a field's `label`, which `assertProtoEquals` and old code still read."""
    field = tf.GraphDef.DESCRIPTOR.fields[0]

    def label(self: FieldDescriptor) -> int:
        if self.is_repeated:
            return FieldDescriptor.LABEL_REPEATED
        return (
            FieldDescriptor.LABEL_REQUIRED if self.is_required else FieldDescriptor.LABEL_OPTIONAL
        )

    if not hasattr(field, "label"):
        type(field).label = property(label)


def _report_errors_about_binary_data() -> None:
    """A record that is not an `Example`, or a line in Latin-1, raises a `UnicodeDecodeError`."""
    session = private("client.session:BaseSession")
    session._call_tf_sessionrun = recovering(session._call_tf_sessionrun)


def _accept_whole_floats_as_dimensions() -> None:
    """Shapes such as `[None, width / 2]` are common in code that began life on Python 2.

    An array of one number also served.
    """
    initialise = tf.Dimension.__init__

    def accept(self: Any, value: Any) -> None:
        try:
            initialise(self, value)
        except TypeError:
            if not isinstance(value, (float, np.floating, np.ndarray)) or np.size(value) != 1:
                raise
            value = np.asarray(value).item()
            if int(value) != value:
                raise ValueError(f"A dimension must be a whole number, not {value}") from None
            initialise(self, int(value))

    tf.Dimension.__init__ = accept


def _compare_unknown_dimensions_as_before() -> None:
    """Every `Dimension` was true, and two shapes with an unknown one were never equal.

    TensorFlow's own code relies on today's answers, so only legacy callers get the old ones.
    """
    is_equal = tf.TensorShape.__eq__

    def equal(self: Any, other: Any) -> Any:
        result = is_equal(self, other)
        if result is True and self is not other and self.ndims and not self.is_fully_defined():
            return not _caller_is_legacy()
        return result

    def unequal(self: Any, other: Any) -> Any:
        result = equal(self, other)
        return result if result is NotImplemented else not result

    tf.TensorShape.__eq__ = equal
    if "__ne__" not in vars(tf.TensorShape):
        tf.TensorShape.__ne__ = unequal
    if hasattr(tf.Dimension, "__bool__"):
        tf.Dimension.__bool__ = lambda self: bool(self.value) or _caller_is_legacy()


def _densify_gradients_of_sums() -> None:
    """A sum now passes a sparse gradient on, and optimizers then skip the other rows' momentum."""

    def densifying(gradient: Any) -> Any:
        return lambda op, grad: gradient(
            op, tf.convert_to_tensor(grad) if isinstance(grad, tf.IndexedSlices) else grad
        )

    for op_type in ("Add", "AddV2", "Sub"):
        entry = ops._gradient_registry._registry[op_type]
        entry["type"] = densifying(entry["type"])


def _leave_devices_in_any_order() -> None:
    """Threads share a graph's stack of devices, and may leave their blocks in any order."""

    @contextlib.contextmanager
    def device(self: Any, device_name_or_function: object) -> Iterator[None]:
        self._add_device_to_stack(device_name_or_function, offset=2)
        try:
            yield
        finally:
            self._device_function_stack.pop_obj()

    tf.Graph.device = device


def _hold_graph_tensors_in_arrays() -> None:
    """NumPy took a graph tensor as an object, so that `np.sum([a, b])` built `a + b`."""
    refuse = SymbolicTensor.__array__

    def as_array(self: Any, *args: Any, **kwargs: Any) -> Any:
        if isinstance(self, EagerTensor) or not _caller_is_legacy():
            return refuse(self, *args, **kwargs)
        holder = np.empty((), object)
        holder.fill(self)
        return holder

    SymbolicTensor.__array__ = as_array


def _await_dying_runners() -> None:
    """A closed session's runners print an error. Python aborts if it exits during that."""
    deadline = time.monotonic() + _EXIT_WAIT_SECONDS
    for thread in threading.enumerate():
        if thread.name.startswith("QueueRunnerThread") and not thread.name.endswith(
            "close_on_stop"
        ):
            # The first is its session. A thread that has failed no longer has them.
            arguments = getattr(thread, "_args", None)
            if not arguments or getattr(arguments[0], "_closed", False):
                thread.join(max(0, deadline - time.monotonic()))


def _caller_is_legacy() -> bool:
    for frame, _ in traceback.walk_stack(sys._getframe(1)):
        module = frame.f_globals.get("__name__") or ""
        if module != __name__ and not module.startswith(("numpy.", "tfcompat.libraries.")):
            return not is_modern(module)
    return False


def is_library_flag(flag: Any) -> bool:
    return hasattr(flag, "_tfcompat_library_flag")


def free_flag_names() -> None:
    """TensorFlow now defines `log_dir`, `verbosity` and more on import. Programs may too."""
    values = sys.modules["absl.flags"].FLAGS
    for module, flags in values.flags_by_module_dict().items():
        if module.startswith(("absl.", "tensorflow.")):
            for flag in flags:
                flag.allow_override = flag._tfcompat_library_flag = True
