"""Compiles legacy code through steps that rewrite its syntax tree. Its files never change."""

from __future__ import annotations

import ast
import contextlib
import functools
import inspect
import marshal
import re
import runpy
import sys
import warnings
from importlib.machinery import SourceFileLoader
from importlib.util import cache_from_source, source_hash
from pathlib import Path
from types import CodeType
from typing import TYPE_CHECKING, Any, Callable, Iterator

from tfcompat.core import imports, legacy_code, modes
from tfcompat.core.patching import Function, Patch, When, patches

# It changes a tree in place, and keeps the line numbers.
Step = Callable[[ast.Module], None]
# Each name that a step adds to a program starts with this.
PREFIX = "__tfcompat_"

_IMPORTS_THE_VIEW = re.compile(rb"(import|from) +(tensorflow(?!\.compat\.v2)|tfcompat\.v1)\b")
_BEGINS_WITH_THE_VIEW = re.compile(rb"(?m)^" + _IMPORTS_THE_VIEW.pattern)
_steps: list[Step] = []
_dumps = marshal.dumps

if TYPE_CHECKING:
    from typing import Protocol

    class Reader(Protocol):
        """Parses files that are not Python 3."""

        def reads(self, name: str | None, path: str) -> bool: ...

        def parse(self, source: bytes | str, path: str, is_portable: bool = ...) -> ast.Module: ...

        def version(self, source: bytes, path: str) -> str: ...


_readers: list[Reader] = []


def add_step(step: Step) -> None:
    _steps.append(step)
    _take_over_compiling()


def read_with(reader: Reader) -> None:
    _readers.append(reader)
    _take_over_compiling()


@functools.lru_cache(maxsize=None)
def _take_over_compiling() -> None:
    _rewrite_imported_files()
    _save_functions_as_written()
    imports.after_import("_pytest.assertion.rewrite", _rewrite_test_files)


def _reader_of(path: str, name: str | None = "__main__") -> Reader | None:
    return next((each for each in _readers if each.reads(name, path)), None)


def parse(source: bytes | str, path: str, is_portable: bool = False) -> ast.Module:
    """The tree of a legacy file, before the steps. A portable one stays close to the text."""
    reader = _reader_of(path)
    return tree_of(source, path) if reader is None else reader.parse(source, path, is_portable)


def tree_of(source: bytes | str, path: str) -> ast.Module:
    """`ast.parse`, without its frame in the traceback of a syntax error."""
    with without_new_warnings():
        tree: Any = compile(source, path, "exec", ast.PyCF_ONLY_AST, dont_inherit=True)
    return tree


def rewrite(tree: ast.Module) -> ast.Module:
    if not _is_autographs(tree):
        for step in _steps:
            step(tree)
    return tree


def _is_autographs(tree: ast.Module) -> bool:
    """AutoGraph imports the file that it writes, but runs its function with another's globals."""
    return any(getattr(each, "name", None) == "outer_factory" for each in tree.body[-1:])


@contextlib.contextmanager
def without_new_warnings() -> Iterator[None]:
    """Python 3.7 compiled `"\\d"` and `x is "a"` silently. It warned only of `assert (a, b)`."""
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "(?!assertion is always true)", SyntaxWarning)
        yield


def compile_program(source: bytes | str, path: str) -> CodeType:
    """The code of a legacy file. Its source may be nested deeper than a step can follow."""
    with without_new_warnings():
        try:
            return compile(rewrite(parse(source, path)), path, "exec", dont_inherit=True)
        except RecursionError:
            plain = source if _reader_of(path) is None else parse(source, path)
            return compile(plain, path, "exec", dont_inherit=True)


def compile_script(source: bytes, path: str | Path, mode: str) -> CodeType:
    """Stands for `compile` in a tool that runs a script by its path."""
    path = str(path)
    is_old = _is_old("__main__", path, Path(path).read_bytes)
    return compile_program(source, path) if is_old else compile(source, path, mode, 0, True)


def _is_old(name: str | None, path: str, read: Callable[[], bytes]) -> bool:
    code = {"__name__": name, "__file__": path}
    if not legacy_code.may_be_old(code):
        return False
    if legacy_code.is_old(code) and (not modes.is_a_host() or _reader_of(path, name)):
        return True
    # An installed package, or a module of a TF2 program, is old only if it gets the 1.13 API.
    source = read()
    pattern = _IMPORTS_THE_VIEW if legacy_code.is_old(code) else _BEGINS_WITH_THE_VIEW
    return (b"tensorflow" in source or b"tfcompat" in source) and bool(pattern.search(source))


@patches(When.INSTALLED)
def _rewrite_imported_files(patch: Patch) -> None:
    """Legacy files are rewritten as they are loaded, and cached apart from Python's own."""
    plain = SourceFileLoader.get_code

    def get_code(self: SourceFileLoader, name: str | None) -> CodeType | None:
        read = functools.lru_cache(None)(lambda: self.get_data(self.path))
        # Another tool's subclass compiles in its own way.
        is_ours = type(self) is SourceFileLoader and _is_old(name or self.name, self.path, read)
        return _cached_code(self, read()) if is_ours else plain(self, name)  # type: ignore[arg-type]

    patch.set(SourceFileLoader, "get_code", get_code)
    # For `runpy.run_path`, which is also how a spawned worker gets the main script.
    patch.set(runpy, "compile", compile_script)


def _cached_code(loader: SourceFileLoader, source: bytes) -> CodeType:
    versions = [_version(*_steps), *(each.version(source, loader.path) for each in _readers)]
    key = source_hash(source + ascii([loader.path, *versions]).encode())
    cache = cache_from_source(loader.path, optimization=f"tfcompat{sys.flags.optimize}")
    try:
        stored = loader.get_data(cache)
        if stored.startswith(key):
            return marshal.loads(stored[len(key) :])
    except (OSError, EOFError, ValueError):
        pass
    code = compile_program(source, loader.path)
    if not sys.dont_write_bytecode:
        loader.set_data(cache, key + _dumps(code))
    return code


@functools.lru_cache(maxsize=None)
def _version(*steps: Step) -> str:
    files = (file for step in steps for file in Path(inspect.getfile(step)).parent.glob("*.py"))
    return source_hash(b"".join(file.read_bytes() for file in sorted(files))).hex()


@patches(When.IMPORTED)
def _rewrite_test_files(patch: Patch, module: Any) -> None:
    """pytest compiles test files itself, to rewrite their assertions."""

    @patch.around(module, "rewrite_asserts")
    def rewriting(
        rewrite_asserts: Function, tree: ast.Module, source: bytes, path: str = "", *more: object
    ) -> None:
        if _reader_of(path):
            tree.body = parse(source, path).body
        rewrite_asserts(tree, source, path, *more)
        if _is_old("__main__", path, lambda: source):
            rewrite(tree)

    patch.set(module, "PYC_TAIL", f".tfcompat{_version(*_steps)}{len(_readers)}{module.PYC_TAIL}")


@patches(When.INSTALLED)
def _save_functions_as_written(patch: Patch) -> None:
    """Keras saves the bytecode of a `Lambda` layer, which has to load without tfcompat."""

    @patch.around(marshal, "dumps")
    def dumping(dumps: Function, value: object, *args: object, **kwargs: object) -> bytes:
        return dumps(original(value) if isinstance(value, CodeType) else value, *args, **kwargs)


def original(code: CodeType) -> CodeType:
    """What Python itself compiles for a function that a step has changed."""
    names = (name for each in _nested(code) for name in each.co_names)
    if code.co_name == "<module>" or not any(name.startswith(PREFIX) for name in names):
        return code
    import linecache

    flags = getattr(ast, "PyCF_ALLOW_TOP_LEVEL_AWAIT", 0)
    source: Any = "".join(linecache.getlines(code.co_filename))
    reader = _reader_of(code.co_filename)
    if reader is not None:
        source = reader.parse(source, code.co_filename, is_portable=True)
    with without_new_warnings():
        whole = compile(source, code.co_filename, "exec", flags, dont_inherit=True)
    place = (code.co_name, code.co_firstlineno, code.co_freevars)
    found = [
        each
        for each in _nested(whole)
        if (each.co_name, each.co_firstlineno, each.co_freevars) == place
    ]
    if not found:
        raise ValueError(f"cannot save {code.co_name}: {code.co_filename} has changed or is gone")
    # Several lambdas can start on one line.
    return min(found, key=lambda each: (len(_marks(each) - _marks(code)), -len(_marks(each))))


def _nested(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _nested(constant)


def _marks(code: CodeType) -> set[object]:
    """What tells one function from its neighbours. Columns are known from Python 3.11 on."""
    constants = (repr(each) for each in code.co_consts if not isinstance(each, CodeType))
    return {*code.co_names, *code.co_varnames, *constants, *getattr(code, "co_positions", set)()}
