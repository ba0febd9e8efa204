"""Keeps the notices of TensorFlow's C++ library, on which nobody can act, off standard error."""

from __future__ import annotations

import contextlib
import ctypes
import os
import subprocess
import sys
from typing import Iterator

from tfcompat.backend import cuda_driver, native_library
from tfcompat.core.patching import Patch, When

_LEVEL = "TF_CPP_MIN_LOG_LEVEL"
_CHOSEN_BY_THE_USER = os.environ.get(_LEVEL)
# These come whatever the level is, or as errors although nothing is wrong.
_NOTICES = (
    rb"before absl::InitializeLog|oneDNN (custom operations|supports)|Unable to register cu"
    rb"|placer already registered|call to cuInit|Source Location Trace|cuda_status\.cc:\d+$|^$"
)
_FILTER = f"""
import re, sys
for line in sys.stdin.buffer:
    if not re.search({_NOTICES!r}, line.rstrip()):
        sys.stderr.buffer.write(line)
        sys.stderr.buffer.flush()
"""
_SECONDS_TO_FINISH = 5
Patch(
    When.USED,
    "TensorFlow 2 logs a warning for each end of data, and for each variable on a missing GPU.",
    f"{_LEVEL}, unless the user has set it",
)
Patch(When.BRIEFLY, "Some notices that TensorFlow prints as it loads ignore that level.", "stderr")


@contextlib.contextmanager
def loading_quietly() -> Iterator[None]:
    """The level is read only once. Old programs lower it to one at which 1.13.1 said little."""
    if os.environ.get(_LEVEL, "") in ("", "0", "1"):
        os.environ[_LEVEL] = _CHOSEN_BY_THE_USER or "2"
    with contextlib.ExitStack() as stack:
        if os.environ[_LEVEL] != "0":
            with contextlib.suppress(OSError):  # A process may have no standard error.
                stack.enter_context(_filtered())
        yield
        _bring_later_notices_forward()


@contextlib.contextmanager
def _filtered() -> Iterator[None]:
    """Another process does it, so that the last words of a crash still arrive."""
    original = os.dup(2)
    command = [sys.executable, "-I", "-S", "-c", _FILTER]
    copier = subprocess.Popen(command, stdin=subprocess.PIPE, start_new_session=True)
    assert copier.stdin is not None
    with copier.stdin as pipe:
        os.dup2(pipe.fileno(), 2)
    try:
        yield
    finally:
        os.dup2(original, 2)
        os.close(original)
        with contextlib.suppress(subprocess.TimeoutExpired):
            copier.wait(_SECONDS_TO_FINISH)


def _bring_later_notices_forward() -> None:
    """Each of these is printed once in a process."""
    tensorflow = sys.modules["tensorflow"]
    warn = native_library.function("_ZN10tensorflow26DataTypeUnsupportedWarningERKNS_8DataTypeE")
    if warn is not None:
        warn(ctypes.byref(ctypes.c_int(tensorflow.uint8.as_datatype_enum)))
    runtime = sys.modules.get("tensorflow.python.pywrap_tfe")
    # With a driver, this must wait until the program has chosen its devices.
    if runtime is not None and tensorflow.test.is_built_with_cuda() and not cuda_driver.exists():
        runtime.TF_ListPhysicalDevices()
