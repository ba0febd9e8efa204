"""Describes Python 2's names, and the changes in NumPy that only rewritten code is spared."""

from __future__ import annotations

import ast
from typing import Container, Sequence

from tfcompat.check import installed
from tfcompat.check.findings import OUTSIDE, PYTHON_2, Problem
from tfcompat.core import python2
from tfcompat.names import libraries, remedies
from tfcompat.names.rows import spread

# fmt: off
# The module that a file must import for the name to be telling, the distribution, its first
# release without the method, and the remedy.
_REMOVED_METHODS = spread({
    "tostring": ("", "numpy", (2, 3), remedies.TOSTRING),
    "itemset newbyteorder ptp": ("numpy", "numpy", (2, 0), remedies.ARRAY_METHODS),
    "getchildren getiterator": ("xml", "python", (3, 9), remedies.ELEMENT_METHODS),
})
# fmt: on
METHODS = frozenset([*python2.METHODS, *_REMOVED_METHODS])
ARRAY_MAKERS = ("numpy.array", "numpy.asarray")


def _has_reached(distribution: str, release: tuple[int, ...]) -> bool:
    """What is not installed would be installed at its newest."""
    return (installed.release(distribution) or release) >= release


def syntax_problem(form: python2.Form) -> Problem:
    remedy = f"Write {form.instead}."
    return Problem(PYTHON_2, form.what, f"{form.what} is Python 2 syntax.", remedy, SyntaxError)


def name_problem(parts: Sequence[str]) -> Problem | None:
    name = ".".join(parts[:2])
    if name not in python2.NAMES or name in python2.MODULES:
        return None
    shown = name.replace("builtins.", "")
    error = AttributeError if shown == name else NameError
    remedy = f"Use {python2.NAMES[name]}."
    return Problem(PYTHON_2, name, f"{shown} is a name of Python 2.", remedy, error)


def dict_method_problem(name: str, arguments: int, imported: Container[str]) -> Problem | None:
    """It is doubtful if the object may belong to one of the `imported` libraries."""
    if arguments != (name == "has_key"):
        return None
    is_restored = any(
        name in members
        for package in libraries.FILES
        if package in imported
        for members in libraries.table("NAMES", package).values()
    )
    message, remedy = f"{name}() is a method of Python 2.", f"Use {python2.NAMES['.' + name]}."
    return Problem(PYTHON_2, f".{name}", message, remedy, AttributeError, is_doubtful=is_restored)


def removed_method_problem(name: str, arguments: int, imported: Container[str]) -> Problem | None:
    """For a method of an object whose class is not known, in a file that is not rewritten."""
    module, distribution, release, remedy = _REMOVED_METHODS[name]
    is_telling = module in imported if module else not arguments
    if not is_telling or not _has_reached(distribution, release):
        return None
    return Problem(OUTSIDE, f".{name}", f".{name} no longer exists.", remedy, AttributeError)


def ragged_problem(function: str, call: ast.Call) -> Problem | None:
    """For one of `ARRAY_MAKERS`, in a file that is not rewritten."""
    has_dtype = call.args[1:] or any(each.arg == "dtype" for each in call.keywords)
    if call.args and not has_dtype and _is_ragged(call.args[0]) and _has_reached("numpy", (1, 24)):
        return Problem(OUTSIDE, function, "This array is ragged.", remedies.RAGGED, ValueError)
    return None


def _is_ragged(node: ast.AST) -> bool:
    rows = [
        each.elts for each in getattr(node, "elts", []) if isinstance(each, (ast.List, ast.Tuple))
    ]
    is_counted = not any(isinstance(each, ast.Starred) for row in rows for each in row)
    return is_counted and len(set(map(len, rows))) > 1
