"""Follows one file's imports and assignments, and judges each library name that it reads."""

from __future__ import annotations

import ast
import os
from collections import Counter
from typing import Any

from tfcompat.check import outside, packages
from tfcompat.check.findings import Blocker, Problem
from tfcompat.check.judge import LEGACY, MODERN, Judge
from tfcompat.check.literals import literal
from tfcompat.check.parsing import Source
from tfcompat.core.aliases import Binding, Scope, attribute_chain, last_word
from tfcompat.names import api

# What these mean when they come from another file of the project.
_CONVENTIONS = {"tf": LEGACY, "np": "numpy", "slim": f"{LEGACY}.contrib.slim"}
_BUILTINS = {
    "open",
    *(x.split(".")[1] for x in outside.PYTHON_2_NAMES if x.startswith("builtins.")),
}
# No name that we know is this long, and `a = a.b` can make one as long as the file.
_MAX_NAME = 300


class Uses:
    """`is_host`: the file's own `import tensorflow` is the real one, until it calls `install`."""

    source: Source

    def __init__(self, judge: Judge, path: str, is_host: bool) -> None:
        self._judge, self._is_host = judge, is_host
        self._folder = os.path.dirname(os.path.abspath(path))
        self.scope = self.module_scope = Scope()
        self.blockers: list[Blocker] = []
        self.aliases: list[Binding] = []
        # By dotted name, and by `name(keyword` for each keyword of a call.
        self.counts: Counter[str] = Counter()
        self.imported: set[str] = set()
        # The library names and methods that the file defines itself.
        self.defined: set[str] = set()
        self.has_star_import = False
        # How many names have been judged.
        self.judged = 0

    def report(self, problem: Problem | None, node: ast.AST) -> None:
        if problem is not None:
            self.blockers.append(Blocker(self.source.place(node), problem))

    def resolve(self, node: ast.AST) -> tuple[str, Binding] | None:
        """The dotted name that an expression stands for, and the variable that it starts with."""
        base, attributes = attribute_chain(node)
        if isinstance(base, ast.Name):
            binding = self._binding(base.id)
        else:
            binding = self._called(base) if isinstance(base, ast.Call) else None
        if binding is None:
            return None
        name = _as_legacy(".".join([binding.name, *attributes]))
        return (name, binding) if len(name) < _MAX_NAME else None

    def _binding(self, variable: str) -> Binding | None:
        scope = self.scope.holder(variable)
        if scope is not None:
            return scope.variables[variable]
        if self.has_star_import and variable in _CONVENTIONS:
            return Binding(_CONVENTIONS[variable])
        return Binding(f"builtins.{variable}") if variable in _BUILTINS else None

    def _called(self, call: ast.Call) -> Binding | None:
        """`getattr` and `import_module` with a constant are names too."""
        function = last_word(call.func)
        if (function, len(call.args)) not in (("getattr", 2), ("import_module", 1)):
            return None
        text = literal(call.args[-1])
        if not isinstance(text, str) or not all(map(str.isidentifier, text.split("."))):
            return None
        if function == "import_module":
            return Binding(self._root(text)) if text.partition(".")[0] == LEGACY else None
        owner = self.resolve(call.args[0])
        return Binding(f"{owner[0]}.{text}") if owner else None

    def has(self, owner: ast.AST, attribute: str) -> bool | None:
        """What `hasattr` would say, if that is known."""
        found = self.resolve(owner)
        if found is None or not attribute.isidentifier():
            return None
        name = f"{found[0]}.{attribute}"
        problem = self._judge.problem(name)
        if problem is not None:
            return problem.waits_for_use
        root, *parts = name.split(".")
        return True if root == LEGACY and not self._judge.names.listed(parts)[1] else None

    def read(self, node: ast.AST) -> str | None:
        """Judge the expression if it is a name that we follow, and return that name."""
        found = self.resolve(node)
        if found is None:
            return None
        name, binding = found
        self._note(name, binding)
        self._is_host = self._is_host and name != "tfcompat.install"
        problem = self._judge.problem(name)
        if problem is not None and not (binding.is_reported or problem.is_of_a_module):
            self.report(problem, node)
        return name

    def _note(self, name: str, binding: Binding) -> None:
        self.counts[name] += 1
        self.judged += 1
        binding.unused = None

    def bind(self, variable: str, binding: Binding | None = None) -> None:
        self.scope.variables[variable] = binding
        if self.scope is self.module_scope:
            self.defined.add(f"*{variable}")

    def alias(self, variable: str, value: ast.AST) -> bool:
        """Follow `variable = value` if `value` is a name, and say whether it was."""
        found = self.resolve(value)
        if found is None:
            return False
        name, origin = found
        self._note(name, origin)
        problem = None if origin.is_reported else self._judge.problem(name)
        if problem is not None and problem.waits_for_use:
            # Another file may be the one that uses it.
            binding = Binding(name, unused=Blocker(self.source.place(value), problem))
            self.aliases.append(binding)
        else:
            self.report(problem, value)
            binding = Binding(name, is_reported=origin.is_reported or problem is not None)
        self.bind(variable, binding)
        return True

    def assign_attribute(self, target: ast.Attribute) -> None:
        found = self.resolve(target)
        self.defined.add(found[0] if found else f".{target.attr}")

    def take_import(self, node: ast.Import) -> None:
        for each in node.names:
            package = each.name.partition(".")[0]
            is_library = self._find(each.name, node)
            binding = self._imported(each.name, node) if is_library else None
            if binding is not None and not each.asname:
                binding = Binding(self._root(package))
            self.bind(each.asname or package, binding)

    def take_import_from(self, node: ast.ImportFrom) -> None:
        module = node.module or ""
        is_library = not node.level and self._find(module, node)
        is_sound = is_library and not self._imported(module, node).is_reported
        for each in node.names:
            if each.name == "*":
                self._import_all(self._root(module) if is_sound else "")
            elif is_sound:
                place: Any = each if hasattr(each, "lineno") else node
                self.bind(each.asname or each.name, self._imported(f"{module}.{each.name}", place))
            else:
                is_usual = not is_library and each.name in _CONVENTIONS
                binding = Binding(_CONVENTIONS[each.name]) if is_usual else None
                self.bind(each.asname or each.name, binding)

    def _find(self, module: str, node: ast.AST) -> bool:
        """Report a module that is missing, and say whether it is a library's."""
        parts = module.split(".")
        self.judged += 1
        if self._judge.is_own(parts[0], self._folder):
            return False
        self.imported.add(parts[0])
        is_view = module.startswith(("tfcompat.v1", "tfcompat.v2"))
        self.report(packages.problem([LEGACY] if is_view else parts), node)
        return True

    def _root(self, name: str) -> str:
        package, dot, rest = name.partition(".")
        if package in ("__builtin__", "builtins"):
            return f"builtins{dot}{rest}"
        return MODERN + dot + rest if package == LEGACY and self._is_host else _as_legacy(name)

    def _imported(self, name: str, node: ast.AST) -> Binding:
        name = self._root(name)
        problem = self._judge.problem(name)
        if problem is None or problem.waits_for_use:
            return Binding(name)
        self.report(problem._replace(error=ModuleNotFoundError), node)
        return Binding(name, is_reported=True)

    def _import_all(self, module: str) -> None:
        root, *parts = module.split(".")
        if root != LEGACY:
            self.has_star_import = True
            return
        path = self._judge.names.listed(parts)[0]
        for name in api.public_members(path) or api.members(path):
            if not name.startswith("_"):
                self.bind(name, Binding(f"{module}.{name}"))


def _as_legacy(name: str) -> str:
    return LEGACY + name[len("tfcompat.v1") :] if name.startswith("tfcompat.v1") else name
