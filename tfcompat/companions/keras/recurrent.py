"""How a recurrent layer builds its cell: in its own scope, and with the shapes of any constants."""

from __future__ import annotations

import contextlib
from typing import Any, Callable, Iterator, Sequence

from tfcompat.backend import parameter_names
from tfcompat.companions.keras.amendments import amends
from tfcompat.companions.keras.base_layers import without_own_scopes

_Method = Callable[..., Any]


@contextlib.contextmanager
def _given_constants(cells: Sequence[Any], shapes: Sequence[Any]) -> Iterator[None]:
    cells = [cell for cell in cells if shapes and hasattr(cell, "build")]
    for cell in cells:
        vars(cell)["build"] = lambda shape, build=cell.build: build([shape, *shapes])
    try:
        yield
    finally:
        for cell in cells:
            vars(cell).pop("build", None)


@amends("layers:RNN.build")
def _build_the_cell(original: _Method, self: Any, input_shape: Any) -> None:
    constants = [tuple(spec.shape) for spec in self.constants_spec or ()]
    with without_own_scopes([self.cell]), _given_constants([self.cell], constants):
        original(self, input_shape)


@amends("layers:StackedRNNCells.build")
def _build_the_cells(original: _Method, self: Any, input_shape: Any) -> None:
    constants = input_shape[1:] if isinstance(input_shape, list) else []
    takers = [cell for cell in self.cells if "constants" in parameter_names(cell.call)]
    with without_own_scopes(self.cells), _given_constants(takers, constants):
        original(self, input_shape)
