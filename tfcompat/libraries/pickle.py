"""`pickle`, for the files of programs that ran on 1.13.1."""

from __future__ import annotations

import functools
import io
import pickle
import sys
from types import ModuleType
from typing import IO, Any, Callable

from tfcompat.core import legacy_code
from tfcompat.core.patching import Function, Patch, When, patches
from tfcompat.libraries import removed
from tfcompat.libraries.by_caller import as_old_code

_AS_THE_PROGRAM = {"__name__": "__main__"}


def find_as_the_program(find: Callable[[str, str], object], module: str, name: str) -> object:
    """`find` is an unpickler's own `find_class`."""
    if not module.startswith(("tensorflow.", "tensorflow_estimator.")):
        try:
            return find(module, name)
        except ModuleNotFoundError:
            moved = removed.module_for(module, _AS_THE_PROGRAM)
            if moved is None:
                raise
            return as_old_code(moved, name)
    parts = name.split(".")
    found = __import__(module, _AS_THE_PROGRAM, None, parts[:1])
    return functools.reduce(getattr, parts, found)


class _Unpickler(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> object:
        return find_as_the_program(super().find_class, module, name)


@patches(When.IMPORTED)
def repair(patch: Patch, module: ModuleType) -> None:
    """Pickles name TensorFlow's private modules, and pickle looks past the view for those."""
    patch.set(module, "load", _through_the_view(module.load, lambda file: file))
    patch.set(module, "loads", _through_the_view(module.loads, io.BytesIO))


def _through_the_view(read: Function, as_file: Callable[[Any], IO[bytes]]) -> Function:
    @functools.wraps(read)
    def reading(*args: object, **options: Any) -> object:
        if len(args) == 1 and legacy_code.is_old(sys._getframe(1).f_globals):
            return _Unpickler(as_file(args[0]), **options).load()
        return read(*args, **options)

    reading.__module__ = "pickle"
    return reading
