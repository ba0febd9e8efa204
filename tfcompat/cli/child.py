"""Hands the program of a legacy program's child to `tfcompat run`, unless it is modern."""

from __future__ import annotations

import os
import runpy
import sys
from importlib.machinery import FileFinder

import tfcompat
from tfcompat.core import legacy_code
from tfcompat.core.patching import Patch, When
from tfcompat.redirect import children, generation

_PATCH = Patch(
    When.BRIEFLY,
    "While the child of a legacy program starts, its own program is handed to tfcompat run.",
    "runpy._run_module_as_main",
    "sys.path_hooks",
)
# The interpreter calls this for `-m`, and for a script that a path hook has accepted.
_ENTRY = "_run_module_as_main"
_run_as_main = getattr(runpy, _ENTRY)
# It finds nothing, but marks the script as accepted.
_SCRIPT = FileFinder("")
_has_started = False


def start() -> None:
    """Call this while Python starts, before it has read its program."""
    global _has_started
    if _has_started or os.environ.get(children.VARIABLE, "0") == "0":
        return
    _has_started = True
    if sys.argv[0] in ("", "-", "-c"):
        if not generation.is_modern_program(_command(), "", [os.getcwd(), *sys.path]):
            tfcompat.install()
        return
    _PATCH.set(runpy, _ENTRY, _run_program)
    if sys.argv[0] != "-m":
        sys.path_hooks.insert(0, _accept_the_script)


def _command() -> bytes:
    """What follows `-c`, which Python tells from 3.10 on."""
    arguments = getattr(sys, "orig_argv", [])
    return os.fsencode(arguments[-len(sys.argv)]) if sys.argv[0] == "-c" and arguments else b""


def _accept_the_script(path: str) -> FileFinder:
    if os.path.abspath(path) == os.path.abspath(sys.argv[0]):
        # The interpreter is walking this list, so its length must not change.
        sys.path_hooks[sys.path_hooks.index(_accept_the_script)] = _accept_nothing
        if _is_a_legacy_script(path):
            return _SCRIPT
    raise ImportError(path)


def _accept_nothing(path: str) -> FileFinder:
    raise ImportError(path)


def _is_a_legacy_script(path: str) -> bool:
    # A pipe could be read only once.
    if not os.path.isfile(path) or path.endswith((".pyc", ".pyz", ".zip", ".exe")):
        return False
    if os.path.splitext(os.path.basename(path))[0] in legacy_code.listed_as_modern():
        return False
    with open(path, "rb") as file:
        folder = os.path.dirname(os.path.realpath(path))
        return not generation.is_modern_program(file.read(), path, [folder, *sys.path])


def _run_program(module: str, alter_argv: bool = True) -> None:
    from tfcompat.cli.run import run

    _PATCH.set(runpy, _ENTRY, _run_as_main)
    is_module = sys.argv[0] == "-m"
    if not is_module and sys.path_importer_cache.get(sys.path[0]) is _SCRIPT:
        del sys.path_importer_cache[sys.path[0]]
        if sys.flags.isolated or getattr(sys.flags, "safe_path", False):
            del sys.path[0]
    elif _is_a_modern_module(module):
        _run_as_main(module, alter_argv)
        return
    run(module if is_module else sys.argv[0], sys.argv[1:], is_module=is_module, eager=False)


def _is_a_modern_module(module: str) -> bool:
    source = f"from {module} import __main__".encode()
    return legacy_code.is_modern(module) or generation.is_modern_program(source, "", sys.path)
