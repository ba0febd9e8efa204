"""Finds habits of Python 2 that Python 3 compiles and then stops at, such as `len(map(f, x))`.

It follows a value only through the variables of one file.
"""

from __future__ import annotations

import ast
import re
from typing import Any, Sequence

from tfcompat.check.findings import PYTHON_2, WILL, Problem
from tfcompat.check.literals import literal
from tfcompat.check.uses import Uses
from tfcompat.core.aliases import Binding, last_word

# What a value is. A quotient is a float, where Python 2 gave an integer for two integers.
ITERATOR, GENERATOR, RANGE, VIEW, DICT = "iterator", "generator", "range", "view", "dict"
TEXT_FILE, TEXT, QUOTIENT = "text file", "text", "quotient"
# The iterators of TensorFlow and Keras still have a method `next`.
WITH_NEXT = "with next"

_OF_BUILTINS = {
    **dict.fromkeys(["filter", "map", "zip"], ITERATOR),
    **dict.fromkeys(["enumerate", "iter", "reversed"], GENERATOR),
    "dict": DICT,
    "range": RANGE,
}
_OF_NODES = {ast.Dict: DICT, ast.DictComp: DICT, ast.GeneratorExp: GENERATOR}
_OPENERS = frozenset(["FastGFile", "GFile", "Open", "open"])
_KEEPING_TEXT = frozenset("lower lstrip read readline replace rstrip strip".split())
_NOT_LISTS = (ITERATOR, RANGE, VIEW)
_LIST_METHODS = frozenset("append extend insert pop remove reverse sort".split())
_NAME_OF_BYTES = re.compile(
    r"(?i)(image|img|jpe?g|png|wav)_?(data|buffer|bytes|raw|string)$|^encoded"
)
_MAX_DEPTH = 10

# fmt: off
_AS_LIST = "Put list(...) around it."
_AS_BYTES = 'Open the file in binary mode, as "rb" or "wb".'
_DESCRIPTIONS = {
    ITERATOR: ("map, filter and zip no longer give a list.", _AS_LIST),
    RANGE: ("range no longer gives a list.", _AS_LIST),
    VIEW: ("A dict's keys(), values() and items() no longer give a list.", _AS_LIST),
    TEXT_FILE: ("This needs a binary file, and Python 3 opens it as text.", _AS_BYTES),
    TEXT: ("This needs bytes, and Python 3 reads the file as text.", _AS_BYTES),
    QUOTIENT: ("This needs an integer, and / now always gives a float.", "Use //."),
    GENERATOR: ("next() is a method of Python 2.", "Use the function next."),
}
# The kinds that a function refuses as its first argument. A name with no dot is any method.
_REFUSED_FIRST = {
    "builtins.len": (ITERATOR,), "builtins.reversed": (ITERATOR,),
    "random.choice": (ITERATOR, VIEW), "numpy.random.choice": (ITERATOR, VIEW),
    "random.sample": (ITERATOR,), "numpy.concatenate": (ITERATOR,),
    "random.shuffle": _NOT_LISTS, "numpy.random.shuffle": _NOT_LISTS,
    **dict.fromkeys(["PIL.Image.open", "numpy.load", "pickle.load"], (TEXT_FILE,)),
    "six.moves.cPickle.load": (TEXT_FILE,),
    **dict.fromkeys(["FromString", "MergeFromString", "ParseFromString"], (TEXT,)),
    **dict.fromkeys(["io.BytesIO", "numpy.frombuffer", "pickle.loads"], (TEXT,)),
}
_REFUSED_SECOND = {
    "pickle.dump": (TEXT_FILE,), "six.moves.cPickle.dump": (TEXT_FILE,), "struct.unpack": (TEXT,),
}
# Where a function's integers begin among its arguments, and where they end.
_INTEGERS = {
    "builtins.range": (0, 3), "six.moves.range": (0, 3), "six.moves.xrange": (0, 3),
    "numpy.empty": (0, 1), "numpy.ones": (0, 1), "numpy.zeros": (0, 1),
    "numpy.reshape": (1, 2), "tensorflow.reshape": (1, 2), "reshape": (0, 9),
}
# fmt: on
# The last words of the calls that are worth a look.
WORDS = frozenset(
    each.rpartition(".")[2]
    for each in [*_REFUSED_FIRST, *_REFUSED_SECOND, *_INTEGERS, *_LIST_METHODS]
    + "BytesList array asarray decode next sorted".split()
)
STOP_ITERATION = Problem(
    PYTHON_2,
    "StopIteration",
    "StopIteration no longer ends a generator.",
    "Use return.",
    RuntimeError,
)
_CMP = Problem(
    PYTHON_2, "cmp", "Sorting no longer takes cmp.", "Use functools.cmp_to_key.", TypeError
)


class Kind(Binding):
    """A variable's value, of which only this is known."""

    name = ""

    def __init__(self, kind: str, is_doubtful: bool = False) -> None:
        self.kind, self.is_doubtful = kind, is_doubtful


class Habits:
    def __init__(self, uses: Uses) -> None:
        self._uses = uses

    def kind(self, node: Any, depth: int = 0) -> Kind | None:
        form = type(node)
        if form is ast.Name:
            holder = self._uses.scope.holder(node.id)
            value = holder and holder.variables[node.id]
            return value if isinstance(value, Kind) else None
        if depth > _MAX_DEPTH:
            return None
        if form is ast.Call:
            return self._result(node, depth + 1)
        if form is ast.BinOp:
            if isinstance(node.op, ast.Div):
                return Kind(QUOTIENT)
            sides = [node.left, node.right] * isinstance(node.op, (ast.Add, ast.Mult, ast.Sub))
            found = (self.kind(each, depth + 1) for each in sides)
            return next((each for each in found if each and each.kind == QUOTIENT), None)
        return Kind(_OF_NODES[form]) if form in _OF_NODES else None

    def _result(self, call: ast.Call, depth: int) -> Kind | None:
        function, word = call.func, last_word(call.func)
        if word in _OPENERS:
            return Kind(TEXT_FILE) if self._opens_text(call) else None
        if word.endswith(("Iterator", "_iterator")) or word.startswith("flow"):
            return Kind(WITH_NEXT)
        if not isinstance(function, ast.Attribute):
            is_builtin = word in _OF_BUILTINS and not self._uses.scope.holder(word)
            return Kind(_OF_BUILTINS[word]) if is_builtin else None
        if word in ("items", "keys", "values") and not call.args:
            # Other objects have these methods too.
            owner = self.kind(function.value, depth)
            return Kind(VIEW, owner is None or owner.kind != DICT or owner.is_doubtful)
        owner = self.kind(function.value, depth) if word in _KEEPING_TEXT else None
        return Kind(TEXT, owner.is_doubtful) if owner and owner.kind in (TEXT, TEXT_FILE) else None

    def _opens_text(self, call: ast.Call) -> bool:
        name = self._name_of(call.func)
        if name not in ("builtins.open", "io.open") and ".gfile." not in name:
            return False
        given = call.args[1:2] or [x.value for x in call.keywords if x.arg in ("mode", None)]
        mode = literal(given[0]) if given else "r"
        is_spread = any(isinstance(each, ast.Starred) for each in call.args)
        return isinstance(mode, str) and "b" not in mode and not is_spread

    def _name_of(self, function: ast.AST) -> str:
        """A method of an unknown object goes by its own name."""
        word = last_word(function)
        if isinstance(function, ast.Name) and not self._uses.scope.holder(word):
            return f"builtins.{word}"
        found = self._uses.resolve(function)
        if found is not None and not word.endswith("FromString"):
            return found[0]
        return word if isinstance(function, ast.Attribute) else ""

    def assigned(self, variable: str, value: ast.AST) -> Kind | None:
        """What to bind `variable` to."""
        found = self.kind(value)
        if found is None:
            return None
        if found.kind == TEXT and _NAME_OF_BYTES.search(variable):
            message = "This seems to be binary data, and Python 3 reads the file as text."
            self._uses.report(_problem(Kind(TEXT, True))._replace(message=message), value)
        return Kind(found.kind, found.is_doubtful or self._uses.trail.chance != WILL)

    def element_of(self, iterable: ast.AST) -> Kind | None:
        is_all_lines = last_word(getattr(iterable, "func", None)) == "readlines"
        found = self.kind(getattr(iterable.func, "value", None) if is_all_lines else iterable)  # type: ignore[attr-defined]
        return Kind(TEXT, found.is_doubtful) if found and found.kind == TEXT_FILE else None

    def call(self, call: ast.Call, word: str) -> None:
        name, arguments = self._name_of(call.func), call.args
        self._refuse(arguments[:1], _REFUSED_FIRST.get(name, ()))
        self._refuse(arguments[1:2], _REFUSED_SECOND.get(name, ()))
        if name in _INTEGERS:
            self._refuse(_flattened(arguments[slice(*_INTEGERS[name])]), [QUOTIENT])
        elif word == "BytesList":
            self._refuse(_flattened([each.value for each in call.keywords]), [TEXT])
        elif name in ("numpy.array", "numpy.asarray"):
            # The array holds the object itself, which fails only when it is used.
            self._refuse(arguments[:1], [ITERATOR, VIEW], is_doubtful=True)
        elif name in ("builtins.sorted", "sort") and any(x.arg == "cmp" for x in call.keywords):
            self._uses.report(_CMP, call)
        elif isinstance(call.func, ast.Attribute) and name == word:
            self._method(call.func.value, word, bool(arguments))

    def _method(self, owner: ast.expr, name: str, has_arguments: bool) -> None:
        found = self.kind(owner)
        if name in _LIST_METHODS:
            self._refuse([owner], _NOT_LISTS)
        elif name == "decode" and found and found.kind == TEXT:
            self._uses.report(_problem(found)._replace(error=AttributeError), owner)
        elif name == "next" and not has_arguments and not (found and found.kind == WITH_NEXT):
            is_sure = bool(found and found.kind in (GENERATOR, ITERATOR))
            problem = _problem(Kind(GENERATOR, not is_sure or bool(found and found.is_doubtful)))
            # A class of the program's may define it.
            self._uses.report(problem._replace(name="next" if is_sure else ".next"), owner)

    def subscript(self, node: ast.Subscript) -> None:
        is_read = isinstance(node.ctx, ast.Load)
        index: Any = node.slice
        found = self.kind(node.value)
        if found is not None and found.kind in _NOT_LISTS and not (is_read and found.kind == RANGE):
            # Another object's `values()` may be a dict, which is not asked by position.
            position = index.value if type(index).__name__ == "Index" else index
            is_by_position = isinstance(position, ast.Slice) or isinstance(literal(position), int)
            if found.kind != VIEW or not found.is_doubtful or is_by_position:
                self._uses.report(_problem(found), node)
        for each in getattr(index, "elts", None) or getattr(index, "dims", [index]):
            if isinstance(each, ast.Slice):
                self._refuse([each.lower, each.upper, each.step], [QUOTIENT])

    def addition(self, node: ast.BinOp) -> None:
        """An array can be added to a range, so only a list or a like value tells."""
        for one, other in [(node.left, node.right), (node.right, node.left)]:
            found = self.kind(one, _MAX_DEPTH)
            if found is not None and found.kind in _NOT_LISTS:
                second = self.kind(other, _MAX_DEPTH)
                if (
                    isinstance(other, (ast.List, ast.ListComp))
                    or second
                    and second.kind in _NOT_LISTS
                ):
                    self._uses.report(_problem(found), one)
                    return

    def _refuse(
        self, nodes: Sequence[Any], kinds: Sequence[str], is_doubtful: bool = False
    ) -> None:
        for node in nodes if kinds else ():
            found = self.kind(node)
            if found is not None and found.kind in kinds:
                self._uses.report(
                    _problem(Kind(found.kind, found.is_doubtful or is_doubtful)), node
                )
                return


def _flattened(nodes: Sequence[ast.expr]) -> list[ast.expr]:
    return [each for node in nodes for each in getattr(node, "elts", [node])]


def _problem(value: Kind) -> Problem:
    error = AttributeError if value.kind == GENERATOR else TypeError
    message, remedy = _DESCRIPTIONS[value.kind]
    return Problem(PYTHON_2, value.kind, message, remedy, error, is_doubtful=value.is_doubtful)
