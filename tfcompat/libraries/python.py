"""What the standard library has removed, and has no other name for."""

from __future__ import annotations

import collections
import inspect
import os
import time
from typing import Any

ArgSpec = collections.namedtuple("ArgSpec", "args varargs keywords defaults")
clock = time.perf_counter if os.name == "nt" else time.process_time


def getargspec(func: Any) -> ArgSpec:
    return ArgSpec(*inspect.getfullargspec(func)[:4])
