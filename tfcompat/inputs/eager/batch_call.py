"""The arguments of one call of a batch function, in eager code."""

from __future__ import annotations

from typing import Any, Callable, Hashable

import numpy as np

from tfcompat.inputs import places
from tfcompat.inputs.components import components, rebuild
from tfcompat.inputs.eager import scope
from tfcompat.types import Structure, TensorLike


class BatchCall:
    def __init__(
        self, batch: Callable[..., Structure], first_parameter: str, options: dict[str, Any]
    ) -> None:
        self.batch, self.options, self.site = batch, options, places.call_site()
        self.data = options[first_parameter]
        self.inputs = {
            key: options[key] for key in (first_parameter, "keep_input") if key in options
        }
        self.parts = components(self.inputs)
        self.records = [each for each in self.parts if scope.is_record(each)]
        # The size may change from draw to draw, and the name has no effect.
        others = {
            key: each
            for key, each in options.items()
            if key not in (*self.inputs, "batch_size", "name")
        }
        layout = rebuild(self.inputs, [None] * len(self.parts), lambda *_: "sparse")
        self.settings = batch, repr(sorted(others.items())), repr(layout)

    def key(self) -> Hashable:
        return self.settings, tuple(map(identity, self.parts))


def identity(part: TensorLike) -> object:
    if isinstance(part, (bool, int, float, str, bytes, np.generic)):
        return type(part), part
    return id(part)
