"""How a recurrent layer builds its cell: in its own scope, and with the shapes of any constants."""

from __future__ import annotations

import contextlib
from typing import Iterator, Sequence

from tfcompat.backend import parameter_names
from tfcompat.companions.keras.amendments import amends
from tfcompat.companions.keras.base_layers import without_own_scopes
from tfcompat.core.patching import Function
from tfcompat.types import Cell, Layer, Shape


@contextlib.contextmanager
def _given_constants(cells: Sequence[Cell], shapes: Sequence[Shape]) -> Iterator[None]:
    cells = [cell for cell in cells if shapes and hasattr(cell, "build")]
    for cell in cells:
        vars(cell)["build"] = lambda shape, build=cell.build: build([shape, *shapes])
    try:
        yield
    finally:
        for cell in cells:
            vars(cell).pop("build", None)


@amends("layers:RNN.build")
def _build_the_cell(original: Function, self: Layer, input_shape: Shape) -> None:
    """An `RNN` built its cell in the layer's own scope, and with the shapes of any constants."""
    constants = [tuple(spec.shape) for spec in self.constants_spec or ()]
    with without_own_scopes([self.cell]), _given_constants([self.cell], constants):
        original(self, input_shape)


@amends("layers:StackedRNNCells.build")
def _build_the_cells(original: Function, self: Layer, input_shape: Shape) -> None:
    """Stacked cells were built without scopes of their own, and with the constants' shapes."""
    constants = input_shape[1:] if isinstance(input_shape, list) else []
    takers = [cell for cell in self.cells if "constants" in parameter_names(cell.call)]
    with without_own_scopes(self.cells), _given_constants(takers, constants):
        original(self, input_shape)
