"""The functions that Keras saves as bytecode, which only the Python that wrote them can run."""

from __future__ import annotations

import base64
import binascii
import dis
import marshal
import sys
from importlib.util import MAGIC_NUMBER
from types import FunctionType
from typing import Any, Sequence

from tfcompat.libraries import old_bytecode, old_marshal

# `marshal` ignores what follows an object, so there we say which Python wrote it.
_MARK = b"magic:"
_REMEDY = "Build the model from its code, and call load_weights."


def dump(function: Any) -> tuple[str, Any, Any]:
    """A translated function is saved as it came, so that its first Python can still load it."""
    raw = marshal.dumps(function.__code__) + _MARK + MAGIC_NUMBER
    closure = function.__closure__ and tuple(cell.cell_contents for cell in function.__closure__)
    code, closure = getattr(function, "_saved_as", (base64.encodebytes(raw).decode(), closure))
    return code, function.__defaults__, closure


def load(
    code: Any,
    defaults: Sequence[object] | None = None,
    closure: Sequence[object] | None = None,
    globs: dict[str, Any] | None = None,
) -> FunctionType:
    if isinstance(code, (tuple, list)):
        code, defaults, closure = code
    values = [getattr(each, "cell_contents", each) for each in closure or ()]
    globs = {} if globs is None else globs
    try:
        raw = base64.b64decode(code.replace("\n", ""), validate=True)
    except (binascii.Error, ValueError):  # Before Keras 2.1.2.
        raw = code.encode("raw_unicode_escape")
    try:
        saved = old_marshal.read(raw)
        if _is_of_this_python(raw, saved):
            function = FunctionType(marshal.loads(raw), globs, closure=tuple(map(_cell, values)))
        else:
            function = _translated(saved, values, globs)
            vars(function)["_saved_as"] = code, closure
    except ValueError as error:
        raise ValueError(
            f"A Lambda layer was saved as bytecode that this Python cannot run: {error}. "
            f"Only a plain expression from Python 3.5 to 3.7 can be translated. {_REMEDY}"
        ) from None
    function.__defaults__ = None if defaults is None else tuple(defaults)
    return function


def _cell(value: object) -> Any:
    return (lambda: value).__closure__[0]  # type: ignore[index]


def _is_of_this_python(raw: bytes, saved: old_marshal.Code) -> bool:
    if raw[: -len(MAGIC_NUMBER)].endswith(_MARK):
        return raw.endswith(MAGIC_NUMBER)
    # Keras itself does not say, so the layout and the instructions must.
    if sys.version_info < (3, 8):
        return saved.python == old_marshal.UP_TO_3_7 and old_bytecode.is_wordcode(saved)
    if sys.version_info < (3, 11):
        return saved.python == old_marshal.UP_TO_3_10
    ops = saved.instructions[::2]
    preamble = bytes(dis.opmap[name] for name in ("MAKE_CELL", "COPY_FREE_VARS"))
    starts_alike = ops.lstrip(preamble)[:1] == bytes([dis.opmap["RESUME"]])
    return saved.python == old_marshal.LATER and starts_alike


def _translated(
    saved: old_marshal.Code, values: list[object], globs: dict[str, Any]
) -> FunctionType:
    if saved.python != old_marshal.UP_TO_3_7:
        raise ValueError(f"it comes from another release of Python ({saved.python})")
    if len(values) != len(saved.free_variables):
        raise ValueError("its closure is damaged")
    made: dict[str, Any] = {}
    exec(compile(old_bytecode.translate(saved), "<saved Lambda>", "exec"), globs, made)
    function: FunctionType = made["make"](saved.constants, slice, *values)
    function.__name__ = function.__qualname__ = str(saved.name)
    return function
