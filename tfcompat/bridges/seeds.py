"""The seeds that a model's random ops get from the global seed.

A traced function has a copy of the ops for each call in it, and copies with one seed draw the same
numbers. So each such call gets seeds of its own. A seed that the program gave an op is left alone.
"""

from __future__ import annotations

import copy
from typing import Any, ContextManager, Iterable, MutableMapping

from tfcompat.backend import members, private, tf
from tfcompat.core.patching import Function, Patch, When
from tfcompat.types import Graph, Message, Operation

_SEEDS_BETWEEN_COPIES = 2**32

_PATCH = Patch(
    When.BRIEFLY, "Each call of a module gets seeds of its own.", "TensorFlow's get_seed"
)


class Seeds:
    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        self.derived: set[int] = set()

    def noting(self) -> ContextManager[None]:
        return _PATCH.in_this_thread(private.random_seed, "get_seed", self._get_seed)

    def reach(self, ops: Iterable[Operation]) -> bool:
        """Whether any of `ops`, or a function that they may call, has a derived seed."""
        if not self.derived:
            return False
        bodies = [_definition(each).node_def for each in members.functions_of(self.graph)]
        nodes = [*(op.node_def for op in ops), *(node for body in bodies for node in body)]
        return any("seed2" in each.attr and each.attr["seed2"].i in self.derived for each in nodes)

    def _get_seed(self, get_seed: Function, op_seed: int | None) -> tuple[int | None, int | None]:
        if op_seed is not None or tf.executing_eagerly() or tf.get_default_graph().seed is None:
            return get_seed(op_seed)
        # Each branch and loop would count its ops from zero, and so repeat the others' numbers.
        with self.graph.as_default():
            seeds = get_seed(None)
        self.derived.add(seeds[1])
        return seeds


class Reseeding:
    """Adds to the default graph a copy of each function that draws, for the copy `number`."""

    def __init__(self, seeds: Seeds, number: int) -> None:
        self._derived, self._number = seeds.derived, number
        definitions = map(_definition, members.functions_of(seeds.graph))
        self._definitions = {each.signature.name: each for each in definitions}
        self._names: dict[str, str] = {}

    def apply(self, attributes: MutableMapping[str, Message]) -> bool:
        """Change the attributes of an op in place, and say whether there was anything to change."""
        is_derived = "seed2" in attributes and attributes["seed2"].i in self._derived
        if is_derived:
            attributes["seed2"].i += self._number * _SEEDS_BETWEEN_COPIES
        values = list(attributes.values())
        called = [each.func for each in values if each.HasField("func")]
        called += [function for each in values for function in each.list.func]
        names = [each.name for each in called]
        for each in called:
            each.name = self._copy_of(each.name)
        return is_derived or names != [each.name for each in called]

    def _copy_of(self, name: str) -> str:
        if name in self._definitions and name not in self._names:
            definition = copy.deepcopy(self._definitions[name])
            if any([self.apply(node.attr) for node in definition.node_def]):
                definition.signature.name = f"{name}_copy{self._number}"
                private.function_from_definition(definition).add_to_graph(tf.get_default_graph())
            self._names[name] = definition.signature.name
        return self._names.get(name, name)


def _definition(function: Any) -> Message:
    return getattr(function, "cached_definition", None) or function.definition
