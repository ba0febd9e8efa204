"""Walks a syntax tree in the order in which it runs, and keeps track of how sure each line is."""

from __future__ import annotations

import ast
from collections import deque
from typing import Any, Callable, Sequence

from tfcompat.check import definitions, flags, guards, habits, outside
from tfcompat.check.calls import Calls
from tfcompat.check.findings import MAY, NEVER, WILL
from tfcompat.check.literals import literal
from tfcompat.check.parsing import MAX_DEPTH, TOO_DEEP, Source
from tfcompat.check.program import Body, Class, Finding, Function, Instance
from tfcompat.check.uses import Uses
from tfcompat.core import python2
from tfcompat.core.aliases import Scope, last_word

_LEAVES = "Bytes Constant Load NameConstant NoneType Num Pass Store Str".split()
# With a constant, a call of these is a name.
_NAMING = ("getattr", "import_module")
# More statements after an early return are the function itself, and not a fallback.
_LONGEST_OTHER_BRANCH = 3


class Walker:
    def __init__(self, uses: Uses, is_modern: bool) -> None:
        self._uses, self._trail, self._depth = uses, uses.trail, 0
        self._habits = habits.Habits(uses)
        self._calls = Calls(uses, self._habits, is_modern)
        # A function's body sees the variables as they are when its scope has been run through.
        self._functions: deque[tuple[Source, Scope, Any, Function, bool]] = deque()
        self._class: Class | None = None
        self._is_doubtful = False
        # How often the code so far could have left its function, and its loop.
        self._returns = self._jumps = 0
        self._too_deep: set[Source] = set()
        block = self._block
        self._handlers: dict[str, Callable[[Any], object] | None] = {
            **dict.fromkeys(_LEAVES),
            "Assign": self._assignment,
            "Attribute": self._attribute,
            "AugAssign": lambda node: block([node.value, node.target]),
            "BinOp": self._binary,
            "BoolOp": self._short_circuit,
            "Call": self._call,
            "ClassDef": self._class_definition,
            "Compare": lambda node: block([node.left, *node.comparators]),
            "Dict": lambda node: block(node.keys + node.values),
            "ExceptHandler": self._handler,
            "Global": self._global,
            "IfExp": lambda node: self._choice(node.test, [node.body], [node.orelse]),
            "Import": uses.take_import,
            "ImportFrom": uses.take_import_from,
            "Name": self._name,
            "Raise": self._raise,
            "Return": self._return,
            "Slice": lambda node: block([node.lower, node.upper, node.step]),
            "Subscript": self._subscript,
            "Try": self._try,
            "UnaryOp": lambda node: block([node.operand]),
            "While": self._while,
            **dict.fromkeys(["AsyncFor", "For"], self._for),
            **dict.fromkeys(["AsyncWith", "With"], self._with),
            **dict.fromkeys(["Break", "Continue"], self._jump),
            **dict.fromkeys(["List", "Tuple"], lambda node: block(node.elts)),
            **dict.fromkeys(["Yield", "YieldFrom"], self._yield),
            **dict.fromkeys(["AsyncFunctionDef", "FunctionDef", "Lambda"], self._function),
            **dict.fromkeys(["DictComp", "GeneratorExp", "ListComp", "SetComp"], self._loop),
            "match_case": lambda node: self._perhaps(list(ast.iter_child_nodes(node))),
        }

    def walk(self, sources: Sequence[Source]) -> None:
        uses, trail = self._uses, self._trail
        for uses.source in sources:
            self._block(uses.source.tree)
        trail.module.is_known = not uses.has_star_import
        while self._functions:
            uses.source, uses.scope, node, function, self._is_doubtful = self._functions.popleft()
            trail.body, trail.chance = function, WILL
            found = self._collected(node.body if isinstance(node.body, list) else [node.body])
            if not function.is_lazy:
                found = [x for x in found if x.blocker.problem is not habits.STOP_ITERATION]
            uses.findings += [] if self._is_doubtful else found
        uses.findings += uses.unread()
        self._handlers.clear()  # A cycle that would keep the file's tree alive.

    def _block(self, nodes: Sequence[Any]) -> None:
        if self._depth >= MAX_DEPTH:
            if nodes and self._uses.source not in self._too_deep:
                self._too_deep.add(self._uses.source)
                self._uses.report(TOO_DEEP, nodes[0])
            return
        self._depth += 1
        handlers = self._handlers
        for at, node in enumerate(nodes):
            kind = type(node).__name__
            if kind in handlers:
                handler = handlers[kind]
                if handler is not None:
                    handler(node)
            elif kind == "Expr":
                self._block([node.value])
                if guards.is_exit(node):
                    self._returns += not guards.is_refusal(node.value, nodes[:at])
                    self._trail.chance = NEVER
            elif kind != "If":
                self._block(list(ast.iter_child_nodes(node)))
            elif self._is_early_return(node, len(nodes) - at - 1):
                self._choice(node.test, node.body, nodes[at + 1 :])
                break
            elif guards.is_main_test(node.test) and self._trail.body is self._trail.module:
                self._main_block(node)
            else:
                self._choice(node.test, node.body, node.orelse)
        self._depth -= 1

    def _is_early_return(self, node: ast.If, following: int) -> bool:
        """What follows `if probe: return x` is its other branch."""
        last = node.body[-1]
        if node.orelse or not isinstance(last, ast.Return) or last.value is None:
            return False
        return following <= _LONGEST_OTHER_BRANCH and guards.is_probe(node.test, self._uses.resolve)

    def _collected(self, nodes: Sequence[ast.AST | None], chance: int = WILL) -> list[Finding]:
        """The findings of `nodes`, which the caller may report or drop."""
        uses = self._uses
        outer, uses.findings = uses.findings, []
        self._perhaps(nodes, chance)
        found, uses.findings = uses.findings, outer
        return found

    def _perhaps(self, nodes: Sequence[ast.AST | None], chance: int = MAY) -> None:
        """Walks a branch. What follows is no longer sure if the branch can skip it."""
        if not nodes:
            return
        trail, left = self._trail, self._returns + self._jumps
        before = trail.chance
        trail.chance = min(before, chance)
        self._block(nodes)
        trail.chance = before if left == self._returns + self._jumps else min(before, MAY)

    def _main_block(self, node: ast.If) -> None:
        trail, returns = self._trail, self._returns
        if trail.module.main is None:
            trail.module.main = Body()
            trail.bodies.append(trail.module.main)
        before, trail.body = trail.chance, trail.module.main
        self._block(node.body)
        trail.body, trail.chance, self._returns = trail.module, before, returns
        self._perhaps(node.orelse)

    def _choice(self, test: ast.AST, body: Sequence[ast.AST], orelse: Sequence[ast.AST]) -> None:
        self._block([test])
        truth = self._uses.truth(test)
        if truth is not None:
            self._block(body if truth else orelse)
            return
        uses, trail, before = self._uses, self._trail, self._trail.chance
        aliases, functions, members = len(uses.aliases), len(self._functions), len(uses.members)
        first, second = self._collected(body, MAY), self._collected(orelse, MAY)
        is_empty = (aliases, functions) == (len(uses.aliases), len(self._functions))
        if is_empty and not first and not second or not guards.is_probe(test, uses.resolve):
            uses.findings += first + second
            return
        # The program chooses what suits the machine, so only "neither works" is certain.
        for each in first + second if first and second else ():
            uses.findings.append(each._replace(chance=before) if each.body is trail.body else each)
        for at in range(functions, len(self._functions)):
            self._functions[at] = (*self._functions[at][:-1], True)
        del uses.aliases[aliases:], uses.members[members:]

    def _short_circuit(self, node: ast.BoolOp) -> None:
        chance = WILL
        for value in node.values:
            self._perhaps([value], chance)
            truth = self._uses.truth(value)
            if truth is isinstance(node.op, ast.Or):
                return
            chance = MAY if truth is None else chance

    def _try(self, node: ast.Try) -> None:
        uses, trail, judged = self._uses, self._trail, self._uses.judged
        catching = [(each, guards.caught_by(each, node.body)) for each in node.handlers]
        outer = trail.caught
        trail.caught += tuple(x for each, y in catching if not guards.gives_up(each) for x in y)
        found = self._collected(node.body)
        trail.caught = outer
        is_a_trial, has_failed = uses.judged > judged, False
        for handler, caught in catching:
            handled = [x for x in found if issubclass(x.blocker.problem.error, caught)]
            if handled and not guards.gives_up(handler):
                found, has_failed = [each for each in found if each not in handled], True
                is_sure = any(
                    not x.blocker.problem.is_doubtful and x.chance == WILL for x in handled
                )
                self._perhaps([handler], WILL if is_sure else MAY)
            elif not (is_a_trial and guards.is_fallback(caught)):
                self._perhaps([handler])
            elif not all(map(guards.only_names_something, node.body)):
                self._only_for_its_calls(handler)
        uses.findings += found
        self._perhaps([] if has_failed else node.orelse, WILL)
        self._block(node.finalbody)

    def _only_for_its_calls(self, handler: ast.ExceptHandler) -> None:
        """The names that were tried exist, but something else may still start the handler."""
        uses = self._uses
        outer = uses.scope, uses.counts, self._is_doubtful
        uses.scope, uses.counts, self._is_doubtful = Scope(uses.scope), type(uses.counts)(), True
        self._collected([handler], MAY)
        uses.scope, uses.counts, self._is_doubtful = outer

    def _handler(self, node: ast.ExceptHandler) -> None:
        if node.name:
            self._uses.bind(node.name)
        self._block([node.type, *node.body])

    def _with(self, node: ast.With) -> None:
        for each in node.items:
            self._block([each.context_expr])
            self._assign(each.optional_vars, each.context_expr)
        if guards.swallows_errors(node):
            self._perhaps(node.body)
        else:
            self._block(node.body)

    def _for(self, node: ast.For) -> None:
        self._block([node.iter, node.target])
        if isinstance(node.target, ast.Name):
            self._uses.bind(node.target.id, self._habits.element_of(node.iter))
        self._repeat(node, WILL if _has_elements(node.iter) else MAY)

    def _while(self, node: ast.While) -> None:
        self._block([node.test])
        truth = self._uses.truth(node.test)
        self._repeat(node, {True: WILL, None: MAY, False: NEVER}[truth])

    def _repeat(self, node: ast.For | ast.While, chance: int) -> None:
        before, returns, jumps = self._trail.chance, self._returns, self._jumps
        self._perhaps(node.body, chance)
        self._jumps = jumps
        self._trail.chance = before if returns == self._returns else min(before, MAY)
        self._perhaps(node.orelse)

    def _jump(self, node: ast.AST) -> None:
        self._jumps += 1
        self._trail.chance = NEVER

    def _return(self, node: ast.Return) -> None:
        trail = self._trail
        self._block([node.value])
        if isinstance(trail.body, Function):
            trail.body.results.append(trail.value_of(node.value or node, self._uses.scope))
        self._returns += 1
        trail.chance = NEVER

    def _raise(self, node: ast.Raise) -> None:
        self._block([node.exc, node.cause])
        is_stop = last_word(getattr(node.exc, "func", node.exc)) == "StopIteration"
        if is_stop and isinstance(self._trail.body, Function):
            self._uses.report(habits.STOP_ITERATION, node)
        self._trail.chance = NEVER

    def _yield(self, node: ast.Yield) -> None:
        if isinstance(self._trail.body, Function):
            self._trail.body.is_lazy = True
        self._block([node.value])

    def _global(self, node: ast.Global) -> None:
        self._uses.defined.update(f"builtins.{each}" for each in node.names)

    def _function(self, node: ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda) -> None:
        uses, given = self._uses, node.args
        self._block([*getattr(node, "decorator_list", []), *given.defaults, *given.kw_defaults])
        function, scope = definitions.function(node, self._class, uses)
        self._functions.append((uses.source, scope, node, function, self._is_doubtful))

    def _class_definition(self, node: ast.ClassDef) -> None:
        self._block([*node.decorator_list, *node.bases, *node.keywords])
        outer, own = self._class, definitions.new_class(node, self._uses)
        self._class = own
        self._inside(own.scope, node.body, WILL)
        self._class = outer
        self._uses.bind(node.name, own)

    def _loop(self, node: ast.DictComp | ast.GeneratorExp | ast.ListComp | ast.SetComp) -> None:
        first = node.generators[0]
        self._block([first.iter])
        results = [node.key, node.value] if isinstance(node, ast.DictComp) else [node.elt]
        scope, targets = Scope(self._uses.scope), [first.target]
        if isinstance(first.target, ast.Name):
            scope.variables[first.target.id], targets = self._habits.element_of(first.iter), []
        self._inside(scope, [*targets, *first.ifs, *node.generators[1:], *results], MAY)

    def _inside(self, scope: Scope, nodes: Sequence[ast.AST | None], chance: int) -> None:
        outer, self._uses.scope = self._uses.scope, scope
        self._perhaps(nodes, chance)
        self._uses.scope = outer

    def _assignment(self, node: ast.Assign) -> None:
        for at, target in enumerate(node.targets):
            pairs = [(target, node.value)]
            if isinstance(target, ast.Tuple) and isinstance(node.value, ast.Tuple):
                if len(target.elts) == len(node.value.elts):
                    pairs = list(zip(target.elts, node.value.elts))
            for left, right in pairs:
                if not (isinstance(left, ast.Name) and self._is_alias(left.id, right)):
                    self._block([] if at else [right])
                    self._assign(left, right)

    def _is_alias(self, variable: str, value: ast.AST) -> bool:
        is_name = isinstance(value, (ast.Attribute, ast.Name))
        if is_name or last_word(getattr(value, "func", None)) in _NAMING:
            return self._uses.alias(variable, value)
        return False

    def _assign(self, target: ast.AST | None, value: ast.AST) -> None:
        trail, scope = self._trail, self._uses.scope
        if isinstance(target, ast.Name):
            kind = self._habits.assigned(target.id, value)
            self._uses.bind(target.id, kind or trail.value_of(value, scope))
            return
        self._block([target])
        owner = trail.value_of(target.value, scope) if isinstance(target, ast.Attribute) else None
        if isinstance(owner, Instance):
            name, known = last_word(target), owner.of.attributes
            known[name] = (
                None if name in known else trail.as_bound_here(trail.value_of(value, scope))
            )

    def _name(self, node: ast.Name) -> None:
        if isinstance(node.ctx, ast.Load):
            self._uses.read(node)
        else:
            self._uses.bind(node.id)

    def _attribute(self, node: ast.Attribute) -> None:
        if not isinstance(node.ctx, ast.Load):
            self._uses.assign_attribute(node)
            self._block([node.value])
            return
        value, attributes, base = self._uses.look_up(node)
        name = self._uses.read_from(node, value, attributes, base)
        if name is None:
            if type(base) is not ast.Name:
                self._block([base])
        elif ".DEFINE" in name:
            self._uses.defined.add(flags.ANY)

    def _call(self, node: ast.Call) -> None:
        uses, function = self._uses, node.func
        value, attributes, base = uses.look_up(function)
        word = attributes[-1] if attributes else last_word(function)
        if word in _NAMING and uses.read(node):
            return
        name = uses.read_from(function, value, attributes, base) if word else None
        is_computed = type(base) is not ast.Name
        if name is None and is_computed:
            self._block([base])
        if node.args:
            self._block(node.args)
        if node.keywords:
            self._block([each.value for each in node.keywords])
        if name is None and (is_computed or value is not None):
            self._calls.of_the_program(node)
        self._calls.take(node, word, name)

    def _subscript(self, node: ast.Subscript) -> None:
        self._habits.subscript(node)
        self._block([node.value, node.slice])

    def _binary(self, node: ast.BinOp) -> None:
        # `print >>file, x` and `print ("%d") % x` compile, and then fail.
        operand = node.left.func if isinstance(node.left, ast.Call) else node.left
        if getattr(operand, "id", None) == "print" and not self._uses.scope.holder("print"):
            self._uses.report(outside.syntax_problem(python2.PRINT), node)
        elif isinstance(node.op, ast.Add):
            self._habits.addition(node)
        self._block([node.left, node.right])


def _has_elements(node: ast.AST) -> bool:
    if isinstance(node, (ast.List, ast.Tuple)):
        return any(not isinstance(each, ast.Starred) for each in node.elts)
    if not isinstance(node, ast.Call) or last_word(node.func) not in ("range", "xrange"):
        return False
    bounds = [0, *map(literal, node.args)][-2:]
    is_plain = len(node.args) in (1, 2) and all(isinstance(each, int) for each in bounds)
    return is_plain and bounds[0] < bounds[1]
