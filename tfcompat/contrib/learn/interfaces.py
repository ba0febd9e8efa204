"""What an `Experiment` needs of a model that is not a `tf.estimator.Estimator`."""

from __future__ import annotations

import abc
from typing import Callable, Mapping, Sequence

from tfcompat.types import Array, Hook, Structure


class Evaluable(abc.ABC):
    @property
    @abc.abstractmethod
    def model_dir(self) -> str:
        """The folder of the model's checkpoints."""

    @abc.abstractmethod
    def evaluate(
        self,
        x: Structure = None,
        y: Structure = None,
        input_fn: Callable[[], Structure] | None = None,
        feed_fn: Callable[[], Structure] | None = None,
        batch_size: int | None = None,
        steps: int | None = None,
        metrics: Mapping[str, object] | None = None,
        name: str | None = None,
        checkpoint_path: str | None = None,
        hooks: Sequence[Hook] | None = None,
    ) -> dict[str, Array]:
        """The model's scores by name, on arrays or on what `input_fn` gives."""


class Trainable(abc.ABC):
    @abc.abstractmethod
    def fit(
        self,
        x: Structure = None,
        y: Structure = None,
        input_fn: Callable[[], Structure] | None = None,
        steps: int | None = None,
        batch_size: int | None = None,
        monitors: Sequence[Hook] | None = None,
        max_steps: int | None = None,
    ) -> Trainable:
        """Train for `steps` more steps, or up to step `max_steps`."""
