"""A distribution in which each part of an event depends on the parts before it."""

from __future__ import annotations

from typing import Callable

import numpy as np

from tfcompat.contrib.attributes import arguments, field
from tfcompat.contrib.distributions.base import Wrapper, util
from tfcompat.types import Distribution, Tensor, TensorLike


class Autoregressive(Wrapper):
    """`distribution_fn` takes a sample and gives the distribution that is conditioned on it."""

    distribution_fn, distribution0 = field("distribution_fn"), field("distribution")
    sample0, num_steps = field("sample0"), field("num_steps")

    def __init__(
        self,
        distribution_fn: Callable[..., Distribution],
        sample0: TensorLike | None = None,
        num_steps: int | None = None,
        validate_args: bool = False,
        allow_nan_stats: bool = True,
        name: str = "Autoregressive",
    ) -> None:
        given = arguments(locals())
        first = distribution_fn() if sample0 is None else distribution_fn(sample0)
        steps = first.event_shape.num_elements() if num_steps is None else num_steps
        if steps is None or steps < 1:
            raise ValueError("Give a positive `num_steps`, or an event whose size is known.")
        self._distribution_fn, self._sample0, self._num_steps = distribution_fn, sample0, steps
        super().__init__(given, first, name)

    def _sample_n(self, n: Tensor, seed: int | None = None) -> Tensor:
        # Every step must draw the same noise, so that the parts that are settled stay as they are.
        if seed is None:
            seed = util.gen_new_seed(np.random.randint(2**32 - 1, dtype=np.int64), "autoregressive")
        x = self.distribution0.sample(n, seed)
        for _ in range(self.num_steps):
            x = self.distribution_fn(x).sample(seed=seed)
        return x

    def _log_prob(self, value: Tensor) -> Tensor:
        return self.distribution_fn(value).log_prob(value)

    def _prob(self, value: Tensor) -> Tensor:
        return self.distribution_fn(value).prob(value)
