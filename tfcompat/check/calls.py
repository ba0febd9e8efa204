"""Says what a call does: which of the program's code it starts, and whether it can work."""

from __future__ import annotations

import ast
import re
from typing import Any

from tfcompat.check import flags, habits, outside
from tfcompat.check.literals import literal
from tfcompat.check.program import ANY_WORD, Function, Instance, Module, Reference, Value
from tfcompat.check.uses import Uses
from tfcompat.core import python2
from tfcompat.core.aliases import Binding, attribute_chain
from tfcompat.libraries import expressions

# Library functions that call what they are given: the positions and keywords of those arguments.
_CALLERS: dict[str, tuple[int | str, ...]] = {
    "run": (0, "main"),
    "Estimator": (0, "model_fn"),
    "TPUEstimator": (0, "model_fn"),
    "cond": (1, 2, "false_fn", "true_fn"),
    "while_loop": (0, 1, "body", "cond"),
    **dict.fromkeys(["foldl", "foldr", "map_fn", "scan"], (0, "fn")),
}
_APP_RUN = re.compile(r"(absl|tensorflow|<modern>)\b.*\.app\.run")
# These find the file's functions and classes by themselves.
_DISCOVERERS = ("fire.Fire", "pytest.main", "test.main", "unittest.main")
_BY_NAME = frozenset(["eval", "exec", "getattr", "globals", "locals", "vars"])
_IMPORTERS = ("__import__", "import_module")
_ITERATOR_MAKERS = ("make_initializable_iterator", "make_one_shot_iterator")
# The last words of the calls that are worth a look.
_WORDS = habits.WORDS.union(
    ["Fire", "main"], _BY_NAME, _CALLERS, _IMPORTERS, _ITERATOR_MAKERS, outside.METHODS
)


class Calls:
    def __init__(self, uses: Uses, habits: habits.Habits, is_modern: bool) -> None:
        self._uses, self._trail, self._habits = uses, uses.trail, habits
        self._is_modern = is_modern
        self._left_alone: dict[ast.Module, bool] = {}

    def take(self, call: ast.Call, word: str, name: str | None) -> None:
        """`word` ends the function's spelling, and `name` is its dotted name in a library."""
        if name:
            word = name.rpartition(".")[2]
            for each in call.keywords:
                self._uses.counts[f"{name}({each.arg}"] += 1
        if word not in _WORDS and not word.startswith("DEFINE"):
            return
        if name:
            self._of_a_library(call, name, word)
        elif word in _BY_NAME and isinstance(call.func, ast.Name):
            self._by_name(call, word)
        elif isinstance(call.func, ast.Attribute):
            self._method(call, call.func)
        if word in habits.WORDS:
            self._habits.call(call, word)
        elif word in _IMPORTERS and call.args:
            self._import(call)
        elif word.startswith("DEFINE"):
            self._uses.defined.update(flags.defined_by(call))

    def of_the_program(self, call: ast.Call) -> None:
        target = self._trail.value_of(call.func, self._uses.scope)
        if target is not None:
            self._trail.calls(target, self._arguments(call))

    def _arguments(self, call: ast.Call) -> dict[int | str, Value]:
        given: dict[int | str, Value] = {}
        named: list[tuple[int | str, ast.expr]] = [(x.arg or "", x.value) for x in call.keywords]
        for key, node in [*named, *enumerate(call.args)]:
            if isinstance(node, ast.Starred):
                break
            if isinstance(node, (ast.Attribute, ast.Call, ast.Name)):
                given[key] = self._trail.value_of(node, self._uses.scope) or self._flags(node)
        return given

    def _flags(self, node: ast.AST) -> Value:
        found = None if isinstance(node, ast.Call) else self._uses.resolve(node)
        return Binding(found[0]) if found and found[0].endswith(".FLAGS") else None

    def _of_a_library(self, call: ast.Call, name: str, word: str) -> None:
        is_run = word == "run" and _APP_RUN.fullmatch(name)
        if is_run or word != "run" and word in _CALLERS and name.startswith("tensorflow."):
            given = self._arguments(call)
            targets = [given[key] for key in _CALLERS[word] if key in given]
            if is_run and not call.args and "main" not in given:
                targets = [Reference(self._trail.module, ("main",))]
            for target in targets:
                self._trail.calls(target, {})
        elif name.endswith(_DISCOVERERS):
            self._trail.opens(self._trail.module)
        elif name in outside.ARRAY_MAKERS:
            problem = outside.ragged_problem(name, call)
            self._uses.report(None if problem is None or self._is_rewritten() else problem, call)

    def _by_name(self, call: ast.Call, word: str) -> None:
        if word != "getattr":
            is_in_function = isinstance(self._trail.body, Function)
            if word in ("eval", "exec", "globals") or not (call.args or is_in_function):
                self._trail.opens(self._trail.module)
                self._trail.body.words.update([ANY_WORD] * (word in ("eval", "exec")))
        elif len(call.args) > 1:
            name = literal(call.args[1])
            owner = self._trail.value_of(call.args[0], self._uses.scope)
            if isinstance(name, str):
                self._trail.body.words.add(name)
            elif isinstance(owner, Instance):
                self._trail.opens(owner)
            elif not isinstance(owner, Module) and not self._uses.resolve(call.args[0]):
                self._trail.body.words.add(ANY_WORD)

    def _import(self, call: ast.Call) -> None:
        name = literal(call.args[0])
        if not isinstance(name, str):
            start = re.match(r"\w[\w.]*", _leading_text(call.args[0]))
            self._uses.imports.starting_with(start[0] if start else "")
            self._uses.imports.problems.clear()
            # The module may define flags.
            self._uses.defined.add(flags.ANY)
        elif all(map(str.isidentifier, name.split("."))):
            self._uses.import_by_name(name, call)

    def _method(self, call: ast.Call, function: ast.Attribute) -> None:
        uses, name, count = self._uses, function.attr, len(call.args)
        if name in _ITERATOR_MAKERS:
            uses.counts[f"tensorflow.data.{name}"] += 1
        if name not in outside.METHODS:
            return
        uses.judged += 1
        if name not in python2.METHODS:
            problem = outside.removed_method_problem(name, count, uses.imported)
            uses.report(None if problem is None or self._is_rewritten() else problem, function)
            return
        kind = self._habits.kind(function.value)
        is_dict = kind is not None and kind.kind == habits.DICT
        problem = outside.dict_method_problem(name, count, () if is_dict else uses.imported)
        maker = getattr(attribute_chain(function)[0], "func", None)
        if not (problem and problem.is_doubtful and maker and uses.resolve(maker)):
            uses.report(problem, function)

    def _is_rewritten(self) -> bool:
        if self._is_modern or not expressions.IS_AVAILABLE:
            return False
        from tfcompat.libraries.expressions import rewriting

        tree = self._uses.source.module
        if tree not in self._left_alone:
            self._left_alone[tree] = rewriting.is_left_alone(tree)
        return not self._left_alone[tree]


def _leading_text(node: Any) -> str:
    """The constant that `"a." + b`, `"a.%s" % b`, `"a.{}".format(b)` or `f"a.{b}"` starts with."""
    while isinstance(node, (ast.BinOp, ast.Call, ast.JoinedStr)):
        if isinstance(node, ast.Call):
            node = getattr(node.func, "value", None)
        else:
            node = node.left if isinstance(node, ast.BinOp) else next(iter(node.values), None)
    text = node and literal(node)
    return text if isinstance(text, str) else ""
