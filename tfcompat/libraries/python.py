"""What the standard library has removed, and has no other name for."""

from __future__ import annotations

import collections
import inspect
import os
import time

from tfcompat.core.patching import Function

ArgSpec = collections.namedtuple("ArgSpec", "args varargs keywords defaults")
clock = time.perf_counter if os.name == "nt" else time.process_time


def getargspec(func: Function) -> ArgSpec:
    return ArgSpec(*inspect.getfullargspec(func)[:4])
