"""Bijectors that are made of other bijectors, or of functions."""

from __future__ import annotations

from functools import partialmethod
from typing import Any, Callable, Iterable, Mapping, Sequence

from tfcompat.backend import tf
from tfcompat.contrib.attributes import field
from tfcompat.contrib.distributions.base import Bijector, PlainBijector
from tfcompat.types import Tensor, TensorFn, TensorLike

_OPPOSITE = {"forward": "inverse", "inverse": "forward"}
_NONE: Mapping[str, Any] = {}
_SUFFIXES = ("", "_log_det_jacobian", "_event_shape", "_event_shape_tensor")


class ConditionalBijector(Bijector):
    """A bijector whose methods pass further keywords on to their implementations."""

    def forward(self, x: TensorLike, name: str = "forward", **condition_kwargs: object) -> Tensor:
        return self._call_forward(x, name, **condition_kwargs)

    def inverse(self, y: TensorLike, name: str = "inverse", **condition_kwargs: object) -> Tensor:
        return self._call_inverse(y, name, **condition_kwargs)

    def forward_log_det_jacobian(
        self,
        x: TensorLike,
        event_ndims: int | Tensor,
        name: str = "forward_log_det_jacobian",
        **condition_kwargs: object,
    ) -> Tensor:
        return self._call_forward_log_det_jacobian(x, event_ndims, name, **condition_kwargs)

    def inverse_log_det_jacobian(
        self,
        y: TensorLike,
        event_ndims: int | Tensor,
        name: str = "inverse_log_det_jacobian",
        **condition_kwargs: object,
    ) -> Tensor:
        return self._call_inverse_log_det_jacobian(y, event_ndims, name, **condition_kwargs)


class Inline(Bijector):
    """A bijector whose methods are the given functions."""

    def __init__(
        self,
        forward_fn: TensorFn | None = None,
        inverse_fn: TensorFn | None = None,
        inverse_log_det_jacobian_fn: TensorFn | None = None,
        forward_log_det_jacobian_fn: TensorFn | None = None,
        forward_event_shape_fn: Callable[[tf.TensorShape], tf.TensorShape] | None = None,
        forward_event_shape_tensor_fn: TensorFn | None = None,
        inverse_event_shape_fn: Callable[[tf.TensorShape], tf.TensorShape] | None = None,
        inverse_event_shape_tensor_fn: TensorFn | None = None,
        is_constant_jacobian: bool = False,
        validate_args: bool = False,
        forward_min_event_ndims: int | None = None,
        inverse_min_event_ndims: int | None = None,
        name: str = "inline",
    ) -> None:
        for parameter, function in dict(locals()).items():
            if parameter.endswith("_fn") and function is not None:
                setattr(self, f"_{parameter[:-3]}", function)
        super().__init__(
            is_constant_jacobian=is_constant_jacobian,
            validate_args=validate_args,
            forward_min_event_ndims=forward_min_event_ndims,
            inverse_min_event_ndims=inverse_min_event_ndims,
            name=name,
        )


def _require_injective(bijectors: Iterable[PlainBijector]) -> None:
    for each in bijectors:
        if not each._is_injective:
            raise NotImplementedError(f"{each.name} is not injective, so it cannot be a part.")


class Invert(Bijector):
    """`bijector`, run the other way."""

    bijector = field("bijector")

    def __init__(
        self, bijector: PlainBijector, validate_args: bool = False, name: str | None = None
    ) -> None:
        _require_injective([bijector])
        self._bijector = bijector
        for way, other in _OPPOSITE.items():
            for suffix in _SUFFIXES:
                setattr(self, f"_{way}{suffix}", getattr(bijector, f"_{other}{suffix}"))
        super().__init__(
            graph_parents=bijector.graph_parents,
            is_constant_jacobian=bijector.is_constant_jacobian,
            validate_args=validate_args,
            dtype=bijector.dtype,
            forward_min_event_ndims=bijector.inverse_min_event_ndims,
            inverse_min_event_ndims=bijector.forward_min_event_ndims,
            name=name or f"invert_{bijector.name}",
        )


class Chain(Bijector):
    """The composition of `bijectors`, of which `forward` applies the last one first."""

    bijectors = field("bijectors")

    def __init__(
        self,
        bijectors: Sequence[PlainBijector] | None = None,
        validate_args: bool = False,
        name: str | None = None,
    ) -> None:
        self._bijectors = parts = () if bijectors is None else bijectors
        _require_injective(parts)
        dtypes = {each.dtype for each in parts if each.dtype is not None}
        if len(dtypes) > 1:
            raise ValueError(f"The bijectors have different dtypes: {dtypes}")
        names = "_of_".join(["chain", *(each.name for each in parts)]) if parts else "identity"
        super().__init__(
            is_constant_jacobian=all(each.is_constant_jacobian for each in parts),
            validate_args=validate_args,
            dtype=next(iter(dtypes), None),
            forward_min_event_ndims=self._least_rank("forward"),
            inverse_min_event_ndims=self._least_rank("inverse"),
            name=name or names,
        )

    def _steps(self, way: str) -> list[tuple[PlainBijector, int]]:
        """Each bijector in its turn, and how many axes the event has gained before it."""
        steps, gained = [], 0
        for each in reversed(self.bijectors) if way == "forward" else self.bijectors:
            steps.append((each, gained))
            gained += getattr(each, f"{_OPPOSITE[way]}_min_event_ndims")
            gained -= getattr(each, f"{way}_min_event_ndims")
        return steps

    def _least_rank(self, way: str) -> int:
        needs = [getattr(each, f"{way}_min_event_ndims") - gain for each, gain in self._steps(way)]
        return int(max([0, *needs]))

    def _through(
        self,
        way: str,
        suffix: str,
        value: Tensor | tf.TensorShape,
        conditions: Mapping[str, Any] = _NONE,
    ) -> Tensor | tf.TensorShape:
        for each, _ in self._steps(way):
            value = getattr(each, way + suffix)(value, **conditions.get(each.name, {}))
        return value

    def _stretch(self, way: str, value: Tensor, conditions: Mapping[str, Any]) -> Tensor:
        total, rank = tf.zeros([], value.dtype), self._least_rank(way)
        for each, gained in self._steps(way):
            own = conditions.get(each.name, {})
            total += getattr(each, f"{way}_log_det_jacobian")(value, rank + gained, **own)
            value = getattr(each, way)(value, **own)
        return total

    def _forward(self, x: Tensor, **conditions: object) -> Tensor:
        return self._through("forward", "", x, conditions)

    def _inverse(self, y: Tensor, **conditions: object) -> Tensor:
        return self._through("inverse", "", y, conditions)

    def _forward_log_det_jacobian(self, x: Tensor, **conditions: object) -> Tensor:
        return self._stretch("forward", x, conditions)

    def _inverse_log_det_jacobian(self, y: Tensor, **conditions: object) -> Tensor:
        return self._stretch("inverse", y, conditions)

    _forward_event_shape = partialmethod(_through, "forward", "_event_shape")
    _inverse_event_shape = partialmethod(_through, "inverse", "_event_shape")
    _forward_event_shape_tensor = partialmethod(_through, "forward", "_event_shape_tensor")
    _inverse_event_shape_tensor = partialmethod(_through, "inverse", "_event_shape_tensor")
