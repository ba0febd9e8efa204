"""Describes what is Python 2, and the breakage outside TensorFlow that cannot be repaired."""

from __future__ import annotations

import ast
from typing import Container, Sequence

from tfcompat.check import installed
from tfcompat.check.findings import OUTSIDE, PYTHON_2, Problem
from tfcompat.check.literals import literal
from tfcompat.core import python2
from tfcompat.names import remedies
from tfcompat.names.rows import spread, under

# fmt: off
# The distribution, its first release without the name, and the remedy.
_REMOVED = spread({
    under("numpy", """
        DataSource byte_bounds clongfloat deprecate disp find_common_type issctype issubclass_
        issubsctype longcomplex lookfor maximum_sctype obj2sctype recfromcsv recfromtxt safe_eval
        sctype2char set_string_function source who
    """): ("numpy", (2, 0), "NumPy 2's migration guide gives the replacement."),
})

# The same for methods, after the module that a file must import for the name to be telling.
_REMOVED_METHODS = spread({
    "tostring": ("", "numpy", (2, 3), remedies.TOSTRING),
    "itemset ptp": ("numpy", "numpy", (2, 0), remedies.ARRAY_METHODS),
    "getchildren getiterator": ("xml", "python", (3, 9), remedies.ELEMENT_METHODS),
})
# fmt: on
METHODS = frozenset([*python2.METHODS, *_REMOVED_METHODS])
_OLD_KERAS = (
    "Install the Keras that the program was written for, as in: "
    "python -m pip install --no-deps keras==2.2.4"
)


def _has_reached(distribution: str, release: tuple[int, ...]) -> bool:
    """What is not installed would be installed at its newest."""
    return (installed.release(distribution) or release) >= release


def syntax_problem(form: python2.Form) -> Problem:
    remedy = f"Write {form.instead}, or convert the program with `futurize -w`."
    return Problem(PYTHON_2, form.what, f"{form.what} is Python 2 syntax.", remedy, SyntaxError)


def name_problem(parts: Sequence[str]) -> Problem | None:
    for name in (".".join(parts[:2]), ".".join(parts[:3])):
        if name in python2.NAMES and name not in python2.MODULES:
            shown = name.replace("builtins.", "")
            error = AttributeError if shown == name else NameError
            remedy = f"Use {python2.NAMES[name]}."
            return Problem(PYTHON_2, name, f"{shown} is a name of Python 2.", remedy, error)
        if name in _REMOVED and _has_reached(*_REMOVED[name][:2]):
            message = f"{name} has been removed."
            return Problem(OUTSIDE, name, message, _REMOVED[name][2], AttributeError)
    return _keras_problem(parts) if parts[0] == "keras" else None


def _keras_problem(parts: Sequence[str]) -> Problem | None:
    if installed.release("keras") < (3, 0):
        return None
    roots = [root for folder in installed.folders("keras") for root in (folder, folder / "api")]
    for end in range(2, len(parts) + 1):
        if roots and not installed.may_have(roots, parts[1:end]):
            name = ".".join(parts[:end])
            return Problem(OUTSIDE, name, f"Keras 3 has no {name}.", _OLD_KERAS, AttributeError)
    return None


def method_problem(name: str, arguments: int, imported: Container[str]) -> Problem | None:
    """For a method of an object whose class is not known."""
    if name in python2.METHODS:
        if arguments != (name == "has_key") or name == "iteritems" and "pandas" in imported:
            return None
        message = f"{name}() is a method of Python 2."
        remedy = f"Use {python2.NAMES['.' + name]}."
        return Problem(PYTHON_2, f".{name}", message, remedy, AttributeError)
    module, distribution, release, remedy = _REMOVED_METHODS[name]
    is_telling = module in imported if module else not arguments
    if not is_telling or not _has_reached(distribution, release):
        return None
    return Problem(OUTSIDE, f".{name}", f".{name} no longer exists.", remedy, AttributeError)


def call_problem(function: str, call: ast.Call) -> Problem | None:
    if function not in ("io.open", "numpy.array", "numpy.asarray"):
        return None
    second = call.args[1:2] or [
        each.value for each in call.keywords if each.arg in ("mode", "dtype")
    ]
    if function.endswith("open"):
        mode = literal(second[0]) if second else None
        if isinstance(mode, str) and "U" in mode and _has_reached("python", (3, 11)):
            return Problem(
                OUTSIDE, "open", "open() refuses this mode.", remedies.MODE_U, ValueError
            )
    elif call.args and not second and _is_ragged(call.args[0]) and _has_reached("numpy", (1, 24)):
        return Problem(OUTSIDE, function, "This array is ragged.", remedies.RAGGED, ValueError)
    return None


def _is_ragged(node: ast.AST) -> bool:
    rows = [
        each.elts for each in getattr(node, "elts", []) if isinstance(each, (ast.List, ast.Tuple))
    ]
    is_counted = not any(isinstance(each, ast.Starred) for row in rows for each in row)
    return is_counted and len(set(map(len, rows))) > 1
