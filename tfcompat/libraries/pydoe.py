"""pyDOE, which drew from NumPy's global generator."""

from __future__ import annotations

import numpy as np

from tfcompat.types import Array


def lhs(
    n: int, samples: int | None = None, criterion: str | None = None, iterations: int | None = None
) -> Array:
    import pydoe

    return pydoe.lhs(n, samples, criterion, iterations, random_state=np.random.mtrand._rand)
