"""How a program made a dataset, so that the same call can be made on another."""

from __future__ import annotations

import dataclasses
from typing import Any, Sequence

from tfcompat.core.patching import Function
from tfcompat.inputs.tracing import Trace
from tfcompat.types import Dataset

BUCKETS = ("bucket_by_sequence_length", "group_by_window")
_BATCHES = ("batch", "map_and_batch", "padded_batch", *BUCKETS)


@dataclasses.dataclass(eq=False)
class Recipe:
    """Not a tuple, which a checkpoint would look into. A source keeps no arguments."""

    make: Function
    args: list[object]
    kwargs: dict[str, object]
    inputs: Sequence[Dataset]
    # TensorFlow's own object for the stage, and the program's functions that it traced.
    stage: Dataset
    traces: Sequence[Trace]
    graph_seed: object
    # Of a batch: where it was made, and whether we could speed it up if a `prefetch` followed.
    line: str = ""
    needs_to_read_ahead: bool = False

    @property
    def name(self) -> str:
        """The method or transformation that the program called."""
        return str(getattr(self.make, "__name__", "")).lstrip("_")

    @property
    def makes_batches(self) -> bool:
        return self.name in _BATCHES

    def setting(self, name: str) -> Any:
        """The first argument after the dataset, which has this `name`."""
        return self.args[1] if len(self.args) > 1 else self.kwargs.get(name)

    def applied_to(self, dataset: Dataset, **setting: object) -> Dataset:
        """The same stage after another dataset. `setting` replaces the first argument."""
        kwargs = {name: each for name, each in self.kwargs.items() if name not in setting}
        later = [*setting.values(), *self.args[1 + len(setting) :]]
        return self.make(dataset, *later, **kwargs)


def recipe_of(dataset: Dataset) -> Recipe | None:
    return getattr(dataset, "_recipe", None)
