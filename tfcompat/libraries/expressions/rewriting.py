"""Gives each piece of legacy code that NumPy 2 may read differently a second, checked form.

`total += loss` becomes this, where `site` is a global that `checks` sets and clears:

    if site is not None:
        total = iadd(*checks.operands(site, total, loss))
    else:
        total += loss

The operation still runs in the program's own frame, so warnings and tracebacks name its line.
"""

from __future__ import annotations

import ast
import copy
import itertools
from typing import Any, Iterable, Iterator, Sequence, TypeVar

from tfcompat.core.legacy_source import PREFIX
from tfcompat.libraries.expressions import plain_numbers
from tfcompat.libraries.expressions.plain_numbers import is_call_of, is_plain

Node = TypeVar("Node", bound=ast.AST)

CHECKS = "tfcompat.libraries.expressions.checks"
_HANDLE, _OWNER, _KEY = (f"{PREFIX}{name}__" for name in ("checks", "owner", "key"))
# fmt: off
_OPERATORS = {
    ast.Add: "add", ast.Sub: "sub", ast.Mult: "mul", ast.Div: "truediv", ast.FloorDiv: "floordiv",
    ast.Mod: "mod", ast.Pow: "pow", ast.LShift: "lshift", ast.RShift: "rshift", ast.BitAnd: "and",
    ast.BitOr: "or", ast.BitXor: "xor",
    ast.Eq: "eq", ast.NotEq: "ne", ast.Lt: "lt", ast.LtE: "le", ast.Gt: "gt", ast.GtE: "ge",
}
# fmt: on
MEMBERS = frozenset("fromstring getchildren getiterator itemset newbyteorder ptp tostring".split())
_BUILTINS = ("complex", "float", "int", "sum")
_METHODS = frozenset(["astype", "choice", "fill", "permutation"])
_FETCHING = frozenset("eval evaluate predict run test_on_batch train_on_batch".split())
_LOGGING = frozenset("critical debug error exception fatal info warn warning".split())
# These compile a function's bytecode, and know none of our names.
_COMPILERS = ("numba", "cython", "taichi")
_COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
_COLLECTIONS = (ast.List, ast.Tuple, ast.Dict, ast.Set, ast.JoinedStr, *_COMPREHENSIONS)
_SIMPLE = (ast.Assign, ast.AugAssign, ast.AnnAssign, ast.Expr, ast.Return, ast.Raise, ast.Delete)
_LOOPS = (ast.For, ast.AsyncFor, ast.While)
_LEFT_ALONE = frozenset("annotation returns pattern type_params ctx op ops".split())
# What may run less or more often than the code around it, and so needs a site of its own.
_APART: dict[type, tuple[str, ...]] = {
    ast.IfExp: ("body", "orelse"),
    ast.BoolOp: ("values",),
    ast.Lambda: ("body",),
    ast.DictComp: ("key", "value"),
    ast.comprehension: ("ifs",),
    **dict.fromkeys([ast.ListComp, ast.SetComp, ast.GeneratorExp], ("elt",)),
}
# The cells of a notebook share their globals, so no two sites may have one name.
_numbers = itertools.count()


def is_left_alone(tree: ast.Module) -> bool:
    return _has_a_compiler(_imported(tree))


def _has_a_compiler(imported: Iterable[tuple[str, str]]) -> bool:
    return any(package in _COMPILERS for package, _ in imported)


def rewrite(tree: ast.Module) -> None:
    imported = list(_imported(tree))
    if _has_a_compiler(imported):
        return
    numeric = {name for package, name in imported if package in ("math", "numpy")}
    rewriter = _Rewriter({"math", "np", "numpy", *_BUILTINS, *numeric})
    tree.body = rewriter.block(tree.body, repeats=False)
    if rewriter.has_changed:
        start = next(at for at, each in enumerate(tree.body) if not _must_come_first(each, at))
        tree.body[start:start] = _prologue(rewriter.sites, tree.body[start])


def _imported(statement: ast.AST) -> Iterator[tuple[str, str]]:
    """Each package, with the name that it or its member is bound to."""
    if isinstance(statement, (ast.Import, ast.ImportFrom)):
        for alias in statement.names:
            package = (getattr(statement, "module", None) or alias.name).partition(".")[0]
            yield package, alias.asname or alias.name
    for field in ("body", "orelse"):
        for child in getattr(statement, field, ()):
            yield from _imported(child)


def _must_come_first(statement: ast.stmt, at: int) -> bool:
    if isinstance(statement, ast.Expr):
        return at == 0 and isinstance(statement.value, ast.Constant)
    return isinstance(statement, ast.ImportFrom) and statement.module == "__future__"


def _prologue(sites: list[str], first: ast.stmt) -> list[ast.stmt]:
    # This goes past our redirect, which would take the module for a user of the 1.13 API.
    text = f"""global {", ".join([_HANDLE, *sites])}
{_HANDLE} = __import__("importlib")._bootstrap.__import__({CHECKS!r}, fromlist=["start"])
{_HANDLE}.start({tuple(sites)!r})"""
    statements = ast.parse(text).body
    for statement in statements:
        for node in ast.walk(statement):
            _at(first, node)
    return statements


class _Rewriter:
    def __init__(self, numeric_names: set[str]) -> None:
        self.sites: list[str] = []
        self.has_changed = False
        self._numeric = numeric_names
        self._lists_of_slices: set[str] = set()
        # The elements of a generator that `sum` adds up.
        self._addends: set[ast.expr] = set()
        self._plain_variables: set[str] = set()
        self._site: str | None = None
        self._has_a_loop = False

    def block(self, statements: list[ast.stmt], repeats: bool) -> list[ast.stmt]:
        """Simple statements share a site, up to a call, which may switch sites on."""
        result: list[ast.stmt] = []
        run: list[ast.stmt] = []
        for statement in statements:
            if isinstance(statement, _SIMPLE):
                run.append(statement)
                calls = [each for each in _calls(statement) if not is_plain(each)]
                if not calls:
                    continue
                # Beside the cost of a session, a check is nothing.
                is_slow = any(getattr(each.func, "attr", None) in _FETCHING for each in calls)
                result += self._simple_statements(run, repeats and not is_slow)
            else:
                result += self._simple_statements(run, repeats)
                self._compound_statement(statement, repeats)
                if isinstance(statement, _LOOPS):
                    result.append(self._entering_a_loop(statement, repeats))
                result.append(statement)
            run = []
        return result + self._simple_statements(run, repeats)

    def _simple_statements(self, plain: list[ast.stmt], repeats: bool) -> list[ast.stmt]:
        site = self._site = _new_name() if repeats else None
        before: list[ast.stmt] = []
        checked: list[ast.stmt] = []
        for statement in plain:
            self._has_a_loop = False
            self._note_slices(statement)
            forms = self._statement(statement)
            if self._has_a_loop:
                forms.insert(0, _at(statement, ast.Expr(self._call("recheck", statement))))
            # A docstring has to stay where it is.
            if not checked and forms == [statement]:
                before.append(statement)
            else:
                checked += forms
        if site is None or not checked:
            return before + checked
        rest = plain[len(before) :]
        return [*before, _at(rest[0], ast.If(self._is_on(site, rest[0]), checked, rest))]

    def _compound_statement(self, node: ast.AST, repeats: bool) -> None:
        inside = repeats or isinstance(node, (*_LOOPS, ast.FunctionDef, ast.AsyncFunctionDef))
        for field, value in ast.iter_fields(node):
            if field in _LEFT_ALONE:
                continue
            if isinstance(value, list) and value and isinstance(value[0], ast.stmt):
                outer = self._plain_variables
                if isinstance(node, ast.FunctionDef):
                    self._plain_variables = plain_numbers.variables(node)
                setattr(node, field, self.block(value, inside))
                self._plain_variables = outer
            else:
                again = repeats or isinstance(node, ast.While)
                setattr(node, field, self._apart(value, again))

    def _apart(self, node: Any, repeats: bool = True) -> Any:
        """An expression with a site of its own."""
        if isinstance(node, list):
            return [self._apart(each, repeats) for each in node]
        if not isinstance(node, ast.expr) or isinstance(getattr(node, "ctx", None), ast.Store):
            if isinstance(node, ast.AST):
                self._compound_statement(node, repeats)
            return node
        if isinstance(node, ast.Starred):
            node.value = self._apart(node.value, repeats)
            return node
        outer = self._site
        site = self._site = _new_name() if repeats else None
        checked = self._checked(node)
        if node in self._addends and not is_plain(node, self._plain_variables):
            checked = self._call("addend", node, checked)
        self._site = outer
        if checked is node or site is None:
            return checked
        return _at(node, ast.IfExp(self._is_on(site, node), checked, node))

    def _entering_a_loop(self, loop: ast.stmt, repeats: bool) -> ast.stmt:
        site = self._site = _new_name() if repeats else None
        recheck = _at(loop, ast.Expr(self._call("recheck", loop)))
        return (
            recheck if site is None else _at(loop, ast.If(self._is_on(site, loop), [recheck], []))
        )

    def _checked(self, node: Any) -> Any:
        """The checked form, or `node` itself. What both forms need is changed in place."""
        if isinstance(node, list):
            forms = [self._checked(each) for each in node]
            return node if forms == node else forms
        if not isinstance(node, ast.AST) or isinstance(node, (ast.Name, ast.Constant)):
            return node
        self._change_both_forms(node)
        is_safe = self._has_plain_operands(node)
        changes = {}
        for field, value in ast.iter_fields(node):
            if field in _APART.get(type(node), ()):
                setattr(node, field, self._apart(value))
            elif field not in _LEFT_ALONE and value is not None:
                form = self._checked(value)
                if form is not value:
                    changes[field] = form
        form = copy.copy(node) if changes else node
        vars(form).update(changes)
        check = getattr(self, f"_check_{type(node).__name__.lower()}", None)
        return form if is_safe or check is None else check(form) or form

    def _has_plain_operands(self, node: ast.AST) -> bool:
        operands: Sequence[ast.AST]
        if isinstance(node, ast.Call):
            operands = node.args if is_plain(node) else [node]
        elif isinstance(node, ast.Compare):
            operands = [node.left, *node.comparators]
        elif isinstance(node, ast.AugAssign):
            operands = [node.target, node.value]
        elif isinstance(node, ast.BinOp):
            operands = [node]
        else:
            return False
        return all(is_plain(each, self._plain_variables) for each in operands)

    def _change_both_forms(self, node: ast.AST) -> None:
        if isinstance(node, _COMPREHENSIONS):
            self._has_a_loop = True
        elif isinstance(node, ast.Attribute):
            if node.attr in MEMBERS and isinstance(node.ctx, ast.Load):
                name = _at(node, ast.Constant(node.attr))
                node.value = self._plain_call("owner_of", node, node.value, name)
        elif isinstance(node, ast.keyword) and node.arg == "simple_value":
            node.value = self._plain_call("number", node.value, node.value)
        elif isinstance(node, ast.Assign):
            if getattr(node.targets[0], "attr", None) == "simple_value":
                node.value = self._plain_call("number", node.value, node.value)
        elif isinstance(node, ast.Compare) and _names_the_tensor_class(node.comparators[0]):
            if is_call_of(node.left, "type") or getattr(node.left, "attr", None) == "__class__":
                node.left = self._plain_call("old_class", node.left, node.left)
        elif _is_sum_of_a_generator(node):
            generator = node.args[0]  # type: ignore[attr-defined]
            self._addends.add(generator.elt)

    def _statement(self, plain: ast.stmt) -> list[ast.stmt]:
        if not isinstance(plain, ast.AugAssign) or self._has_plain_operands(plain):
            return [self._checked(plain)]
        if not _may_differ(plain.op, plain.value):
            return [self._checked(plain)]
        value, target = self._checked(plain.value), copy.copy(plain.target)
        # The parts of the target must be evaluated only once.
        parts = {ast.Attribute: ["value"], ast.Subscript: ["value", "slice"]}.get(type(target), [])
        names = [_OWNER, _KEY][: len(parts)]
        steps: list[ast.stmt] = []
        for part, name in zip(parts, names):
            held = self._checked(getattr(target, part))
            steps.append(ast.Assign([_at(plain, ast.Name(name, ast.Store()))], held))
            setattr(target, part, _at(plain, ast.Name(name, ast.Load())))
        current = copy.copy(target)
        current.ctx = ast.Load()
        result = self._operation(f"i{_OPERATORS[type(plain.op)]}", plain, current, value)
        steps.append(ast.Assign([self._checked(target)], result))
        if names:
            steps.append(ast.Delete([_at(plain, ast.Name(name, ast.Del())) for name in names]))
        return [_at(plain, step) for step in steps]

    def _check_binop(self, node: ast.BinOp) -> ast.expr | None:
        if isinstance(node.op, ast.Mod) and not is_plain(node.left):
            if _is_text(node.left) and not _formats_a_number(node.left):
                return None
        elif not _may_differ(node.op, node.left, node.right):
            return None
        return self._operation(_OPERATORS[type(node.op)], node, node.left, node.right)

    def _check_compare(self, node: ast.Compare) -> ast.expr | None:
        name, operands = _OPERATORS.get(type(node.ops[0])), [node.left, *node.comparators]
        # A comparison with a whole number or with text gives what it did.
        is_same = any(_is_constant(each, (int, str, bytes)) for each in operands)
        if name is None or len(operands) > 2 or is_same:
            return None
        return self._operation(name, node, *operands)

    def _check_call(self, node: ast.Call) -> ast.expr | None:
        root = node.func
        while isinstance(root, ast.Attribute):
            root = root.value
        method = getattr(node.func, "attr", None)
        is_starred = "*" in self._numeric and isinstance(node.func, ast.Name)
        if is_starred or getattr(root, "id", None) in self._numeric or method in _METHODS:
            check = "call"
        elif method in _LOGGING and len(node.args) > 1 and _formats_a_number(node.args[0]):
            check = "log"
        else:
            return None
        if _is_sum_of_a_generator(node) or not node.args and not node.keywords:
            return None
        prepared = self._call(check, node, node.func, *node.args)
        prepared.keywords = node.keywords
        return _at(node, ast.Call(prepared, [], []))

    def _check_subscript(self, node: ast.Subscript) -> ast.expr | None:
        key = node.slice
        is_a_list = isinstance(key, ast.List) and not all(map(_is_literal, key.elts))
        is_a_list |= getattr(key, "id", None) in self._lists_of_slices
        if not is_a_list and (not isinstance(node.ctx, ast.Store) or _is_text(key)):
            return None
        return _at(node, ast.Subscript(self._call("indexed", node, node.value), key, node.ctx))

    def _note_slices(self, statement: ast.stmt) -> None:
        """Old code builds an index as `where = [slice(None)] * rank`."""
        if isinstance(statement, ast.Assign) and isinstance(statement.targets[0], ast.Name):
            value = getattr(statement.value, "left", statement.value)
            members = [*getattr(value, "elts", ()), getattr(value, "elt", None)]
            if any(is_call_of(each, "slice") for each in members):
                self._lists_of_slices.add(statement.targets[0].id)

    def _operation(self, name: str, place: ast.AST, *operands: ast.expr) -> ast.expr:
        check = {"eq": "compared", "ne": "compared", "mod": "remainder"}.get(name, "operands")
        both = _at(place, ast.Starred(self._call(check, place, *operands), ast.Load()))
        function = self._plain_call("operator", place).func
        function = _at(place, ast.Attribute(function, f"__{name}__", ast.Load()))
        return _at(place, ast.Call(function, [both], []))

    def _call(self, check: str, place: ast.AST, *arguments: ast.expr) -> ast.Call:
        site = ast.Name(self._site, ast.Load()) if self._site else ast.Constant(None)
        return self._plain_call(check, place, _at(place, site), *arguments)

    def _plain_call(self, check: str, place: ast.AST, *arguments: ast.expr) -> ast.Call:
        self.has_changed = True
        function = ast.Attribute(_at(place, ast.Name(_HANDLE, ast.Load())), check, ast.Load())
        return _at(place, ast.Call(_at(place, function), list(arguments), []))

    def _is_on(self, site: str, place: ast.AST) -> ast.expr:
        self.sites.append(site)
        name, none = _at(place, ast.Name(site, ast.Load())), _at(place, ast.Constant(None))
        return _at(place, ast.Compare(name, [ast.IsNot()], [none]))


def _new_name() -> str:
    return f"{PREFIX}{next(_numbers)}__"


def _at(place: ast.AST, node: Node) -> Node:
    return ast.copy_location(node, place)


def _calls(statement: ast.stmt) -> Iterator[ast.Call]:
    return (each for each in ast.walk(statement) if isinstance(each, ast.Call))


def _may_differ(operator: ast.operator, *operands: ast.expr) -> bool:
    is_no_number = any(_is_text(each) or isinstance(each, _COLLECTIONS) for each in operands)
    return type(operator) in _OPERATORS and not is_no_number


def _is_constant(node: ast.AST, kinds: tuple[type, ...]) -> bool:
    return isinstance(node, ast.Constant) and isinstance(node.value, kinds)


def _is_text(node: ast.AST) -> bool:
    return _is_constant(node, (str, bytes))


def _is_literal(node: ast.AST) -> bool:
    return _is_text(node) or is_plain(node)


def _formats_a_number(node: ast.AST) -> bool:
    text = getattr(node, "value", None)
    return isinstance(text, str) and text.count("%") > text.count("%s")


def _names_the_tensor_class(node: ast.AST) -> bool:
    members = getattr(node, "elts", [node])
    return any(getattr(each, "attr", getattr(each, "id", None)) == "Tensor" for each in members)


def _is_sum_of_a_generator(node: Any) -> bool:
    return is_call_of(node, "sum") and [*map(type, node.args)] == [ast.GeneratorExp]
