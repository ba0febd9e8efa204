"""Walks a syntax tree in the order in which it runs, leaving out what a guard rules out."""

from __future__ import annotations

import ast
from collections import deque
from typing import Any, Callable, Sequence

from tfcompat.check import guards, outside
from tfcompat.check.findings import Blocker
from tfcompat.check.parsing import MAX_DEPTH, TOO_DEEP, Source
from tfcompat.check.uses import Uses
from tfcompat.core import python2
from tfcompat.core.aliases import Scope, attribute_chain, last_word

_LEAVES = {"Bytes", "Constant", "Load", "NameConstant", "Num", "Pass", "Store", "Str"}
# More statements after an early return are the function itself, and not a fallback.
_LONGEST_OTHER_BRANCH = 3


class Walker:
    def __init__(self, uses: Uses) -> None:
        self._uses, self._depth = uses, 0
        # A function's body sees the variables as they are when its scope has been run through.
        self._functions: deque[tuple[Source, Scope, Any, bool]] = deque()
        self._is_doubtful = False
        self._too_deep: set[Source] = set()
        self._handlers: dict[str, Callable[[Any], object]] = {
            "Assign": self._assignment,
            "Attribute": self._attribute,
            "BinOp": self._binary,
            "BoolOp": self._short_circuit,
            "Call": self._call,
            "ClassDef": self._class,
            "ExceptHandler": self._handler,
            "Expr": lambda node: self._block([node.value]),
            **dict.fromkeys(["List", "Tuple"], lambda node: self._block(node.elts)),
            "Global": lambda node: uses.defined.update(f"builtins.{each}" for each in node.names),
            "IfExp": lambda node: self._choice(node.test, [node.body], [node.orelse]),
            "Import": uses.take_import,
            "ImportFrom": uses.take_import_from,
            "Name": self._name,
            "Subscript": self._subscript,
            "Try": self._try,
            **dict.fromkeys(["AsyncFunctionDef", "FunctionDef", "Lambda"], self._function),
            **dict.fromkeys(["DictComp", "GeneratorExp", "ListComp", "SetComp"], self._loop),
        }

    def walk(self, sources: Sequence[Source]) -> None:
        uses = self._uses
        for uses.source in sources:
            self._block(uses.source.tree)
        while self._functions:
            uses.source, uses.scope, node, self._is_doubtful = self._functions.popleft()
            found = self._collected(node.body if isinstance(node.body, list) else [node.body])
            uses.blockers += [] if self._is_doubtful else found
        uses.blockers += uses.unread()
        self._handlers.clear()  # A cycle that would keep the file's tree alive.

    def _block(self, nodes: Sequence[Any]) -> None:
        if self._depth >= MAX_DEPTH:
            if nodes and self._uses.source not in self._too_deep:
                self._too_deep.add(self._uses.source)
                self._uses.report(TOO_DEEP, nodes[0])
            return
        self._depth += 1
        for at, node in enumerate(nodes):
            kind = type(node).__name__
            if kind in self._handlers:
                self._handlers[kind](node)
            elif kind == "If":
                # What follows `if probe: return x` is its other branch.
                returns = isinstance(node.body[-1], ast.Return) and node.body[-1].value
                if (
                    returns
                    and not node.orelse
                    and len(nodes) - at - 1 <= _LONGEST_OTHER_BRANCH
                    and guards.is_probe(node.test, self._uses.resolve)
                ):
                    self._choice(node.test, node.body, nodes[at + 1 :])
                    break
                self._choice(node.test, node.body, node.orelse)
            elif kind not in _LEAVES and node is not None:
                self._block(list(ast.iter_child_nodes(node)))
        self._depth -= 1

    def _collected(self, nodes: Sequence[ast.AST | None]) -> list[Blocker]:
        """The blockers of `nodes`, which the caller may report or drop."""
        uses = self._uses
        outer, uses.blockers = uses.blockers, []
        self._block(nodes)
        found, uses.blockers = uses.blockers, outer
        return found

    def _choice(self, test: ast.AST, body: Sequence[ast.AST], orelse: Sequence[ast.AST]) -> None:
        self._block([test])
        truth = guards.truth(test, self._uses.has)
        if truth is not None:
            self._block(body if truth else orelse)
        elif not guards.is_probe(test, self._uses.resolve):
            self._block([*body, *orelse])
        else:
            # The program chooses what suits the machine, so only "neither works" is certain.
            was_doubtful, self._is_doubtful = self._is_doubtful, True
            aliases = len(self._uses.aliases)
            first, second = self._collected(body), self._collected(orelse)
            self._uses.blockers += first + second if first and second else []
            self._is_doubtful = was_doubtful
            del self._uses.aliases[aliases:]

    def _short_circuit(self, node: ast.BoolOp) -> None:
        for value in node.values:
            self._block([value])
            if guards.truth(value, self._uses.has) is isinstance(node.op, ast.Or):
                return

    def _try(self, node: ast.Try) -> None:
        uses, judged = self._uses, self._uses.judged
        found = self._collected(node.body)
        is_a_trial, has_failed = uses.judged > judged, False
        for handler in node.handlers:
            caught = guards.caught_by(handler, node.body)
            rest = [each for each in found if not issubclass(each.problem.error, caught)]
            if len(rest) < len(found) and not guards.gives_up(handler):
                found, has_failed = rest, True
                self._block([handler])
            elif not (is_a_trial and guards.is_fallback(caught)):
                self._block([handler])
        uses.blockers += found
        self._block([*([] if has_failed else node.orelse), *node.finalbody])

    def _handler(self, node: ast.ExceptHandler) -> None:
        if node.name:
            self._uses.bind(node.name)
        self._block([node.type, *node.body])

    def _function(self, node: ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda) -> None:
        uses, given = self._uses, node.args
        self._block([*getattr(node, "decorator_list", []), *given.defaults, *given.kw_defaults])
        scope = Scope(uses.scope)
        parameters = [each for each in ast.iter_child_nodes(given) if isinstance(each, ast.arg)]
        scope.variables.update((each.arg, None) for each in parameters)
        self._functions.append((uses.source, scope, node, self._is_doubtful))
        if not isinstance(node, ast.Lambda):
            uses.bind(node.name)
            uses.defined.add(f".{node.name}")

    def _class(self, node: ast.ClassDef) -> None:
        self._block([*node.decorator_list, *node.bases, *node.keywords])
        self._inside(Scope(self._uses.scope, is_class=True), node.body)
        self._uses.bind(node.name)

    def _loop(self, node: ast.DictComp | ast.GeneratorExp | ast.ListComp | ast.SetComp) -> None:
        first = node.generators[0]
        self._block([first.iter])
        results = [node.key, node.value] if isinstance(node, ast.DictComp) else [node.elt]
        parts = [first.target, *first.ifs, *node.generators[1:], *results]
        self._inside(Scope(self._uses.scope), parts)

    def _inside(self, scope: Scope, nodes: Sequence[ast.AST | None]) -> None:
        outer, self._uses.scope = self._uses.scope, scope
        self._block(nodes)
        self._uses.scope = outer

    def _assignment(self, node: ast.Assign) -> None:
        for at, target in enumerate(node.targets):
            pairs = [(target, node.value)]
            if isinstance(target, ast.Tuple) and isinstance(node.value, ast.Tuple):
                if len(target.elts) == len(node.value.elts):
                    pairs = list(zip(target.elts, node.value.elts))
            for left, right in pairs:
                if not (isinstance(left, ast.Name) and self._uses.alias(left.id, right)):
                    self._block([left] if at else [right, left])

    def _name(self, node: ast.Name) -> None:
        if isinstance(node.ctx, ast.Load):
            self._uses.read(node)
        else:
            self._uses.bind(node.id)

    def _attribute(self, node: ast.Attribute) -> None:
        if not isinstance(node.ctx, ast.Load):
            self._uses.assign_attribute(node)
            self._block([node.value])
        elif not self._uses.read(node):
            self._block([attribute_chain(node)[0]])

    def _call(self, node: ast.Call) -> None:
        uses, function = self._uses, node.func
        word = last_word(function)
        if word in ("getattr", "import_module") and uses.read(node):
            return
        name = uses.read(function) if word else None
        if name:
            uses.report(outside.call_problem(name, node), node)
            for each in node.keywords:
                uses.counts[f"{name}({each.arg}"] += 1
        elif not isinstance(function, ast.Name):
            self._method(function, len(node.args))
            self._block([attribute_chain(function)[0]])
        self._block(node.args + [each.value for each in node.keywords])

    def _subscript(self, node: ast.Subscript) -> None:
        if getattr(node.value, "attr", None) == "ix":
            self._method(node.value, 0)
        self._block([node.value, node.slice])

    def _method(self, node: ast.AST, arguments: int) -> None:
        name = getattr(node, "attr", None)
        if name in outside.METHODS:
            self._uses.judged += 1
            self._uses.report(outside.method_problem(name, arguments, self._uses.imported), node)
        elif name in ("make_initializable_iterator", "make_one_shot_iterator"):
            self._uses.counts[f"tensorflow.data.{name}"] += 1

    def _binary(self, node: ast.BinOp) -> None:
        # `print >>file, x` and `print ("%d") % x` compile, and then fail.
        operand = node.left.func if isinstance(node.left, ast.Call) else node.left
        if getattr(operand, "id", None) == "print" and not self._uses.scope.holder("print"):
            self._uses.report(outside.syntax_problem(python2.PRINT), node)
        self._block([node.left, node.right])
