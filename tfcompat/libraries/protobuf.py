"""Imports `_pb2` files from protoc before 3.19, which protobuf 4 refuses.

Such a file holds its whole definition as one string, and then builds each descriptor by hand.
We keep its imports, and build the rest from that string as a newer file does.
"""

from __future__ import annotations

import ast
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import ModuleType
from typing import Any

from tfcompat.core import imports
from tfcompat.core.legacy_code import is_modern

_OLD_STYLE = b"DESCRIPTOR = _descriptor.FileDescriptor("


def old_generated_file(name: str, path: imports.Path) -> ModuleSpec | None:
    if not name.endswith("_pb2") or name.startswith("google.protobuf.") or is_modern(name):
        return None
    spec = PathFinder.find_spec(name, path)
    if spec is None or not isinstance(spec.loader, SourceFileLoader):
        return None
    from google.protobuf import __version__ as version

    source = spec.loader.get_data(spec.loader.path)
    if int(version.partition(".")[0]) < 4 or _OLD_STYLE not in source:
        return None
    spec.loader = _Loader(name, spec.loader.path)
    return spec


class _Loader(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        from google.protobuf import descriptor_pool
        from google.protobuf.internal import builder

        tree = ast.parse(self.get_data(self.path), self.path)
        start = next(n for n, node in enumerate(tree.body) if _definition(node))
        namespace = vars(module)
        self._run(tree.body[:start], namespace)
        expression = ast.Expression(_definition(tree.body[start]))
        serialized = eval(compile(expression, self.path, "eval"), namespace)
        # The oldest files have it as text, one character to a byte.
        data = serialized.encode("latin-1") if isinstance(serialized, str) else serialized
        file = namespace["DESCRIPTOR"] = descriptor_pool.Default().AddSerializedFile(data)
        builder.BuildMessageAndEnumDescriptors(file, namespace)
        builder.BuildTopDescriptorsAndMessages(file, self.name, namespace)
        # gRPC's stubs were appended to the same file, in a `try`.
        self._run([node for node in tree.body[start:] if isinstance(node, ast.Try)], namespace)

    def _run(self, statements: list[ast.stmt], namespace: dict[str, Any]) -> None:
        exec(compile(ast.Module(statements, type_ignores=[]), self.path, "exec"), namespace)


def _definition(statement: ast.stmt) -> Any:
    """The `serialized_pb` argument, if this statement makes the file's descriptor."""
    call = getattr(statement, "value", None)
    keywords = call.keywords if isinstance(call, ast.Call) else []
    return next((each.value for each in keywords if each.arg == "serialized_pb"), None)
