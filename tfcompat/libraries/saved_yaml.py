"""Reads the YAML that Keras wrote, with a safe loader that also knows tuples."""

from __future__ import annotations

from typing import Any


def load(text: str) -> Any:
    import yaml

    loader: Any = type("TupleLoader", (yaml.SafeLoader,), {})
    loader.add_constructor(
        "tag:yaml.org,2002:python/tuple", lambda self, node: self.construct_sequence(node, True)
    )
    return yaml.load(text, loader)
