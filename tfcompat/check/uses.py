"""Judges each library name that one file imports, assigns or reads."""

from __future__ import annotations

import ast
from collections import Counter
from typing import Any

from tfcompat.check import flags, guards, packages
from tfcompat.check.findings import MAY, PACKAGE, Blocker, Problem
from tfcompat.check.judge import KERAS, LEGACY, MODERN, Judge
from tfcompat.check.literals import literal
from tfcompat.check.own_imports import OwnImports
from tfcompat.check.parsing import Source
from tfcompat.check.program import Finding, Member, Module, Own, Parameter, Reference, Value
from tfcompat.check.trail import Trail, through_modules
from tfcompat.core import python2
from tfcompat.core.aliases import Aliases, Binding, attribute_chain, last_word
from tfcompat.names import api

# What these mean when they come from a file of the project that cannot be read.
_CONVENTIONS = {"tf": LEGACY, "np": "numpy", "slim": f"{LEGACY}.contrib.slim"}
# No name that we know is this long, and `a = a.b` can make one as long as the file.
_MAX_NAME = 300
_SWITCHES = ("tfcompat.install", f"{LEGACY}.enable_eager_execution")


class Uses(Aliases):
    """`is_host`: the file's own `import tensorflow` is the real one, until it calls `install`."""

    source: Source

    def __init__(self, judge: Judge, trail: Trail, imports: OwnImports, is_host: bool) -> None:
        super().__init__()
        self._judge, self._is_host, self._is_eager = judge, is_host, False
        self.trail, self.imports = trail, imports
        self.module_scope = self.scope = trail.module.scope
        self.findings: list[Finding] = []
        # What to report about an assignment if nothing ever reads its variable.
        self.aliases: list[tuple[Binding, Finding]] = []
        self.members: list[Member] = []
        self._read: set[Binding] = set()
        self._reported: set[Binding] = set()
        # By dotted name, and by `name(keyword` for each keyword of a call.
        self.counts: Counter[str] = Counter()
        self.imported: set[str] = set()
        # The library names, methods and flags that the file defines itself.
        self.defined: set[str] = set()
        # Whether it imports `*` from a module whose names are not known.
        self.has_star_import = False
        # How many names have been judged.
        self.judged = 0

    def report(self, problem: Problem | None, node: ast.AST) -> None:
        problem = self._judge.remaining(problem)
        if problem is not None:
            self.findings.append(self._finding(problem, node))

    def _finding(self, problem: Problem, node: ast.AST) -> Finding:
        blocker = Blocker(self.source.place(node), problem)
        return Finding(blocker, self.trail.body, self.trail.chance)

    def unread(self) -> list[Finding]:
        return [finding for binding, finding in self.aliases if binding not in self._read]

    def look_up(self, node: Any) -> tuple[Value, list[str], ast.AST]:
        """What the expression starts with, its attributes, and the node of its start."""
        attributes: list[str] = []
        if type(node) is ast.Attribute:
            node, attributes = attribute_chain(node)
        scope = self.scope.holder(node.id) if type(node) is ast.Name else None
        value = self._unbound(node) if scope is None else scope.variables[node.id]
        if attributes and isinstance(value, (Module, Reference)):
            value, attributes = through_modules(value, attributes)
        return value, attributes, node

    def resolve(self, node: ast.AST) -> tuple[str, Binding] | None:
        value, attributes, _ = self.look_up(node)
        name = _dotted(value, attributes)
        return (name, value) if name and value else None

    def _unbound(self, base: ast.AST) -> Binding | None:
        if not isinstance(base, ast.Name):
            return self._called(base) if isinstance(base, ast.Call) else None
        if self.has_star_import and base.id in _CONVENTIONS:
            return Binding(_CONVENTIONS[base.id])
        return Binding(f"builtins.{base.id}") if base.id in python2.BUILTINS else None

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

    def truth(self, test: ast.AST) -> bool | None:
        return guards.truth(test, self._has, self._judge.python)

    def _has(self, owner: ast.AST, attribute: str) -> bool | None:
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
        """Judge the expression if it is a library's name, and return that name."""
        return self.read_from(node, *self.look_up(node))

    def read_from(
        self, node: ast.AST, value: Value, attributes: list[str], base: ast.AST
    ) -> str | None:
        """The same, with the result of `look_up`."""
        name = _dotted(value, attributes) if value is not None and value.name else None
        if name is None or value is None:
            if value is not None or attributes or self.has_star_import:
                self._read_own(value, attributes, base)
            return None
        self._note(name, value, node)
        if name in _SWITCHES:
            self._is_eager = name != _SWITCHES[0]
            self._is_host &= self._is_eager
        problem = self._judge.problem(name)
        if problem is not None and not (value in self._reported or problem.is_of_a_module):
            self.report(problem, node)
        return name

    def _read_own(self, value: Value, attributes: list[str], base: ast.AST) -> None:
        if attributes:
            self.trail.body.words.update(attributes)
        if isinstance(value, Parameter):
            if attributes:
                self._note_member(value, attributes, base)
        elif value is not None:
            self.trail.mentions(value, attributes)
        elif self.has_star_import and isinstance(base, ast.Name) and not self.scope.holder(base.id):
            # In a cycle of imports, the module had not defined the name yet.
            for module in self.trail.module.starred:
                self.trail.mentions(module, [base.id])

    def _note_member(self, owner: Parameter, attributes: list[str], node: ast.AST) -> None:
        for name in attributes[:1]:
            place = self.source.place(node)
            self.members.append(Member(owner, name, place, self.trail.body, self.trail.chance))

    def _note(self, name: str, binding: Binding, node: ast.AST) -> None:
        self.counts[name] += 1
        self.judged += 1
        self._read.add(binding)
        if ".FLAGS." in name:
            self.report(flags.problem(name), node)

    def bind(self, variable: str, binding: Binding | None = None) -> None:
        variables = self.scope.variables
        previous = variables.get(variable)
        if previous is not None and self.trail.chance == MAY:
            # What follows may get either value, and knows only the new one.
            is_same = isinstance(previous, Reference) and previous.origin is binding
            self.trail.mentions(None if is_same or previous is binding else previous)
        variables[variable] = binding and self.trail.as_bound_here(binding)
        if self.scope is self.module_scope:
            self.defined.add(f"*{variable}")

    def _assigned(self, name: str, origin: Binding, value: ast.AST) -> Binding:
        self._note(name, origin, value)
        binding, is_reported = Binding(name), origin in self._reported
        problem = None if is_reported else self._judge.problem(name)
        if problem is not None and problem.waits_for_use:
            # Another file may be the one that uses it.
            found = self._finding(problem, value)
            self.aliases.append((binding, found._replace(chance=min(found.chance, MAY))))
        elif is_reported or problem is not None:
            self.report(problem, value)
            self._reported.add(binding)
        # A flag's value is no name of a library.
        return Own() if ".FLAGS." in name else binding

    def assign_attribute(self, target: ast.Attribute) -> None:
        value, attributes, _ = self.look_up(target)
        name = _dotted(value, attributes)
        if name is None:
            self.defined.add(f".{target.attr}")
            if isinstance(value, Parameter):
                self._note_member(value, attributes, target)
        elif ".FLAGS." in name:
            self.report(flags.problem(name), target)
        else:
            self.defined.add(name.replace(KERAS, "keras"))

    def take_import(self, node: ast.Import) -> None:
        for each in node.names:
            package, own = each.name.partition(".")[0], self._own(each.name, node)
            if own is not None:
                self.bind(each.asname or package, own[-1 if each.asname else 0])
            else:
                binding = self._module(each.name, node)
                self.bind(
                    each.asname or package, binding if each.asname else Binding(self._root(package))
                )

    def take_import_from(self, node: ast.ImportFrom) -> None:
        if node.level:
            if self.trail.module.is_script:
                self.report(self.imports.needs_its_package(), node)
                self.trail.module.is_script = False
            own: list[Module] | None = [self.imports.relative(node.module or "", node.level)]
        else:
            own = self._own(node.module or "", node)
        if own is None:
            super().take_import_from(node)
            return
        for each in node.names:
            self._take_own(own[-1], each)
        self._report_own(node)

    def import_by_name(self, name: str, node: ast.AST) -> None:
        own = self._own(name, node)
        if own is None:
            self._module(name, node)
        else:
            self.trail.opens(own[-1])

    def _own(self, name: str, node: ast.AST) -> list[Module] | None:
        self.judged += 1
        found = self.imports.absolute(name)
        self._report_own(node)
        return found

    def _report_own(self, node: ast.AST) -> None:
        while self.imports.problems:
            self.report(self.imports.problems.pop(0), node)

    def _take_own(self, module: Module, alias: ast.alias) -> None:
        name, variables = alias.name, module.scope.variables
        if name == "*":
            self.scope.variables.update({x: y for x, y in variables.items() if x[0] != "_"})
            self.has_star_import |= not module.is_known
            self.trail.module.starred += [module] * (not module.is_known)
            return
        self.imports.part(module, name)
        if name in variables:
            self.bind(alias.asname or name, variables[name])
        elif name in _CONVENTIONS:
            self.bind(alias.asname or name, Binding(_CONVENTIONS[name]))
        else:
            self.bind(alias.asname or name, Reference(module, (name,)))

    def _member(
        self, module: Binding | None, name: ast.alias, node: ast.ImportFrom
    ) -> Binding | None:
        if module is None or module in self._reported:
            return None
        return self._imported(
            f"{node.module}.{name.name}", name if hasattr(name, "lineno") else node
        )

    def _module(self, name: str, node: ast.AST) -> Binding:
        """Reports a library that is missing."""
        package = name.partition(".")[0]
        self.imported.add(package)
        problem = self._judge.import_problem(self._root(name) if package == "keras" else name)
        if problem is not None and problem.kind == PACKAGE and self.imports.search.is_open:
            is_a_library = problem.requirement or packages.is_known(package)
            problem = problem._replace(is_doubtful=not is_a_library)
        self.report(problem, node)
        return self._imported(name, node)

    def _root(self, name: str) -> str:
        package, dot, rest = name.partition(".")
        if package in ("__builtin__", "builtins"):
            return f"builtins{dot}{rest}"
        if package == "keras" and self._judge.redirects_keras:
            return name if self._is_host or self._is_eager else KERAS + dot + rest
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


def _dotted(value: Value, attributes: list[str]) -> str | None:
    if value is None or not value.name:
        return None
    name = _as_legacy(".".join([value.name, *attributes]))
    return name if len(name) < _MAX_NAME else None


def _as_legacy(name: str) -> str:
    return LEGACY + name[len("tfcompat.v1") :] if name.startswith("tfcompat.v1") else name
