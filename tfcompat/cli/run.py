"""`tfcompat run`: starts a program the way `python` does, with the redirect in place."""

from __future__ import annotations

import builtins
import os
import pkgutil
import runpy
import sys
from importlib.machinery import SourceFileLoader
from types import ModuleType
from typing import Any, NoReturn

import tfcompat
from tfcompat.cli import interrupts, tracebacks
from tfcompat.core import legacy_source, modes, settings
from tfcompat.redirect import graph_fallback
from tfcompat.views import switching

# Python clears a module's globals once nothing refers to it, and ours is still running.
_launcher = sys.modules["__main__"]


def run(program: str, arguments: list[str], *, is_module: bool, eager: bool) -> None:
    try:
        tfcompat.install(modes.EAGER if eager else None)
        switching.allow_fallback(modes.requested() == modes.EAGER)
    except ValueError as error:
        _fail(str(error))
    tracebacks.install()
    interrupts.install()
    main = sys.modules["__main__"] = ModuleType("__main__")
    vars(main).update(__builtins__=builtins, __annotations__={})
    sys.argv[:] = ["-m" if is_module else program, *arguments]
    if settings.is_on(settings.PYTHON_2):
        from tfcompat.python2.process import take_arguments_as_bytes

        take_arguments_as_bytes()
    # This is the function that the interpreter itself calls for `-m`, folders and zip files.
    run_as_main = runpy._run_module_as_main  # type: ignore[attr-defined]
    if is_module:
        _set_first_path(os.getcwd())
        run_as_main(program)
    elif program == "-":
        _set_first_path("")
        _execute(sys.stdin.buffer.read(), "<stdin>", main)
    elif program.endswith(".ipynb"):
        _run_notebook(program)
    elif os.path.exists(program) and pkgutil.get_importer(program) is not None:
        _set_first_path(_as_python_names_it(program), required=True)
        run_as_main("__main__", alter_argv=False)
    else:
        _run_script(program, main)


def _run_script(program: str, main: ModuleType) -> None:
    path = _as_python_names_it(program)
    loader = main.__loader__ = SourceFileLoader("__main__", path)
    try:
        source = loader.get_data(path)
    except OSError as error:
        _fail(f"can't open file {path!r}: [Errno {error.errno}] {error.strerror}")
    _set_first_path(os.path.dirname(os.path.realpath(program)))
    graph_fallback.review(path)
    _execute(source, path, main)


def _run_notebook(program: str) -> None:
    from tfcompat.cli.notebook import run_notebook

    _set_first_path(os.path.dirname(os.path.abspath(program)))
    try:
        run_notebook(program)
    except ValueError as error:
        _fail(str(error))


def _as_python_names_it(program: str) -> str:
    return os.path.join(os.getcwd(), program) if sys.version_info >= (3, 9) else program


def _execute(source: bytes, path: str, main: ModuleType) -> None:
    namespace: dict[str, Any] = vars(main)
    namespace.update(__file__=path, __cached__=None)
    exec(legacy_source.compile_program(source, path), namespace)


def _set_first_path(folder: str, required: bool = False) -> None:
    """Python has put our own folder first, unless it was told to put nothing there."""
    if not (sys.flags.isolated or getattr(sys.flags, "safe_path", False)):
        sys.path[0] = folder
    elif required:
        sys.path.insert(0, folder)


def _fail(message: str) -> NoReturn:
    print(f"tfcompat: {message}", file=sys.stderr)
    sys.exit(2)
