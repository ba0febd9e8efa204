"""Every change that we make to TensorFlow's own objects. A TF2 host gets none of them."""

from __future__ import annotations

import sys
from typing import Any

from tfcompat import versions
from tfcompat.namespace.backend import ops, parameter_names, private, tf


def apply() -> None:
    _hash_eager_tensors()
    _evaluate_eager_tensors()
    _accept_error_code()
    free_flag_names()
    if (1, 14) <= versions.loaded_release() < (2, 0):
        _execute_on_records()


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


def _execute_on_records() -> None:
    """These releases never ask a tensor to convert itself, as a record does under a tape."""
    module = private("eager.execute")
    execute = module.execute

    def executing(op_name: Any, num_outputs: int, inputs: Any, *args: Any, **kwargs: Any) -> Any:
        inputs = [each.operand() if hasattr(type(each), "operand") else each for each in inputs]
        return execute(op_name, num_outputs, inputs, *args, **kwargs)

    module.execute = executing


def _accept_error_code() -> None:
    """`UnknownError` lost a keyword. A subclass would not do: `except` needs the real class."""
    initialise = tf.errors.UnknownError.__init__
    if "error_code" in parameter_names(initialise):
        return

    def accept(self: Any, *args: Any, error_code: int = tf.errors.UNKNOWN, **kwargs: Any) -> None:
        initialise(self, *args, **kwargs)
        self._error_code = error_code

    tf.errors.UnknownError.__init__ = accept


def is_library_flag(flag: Any) -> bool:
    return hasattr(flag, "_tfcompat_library_flag")


def free_flag_names() -> None:
    """TensorFlow now defines `log_dir`, `verbosity` and more on import. Programs may too."""
    values = sys.modules["absl.flags"].FLAGS
    for module, flags in values.flags_by_module_dict().items():
        if module.startswith(("absl.", "tensorflow.")):
            for flag in flags:
                flag.allow_override = flag._tfcompat_library_flag = True
