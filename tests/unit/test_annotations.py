"""Annotations say more than `Any`."""

import ast
from pathlib import Path

SOURCE = Path(__file__).parents[2] / "tfcompat"


def annotations(source):
    for node in ast.walk(ast.parse(source)):
        found = getattr(node, "annotation", None) or getattr(node, "returns", None)
        if found is not None:
            yield found


def share_of_any(sources):
    found = [each for source in sources for each in annotations(source)]
    return sum(getattr(each, "id", None) == "Any" for each in found) / len(found)


def test_at_most_a_quarter_are_a_bare_any():
    assert share_of_any(["def f(a: Any, b: list[Any], *c: int) -> Any: ..."]) == 0.5
    assert share_of_any(path.read_text("utf-8") for path in SOURCE.rglob("*.py")) <= 0.25
