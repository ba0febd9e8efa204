"""Judges each library name that one file imports, assigns or reads."""

from __future__ import annotations

import ast
import os
from collections import Counter

from tfcompat.check import packages
from tfcompat.check.findings import Blocker, Problem
from tfcompat.check.judge import LEGACY, MODERN, Judge
from tfcompat.check.literals import literal
from tfcompat.check.parsing import Source
from tfcompat.core import python2
from tfcompat.core.aliases import Aliases, Binding, last_word
from tfcompat.names import api

# What these mean when they come from another file of the project.
_CONVENTIONS = {"tf": LEGACY, "np": "numpy", "slim": f"{LEGACY}.contrib.slim"}
_BUILTINS = {"open", *python2.BUILTINS}
# No name that we know is this long, and `a = a.b` can make one as long as the file.
_MAX_NAME = 300


class Uses(Aliases):
    """`is_host`: the file's own `import tensorflow` is the real one, until it calls `install`."""

    source: Source

    def __init__(self, judge: Judge, path: str, is_host: bool) -> None:
        super().__init__()
        self._judge, self._is_host = judge, is_host
        self._folder = os.path.dirname(os.path.abspath(path))
        self.module_scope = self.scope
        self.blockers: list[Blocker] = []
        # What to report about an assignment if nothing ever reads its variable.
        self.aliases: list[tuple[Binding, Blocker]] = []
        self._read: set[Binding] = set()
        self._reported: set[Binding] = set()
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

    def unread(self) -> list[Blocker]:
        return [blocker for binding, blocker in self.aliases if binding not in self._read]

    def resolve(self, node: ast.AST) -> tuple[str, Binding] | None:
        found = super().resolve(node)
        if found is None:
            return None
        name = _as_legacy(found[0])
        return (name, found[1]) if len(name) < _MAX_NAME else None

    def _unbound(self, base: ast.AST) -> Binding | None:
        if not isinstance(base, ast.Name):
            return self._called(base) if isinstance(base, ast.Call) else None
        if self.has_star_import and base.id in _CONVENTIONS:
            return Binding(_CONVENTIONS[base.id])
        return Binding(f"builtins.{base.id}") if base.id in _BUILTINS else None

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
        if problem is not None and not (binding in self._reported or problem.is_of_a_module):
            self.report(problem, node)
        return name

    def _note(self, name: str, binding: Binding) -> None:
        self.counts[name] += 1
        self.judged += 1
        self._read.add(binding)

    def bind(self, variable: str, binding: Binding | None = None) -> None:
        super().bind(variable, binding)
        if self.scope is self.module_scope:
            self.defined.add(f"*{variable}")

    def _assigned(self, name: str, origin: Binding, value: ast.AST) -> Binding:
        self._note(name, origin)
        binding, is_reported = Binding(name), origin in self._reported
        problem = None if is_reported else self._judge.problem(name)
        if problem is not None and problem.waits_for_use:
            # Another file may be the one that uses it.
            self.aliases.append((binding, Blocker(self.source.place(value), problem)))
        elif is_reported or problem is not None:
            self.report(problem, value)
            self._reported.add(binding)
        return binding

    def assign_attribute(self, target: ast.Attribute) -> None:
        found = self.resolve(target)
        self.defined.add(found[0] if found else f".{target.attr}")

    def _member(
        self, module: Binding | None, name: ast.alias, node: ast.ImportFrom
    ) -> Binding | None:
        if module is None:
            return Binding(_CONVENTIONS[name.name]) if name.name in _CONVENTIONS else None
        if module in self._reported:
            return None
        return self._imported(
            f"{node.module}.{name.name}", name if hasattr(name, "lineno") else node
        )

    def _module(self, name: str, node: ast.AST) -> Binding | None:
        """Reports a module that is missing. None if it is the project's own."""
        parts = name.split(".")
        self.judged += 1
        if self._judge.is_own(parts[0], self._folder):
            return None
        self.imported.add(parts[0])
        is_view = name.startswith(("tfcompat.v1", "tfcompat.v2"))
        self.report(packages.problem([LEGACY] if is_view else parts), node)
        return self._imported(name, node)

    def _root(self, name: str) -> str:
        package, dot, rest = name.partition(".")
        if package in ("__builtin__", "builtins"):
            return f"builtins{dot}{rest}"
        return MODERN + dot + rest if package == LEGACY and self._is_host else _as_legacy(name)

    def _imported(self, name: str, node: ast.AST) -> Binding:
        binding = Binding(self._root(name))
        problem = self._judge.problem(binding.name)
        if problem is not None and not problem.waits_for_use:
            self.report(problem._replace(error=ModuleNotFoundError), node)
            self._reported.add(binding)
        return binding

    def _import_all(self, module: Binding | None) -> None:
        dotted = "" if module is None or module in self._reported else module.name
        root, *parts = dotted.split(".")
        if root != LEGACY:
            self.has_star_import = True
            return
        path = self._judge.names.listed(parts)[0]
        for name in api.public_members(path) or api.members(path):
            if not name.startswith("_"):
                self.bind(name, Binding(f"{dotted}.{name}"))


def _as_legacy(name: str) -> str:
    return LEGACY + name[len("tfcompat.v1") :] if name.startswith("tfcompat.v1") else name
