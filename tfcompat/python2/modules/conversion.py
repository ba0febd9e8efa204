"""AutoGraph reads a function's source again, and would take it for Python 3."""

from __future__ import annotations

import ast
import linecache
from types import CodeType
from typing import Any

from tfcompat.backend import private
from tfcompat.core import legacy_source
from tfcompat.core.patching import Function
from tfcompat.python2 import own_files


def translating(parse_entity: Function) -> Function:
    def parsing(entity: Any, *args: object, **kwargs: object) -> object:
        code = getattr(entity, "__code__", None)
        if code is None or not own_files.is_own(
            entity.__globals__.get("__name__"), code.co_filename
        ):
            return parse_entity(entity, *args, **kwargs)
        written = getattr(ast, "unparse", None) or private.autograph_unparse
        source = written(_definition(code)).strip()
        parser = private.autograph_parser
        node = (getattr(parser, "parse", None) or parser.parse_str)(source)
        return getattr(node, "value", node), source

    return parsing


def _definition(code: CodeType) -> ast.AST:
    """After an error, AutoGraph warns and calls the function as it is."""
    path, parameters = code.co_filename, list(code.co_varnames[: code.co_argcount])
    found = [
        each
        for each in ast.walk(legacy_source.parse("".join(linecache.getlines(path)), path))
        if isinstance(each, (ast.FunctionDef, ast.Lambda))
        and getattr(each, "name", "<lambda>") == code.co_name
        and (getattr(each, "decorator_list", None) or [each])[0].lineno == code.co_firstlineno
        and [parameter.arg for parameter in each.args.args] == parameters
    ]
    if len(found) != 1:
        raise ValueError(f"cannot tell which function is {code.co_name} in {path}")
    return found[0]
