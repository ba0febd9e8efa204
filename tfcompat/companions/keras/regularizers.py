"""Each of Keras's regularizers was an `L1L2`, which is also the name that a saved model holds."""

from __future__ import annotations

from typing import Callable

from tfcompat.companions.keras.amendments import amends
from tfcompat.companions.keras.home import keras
from tfcompat.types import Tensor


def l1(l: float = 0.01, l1: float | None = None) -> Callable[[Tensor], Tensor]:  # noqa: E741
    """Penalises the sum of the absolute values."""
    return keras.regularizers.L1L2(l1=l if l1 is None else l1)


def l2(l: float = 0.01, l2: float | None = None) -> Callable[[Tensor], Tensor]:  # noqa: E741
    """Penalises the sum of the squares."""
    return keras.regularizers.L1L2(l2=l if l2 is None else l2)


@amends("regularizers:get")
def _by_name(original: Callable[[object], object], identifier: object) -> object:
    """The regularizers "l1" and "l2" were of the class `L1L2`, which a saved model names."""
    make = {"l1": l1, "l2": l2}.get(identifier) if isinstance(identifier, str) else None
    return make() if make else original(identifier)
