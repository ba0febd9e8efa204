"""Changes one of TensorFlow's functions for this thread, for the length of a block."""

from __future__ import annotations

import contextlib
import functools
import threading
from typing import Any, Callable, Iterator

_lock = threading.RLock()


@contextlib.contextmanager
def overriding(owner: object, name: str, replacement: Callable[..., Any]) -> Iterator[None]:
    """`replacement` takes the original function, and then its arguments."""
    thread = threading.get_ident()

    def choosing(*args: Any, **kwargs: Any) -> Any:
        is_ours = threading.get_ident() == thread
        return (functools.partial(replacement, original) if is_ours else original)(*args, **kwargs)

    with _lock:
        original = getattr(owner, name)
        setattr(owner, name, choosing)
        try:
            yield
        finally:
            setattr(owner, name, original)
