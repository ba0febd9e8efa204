"""Translates a function without branches, from the bytecode of Python 3.5 to 3.7 to a syntax tree.

Each instruction becomes an assignment to a new variable, which keeps the order of evaluation.
"""

from __future__ import annotations

import ast
import keyword
from typing import Iterator

from tfcompat.libraries.old_marshal import Code

# The translated function is inside one that takes these, and then its free variables.
HELPERS = ("_old_constants", "_old_slice")
_UNARY = {10: "+", 11: "-", 12: "not ", 15: "~"}
_BINARY = {
    16: "@", 19: "**", 20: "*", 22: "%", 23: "+", 24: "-", 26: "//", 27: "/", 62: "<<", 63: ">>",
    64: "&", 65: "^", 66: "|",
}  # fmt: skip
_IN_PLACE = {
    17: "@", 28: "//", 29: "/", 55: "+", 56: "-", 57: "*", 59: "%", 67: "**", 75: "<<", 76: ">>",
    77: "&", 78: "^", 79: "|",
}  # fmt: skip
_COMPARISONS = "<", "<=", "==", "!=", ">", ">=", "in", "not in", "is", "is not"
_POP_TOP, _ROT_TWO, _ROT_THREE, _DUP_TOP, _BINARY_SUBSCR, _RETURN_VALUE = 1, 2, 3, 4, 25, 83
_HAVE_ARGUMENT, _UNPACK_SEQUENCE, _LOAD_CONST, _BUILD_TUPLE, _BUILD_LIST = 90, 92, 100, 102, 103
_LOAD_ATTR, _COMPARE_OP, _IMPORT_NAME, _IMPORT_FROM, _LOAD_GLOBAL = 106, 107, 108, 109, 116
_LOAD_FAST, _STORE_FAST, _CALL_FUNCTION, _BUILD_SLICE, _LOAD_DEREF = 124, 125, 131, 133, 136
_CALL_FUNCTION_KW, _EXTENDED_ARG, _LOAD_METHOD, _CALL_METHOD = 141, 144, 160, 161
_JUMPS = frozenset([68, 93, 110, 111, 112, 113, 114, 115, 120, 121, 122, 143])
_STARRED_OR_GENERATOR = 0x04 | 0x08 | 0x20 | 0x80 | 0x200


def is_wordcode(code: Code) -> bool:
    """From 3.6 on every instruction has an argument, so the last byte is not the `return`."""
    return code.instructions[-1:] != bytes([_RETURN_VALUE])


def _instructions(code: Code) -> Iterator[tuple[int, int]]:
    data, at, carried = code.instructions, 0, 0
    while at < len(data):
        width = 1 if is_wordcode(code) else 2 * (data[at] >= _HAVE_ARGUMENT)
        argument = carried | int.from_bytes(data[at + 1 : at + 1 + width], "little")
        carried = argument << 8 * width if data[at] == _EXTENDED_ARG else 0
        if data[at] != _EXTENDED_ARG:
            yield data[at], argument
        at += 1 + width


def _checked(name: object) -> str:
    if not isinstance(name, str) or not name.isidentifier() or keyword.iskeyword(name):
        raise ValueError(f"{name!r} is not a valid name")
    return name


class _Translation:
    def __init__(self, code: Code) -> None:
        self._code = code
        self._stack: list[str] = []
        self._constants: dict[str, object] = {}
        self.lines: list[str] = []

    def _pop(self, count: int) -> list[str]:
        return [self._stack.pop() for _ in range(count)][::-1]

    def _push(self, expression: str) -> str:
        self._stack.append(f"_old_{len(self.lines)}")
        self.lines.append(f"{self._stack[-1]} = {expression}")
        return self._stack[-1]

    def _call(self, arguments: list[str], names: list[object], values: list[str]) -> str:
        keywords = [f"{_checked(name)}={value}" for name, value in zip(names, values)]
        return f"{self._stack.pop()}({', '.join([*arguments, *keywords])})"

    def add(self, op: int, argument: int) -> None:
        stack = self._stack
        if op == _LOAD_CONST:
            self._constants[self._push(f"{HELPERS[0]}[{argument}]")] = self._code.constants[
                argument
            ]
        elif op == _STORE_FAST:
            self.lines.append(f"{_checked(self._code.variables[argument])} = {stack.pop()}")
        elif op == _RETURN_VALUE:
            self.lines.append(f"return {stack.pop()}")
        elif op == _POP_TOP:
            stack.pop()
        elif op == _DUP_TOP:
            stack.append(stack[-1])
        elif op in (_ROT_TWO, _ROT_THREE):
            stack.insert(len(stack) - op, stack.pop())
        elif op in _IN_PLACE:
            left, right = self._pop(2)
            self.lines.append(f"{self._push(left)} {_IN_PLACE[op]}= {right}")
        elif op == _UNPACK_SEQUENCE:
            parts = [f"_old_{len(self.lines)}_{at}" for at in range(argument)]
            self.lines.append(f"[{', '.join(parts)}] = {stack.pop()}")
            stack += reversed(parts)
        else:
            self._push(self._expression(op, argument))

    def _expression(self, op: int, argument: int) -> str:
        code, stack = self._code, self._stack
        tables = {
            _LOAD_FAST: code.variables,
            _LOAD_GLOBAL: code.names,
            _LOAD_DEREF: code.free_variables,
        }
        if op in tables:
            return _checked(tables[op][argument])
        if op in (_LOAD_ATTR, _LOAD_METHOD, _IMPORT_FROM):
            owner = stack[-1] if op == _IMPORT_FROM else stack.pop()
            return f"{owner}.{_checked(code.names[argument])}"
        if op in _UNARY:
            return _UNARY[op] + stack.pop()
        if op in _BINARY or op == _COMPARE_OP:
            return f" {_BINARY.get(op) or _COMPARISONS[argument]} ".join(self._pop(2))
        if op == _BINARY_SUBSCR:
            return "{}[{}]".format(*self._pop(2))
        if op in (_BUILD_TUPLE, _BUILD_LIST, _BUILD_SLICE):
            form = {_BUILD_TUPLE: "({})", _BUILD_LIST: "[{}]", _BUILD_SLICE: HELPERS[1] + "({})"}[
                op
            ]
            return form.format("".join(f"{each}, " for each in self._pop(argument)))
        if op == _IMPORT_NAME:
            level, parts = self._pop(2)
            name = ".".join(map(_checked, code.names[argument].split(".")))
            return f"__import__('{name}', None, None, {parts}, {level})"
        if op == _CALL_FUNCTION and not is_wordcode(code):
            pairs = self._pop(2 * (argument >> 8))
            names = [self._constants[each] for each in pairs[::2]]
            return self._call(self._pop(argument & 0xFF), names, pairs[1::2])
        if op in (_CALL_FUNCTION, _CALL_METHOD):
            return self._call(self._pop(argument), [], [])
        if op == _CALL_FUNCTION_KW and is_wordcode(code):
            names = list(self._constants[stack.pop()])  # type: ignore[call-overload]
            values = self._pop(len(names))
            return self._call(self._pop(argument - len(names)), names, values)
        raise ValueError(
            "it has a branch or a loop" if op in _JUMPS else f"it uses instruction {op}"
        )


def translate(code: Code) -> ast.Module:
    """A module whose function `make` returns the old one, or a ValueError with the cause."""
    if code.cells or any(isinstance(each, Code) for each in code.constants):
        raise ValueError("it has a comprehension or an inner function")
    if code.flags & _STARRED_OR_GENERATOR or code.keyword_only:
        raise ValueError("it is a generator, or has starred or keyword-only parameters")
    translation = _Translation(code)
    try:
        for op, argument in _instructions(code):
            translation.add(op, argument)
        free = ", ".join([*HELPERS, *map(_checked, code.free_variables)])
        parameters = ", ".join(map(_checked, code.variables[: code.positional]))
        body = "".join(f"  {line}\n" for line in translation.lines)
        return ast.parse(f"def make({free}):\n def _old({parameters}):\n{body} return _old")
    except (LookupError, SyntaxError, TypeError) as error:
        raise ValueError("it is damaged") from error
