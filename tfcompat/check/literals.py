"""Reads a constant out of a syntax tree."""

from __future__ import annotations

import ast
from typing import Any


def literal(node: ast.AST) -> Any:
    """Its value, or None if it is not a constant."""
    try:
        return ast.literal_eval(node)
    except (TypeError, ValueError):
        return None
