"""Distributions that combine several: as a mixture, or as the parts of one event."""

from __future__ import annotations

import functools
from functools import partialmethod
from typing import Any, Sequence

from tfcompat.backend import constant_value, tf
from tfcompat.contrib.attributes import arguments, field
from tfcompat.contrib.distributions.base import (
    Distribution,
    Wrapper,
    divergence_within,
    last_axes,
    rank_of,
    util,
)
from tfcompat.types import Tensor, TensorLike


class Independent(Wrapper):
    """Takes the last batch axes of `distribution`, by default all but one, into the event."""

    distribution = field("distribution")
    reinterpreted_batch_ndims = field("reinterpreted_batch_ndims")

    def __init__(
        self,
        distribution: Distribution,
        reinterpreted_batch_ndims: TensorLike | None = None,
        validate_args: bool = False,
        name: str | None = None,
    ) -> None:
        super().__init__(
            arguments(locals()), distribution, name or f"Independent{distribution.name}"
        )
        rank = rank_of(distribution.batch_shape, distribution.batch_shape_tensor)
        count = reinterpreted_batch_ndims
        if count is None:
            count = max(rank - 1, 0) if isinstance(rank, int) else tf.maximum(rank - 1, 0)
        known = constant_value(tf.convert_to_tensor(count))
        self._reinterpreted_batch_ndims = count if known is None else int(known)
        self._kept = rank - self._reinterpreted_batch_ndims
        if isinstance(self._kept, int) and self._kept < 0:
            raise ValueError(
                f"The batch has {rank} axes, so the event cannot take {known} of them."
            )

    def _batch_shape(self) -> tf.TensorShape:
        is_known = isinstance(self._kept, int)
        return super()._batch_shape()[: self._kept] if is_known else tf.TensorShape(None)

    def _batch_shape_tensor(self) -> Tensor:
        return super()._batch_shape_tensor()[: self._kept]

    def _event_shape(self) -> tf.TensorShape:
        if not isinstance(self._kept, int):
            return tf.TensorShape(None)
        return super()._batch_shape()[self._kept :].concatenate(super()._event_shape())

    def _event_shape_tensor(self) -> Tensor:
        taken = super()._batch_shape_tensor()[self._kept :]
        return tf.concat([taken, super()._event_shape_tensor()], 0)

    def _summed(self, each: Tensor) -> Tensor:
        return tf.reduce_sum(each, last_axes(self.reinterpreted_batch_ndims))

    def _sample_n(self, n: Tensor, seed: int | None = None) -> Tensor:
        return self.distribution.sample(n, seed)

    def _log_prob(self, x: Tensor) -> Tensor:
        return self._summed(self.distribution.log_prob(x))

    def _entropy(self) -> Tensor:
        return self._summed(self.distribution.entropy())

    def _inner(self, statistic: str) -> Tensor:
        return getattr(self.distribution, statistic)()

    _mean, _mode = partialmethod(_inner, "mean"), partialmethod(_inner, "mode")
    _variance, _stddev = partialmethod(_inner, "variance"), partialmethod(_inner, "stddev")


@divergence_within(Independent)
def _divergence(a: Distribution, b: Distribution, name: str = "kl_independent") -> Tensor:
    for first, second in (a, b), (a.distribution, b.distribution):
        if not first.event_shape.is_compatible_with(second.event_shape):
            raise ValueError(f"The events differ: {first.event_shape} and {second.event_shape}.")
    return a._summed(tf.distributions.kl_divergence(a.distribution, b.distribution, name=name))


def choose(chooser: Distribution, n: Tensor, batch: Tensor, seed: int | None) -> Tensor:
    """`n` independent choices for each member of `batch`, to which `chooser` broadcasts."""
    shape = tf.concat([[n], batch], 0)
    if chooser.batch_shape.ndims == 0:
        return chooser.sample(shape, seed)
    count = tf.shape(chooser.logits)[-1]
    rows = tf.reshape(tf.broadcast_to(chooser.logits, tf.concat([batch, [count]], 0)), [-1, count])
    return tf.reshape(tf.transpose(tf.multinomial(rows, n, seed)), shape)


class _Mixed(Wrapper):
    """Subclasses give each statistic of the components, stacked just before the event's axes."""

    def __init__(
        self, given: dict[str, Any], chooser: Distribution, component: Distribution
    ) -> None:
        self._chooser = chooser
        self._event_rank = component.event_shape.ndims
        if self._event_rank is None:
            raise ValueError("The rank of the components' events must be known.")
        self._axis = -1 - self._event_rank
        super().__init__(given, component, given["name"], tf.distributions.NOT_REPARAMETERIZED)

    def _each(self, statistic: str) -> Tensor:
        raise NotImplementedError

    def _each_at(self, method: str, x: Tensor) -> Tensor:
        raise NotImplementedError

    def _over_events(self, weights: Tensor, more: int = 0) -> Tensor:
        return weights[(...,) + (None,) * (self._event_rank + more)]

    def _average(self, values: Tensor, more: int = 0) -> Tensor:
        weights = self._over_events(tf.nn.softmax(self._chooser.logits), more)
        return tf.reduce_sum(weights * values, self._axis - more)

    def _log_average(self, method: str, x: Tensor) -> Tensor:
        weighted = self._each_at(method, x) + tf.nn.log_softmax(self._chooser.logits)
        return tf.reduce_logsumexp(weighted, -1)

    def _pick(self, chosen: Tensor, samples: Tensor) -> Tensor:
        """Of the stacked samples of all components, those of the chosen ones."""
        count = tf.shape(self._chooser.logits)[-1]
        is_chosen = tf.equal(tf.cast(chosen, tf.int32)[..., None], tf.range(count))
        kept = tf.where_v2(self._over_events(is_chosen), samples, tf.zeros_like(samples))
        return tf.reduce_sum(kept, self._axis)

    def _log_prob(self, x: Tensor) -> Tensor:
        return self._log_average("log_prob", x)

    def _log_cdf(self, x: Tensor) -> Tensor:
        return self._log_average("log_cdf", x)

    def _mean(self) -> Tensor:
        return self._average(self._each("mean"))

    def _offsets(self) -> Tensor:
        return self._each("mean") - tf.expand_dims(self._mean(), self._axis)

    def _variance(self) -> Tensor:
        return self._average(self._each("variance") + tf.square(self._offsets()))


class Mixture(_Mixed):
    """A sample from the one of `components` that the `Categorical` distribution `cat` chooses."""

    cat, components = field("chooser"), field("components")
    num_components = property(lambda self: len(self._components))

    def __init__(
        self,
        cat: Distribution,
        components: Sequence[Distribution],
        validate_args: bool = False,
        allow_nan_stats: bool = True,
        use_static_graph: bool = False,
        name: str = "Mixture",
    ) -> None:
        given = arguments(locals())
        if not isinstance(cat, tf.distributions.Categorical):
            raise TypeError(f"`cat` must be a Categorical distribution, not {cat!r}")
        if not components:
            raise ValueError("A mixture needs at least one component.")
        if not all(isinstance(each, Distribution) for each in components):
            raise TypeError("Each component must be a Distribution.")
        if len({each.dtype for each in components}) > 1:
            raise TypeError("The components must all have one dtype.")
        if tf.dimension_value(cat.logits.shape[-1]) != len(components):
            raise ValueError(f"`cat` must be known to have {len(components)} classes.")
        self._components, self._use_static_graph = list(components), use_static_graph
        merge = tf.TensorShape.merge_with
        self._batch = functools.reduce(merge, [each.batch_shape for each in (cat, *components)])
        self._event = functools.reduce(merge, [each.event_shape for each in components])
        super().__init__(given, cat, components[0])

    def _batch_shape(self) -> tf.TensorShape:
        return self._batch

    def _event_shape(self) -> tf.TensorShape:
        return self._event

    def _each(self, statistic: str) -> Tensor:
        return tf.stack([getattr(each, statistic)() for each in self.components], self._axis)

    def _each_at(self, method: str, x: Tensor) -> Tensor:
        return tf.stack([getattr(each, method)(x) for each in self.components], -1)

    def _sample_n(self, n: Tensor, seed: int | None = None) -> Tensor:
        # The seeds and the sizes of the draws decide which numbers a seeded program gets.
        chosen = tf.cast(self.cat.sample(n, seed), tf.int32)
        seeds = [seed]
        for _ in self.components:
            seeds.append(util.gen_new_seed(seeds[-1], "mixture"))
        if self._use_static_graph:
            samples = [each.sample(n, own) for each, own in zip(self.components, seeds[1:])]
            return self._pick(chosen, tf.stack(samples, self._axis))
        members, event = tf.reduce_prod(self.batch_shape_tensor()), self.event_shape_tensor()
        flat = tf.reshape(chosen, [-1])
        places = tf.dynamic_partition(tf.range(tf.size(flat)), flat, self.num_components)
        samples = []
        for each, own, at in zip(self.components, seeds[1:], places):
            count = tf.size(at)
            rows = tf.reshape(each.sample(count, own), tf.concat([[count * members], event], 0))
            samples.append(tf.gather(rows, tf.range(count) * members + at % members))
        shape = tf.concat([tf.shape(chosen), event], 0)
        return tf.reshape(tf.dynamic_stitch(places, samples), shape)

    def entropy_lower_bound(self, name: str = "entropy_lower_bound") -> Tensor:
        """The average entropy of the components."""
        entropies = tf.stack([each.entropy() for each in self.components], -1)
        return tf.reduce_sum(tf.nn.softmax(self.cat.logits) * entropies, -1, name=name)


class MixtureSameFamily(_Mixed):
    """A mixture whose components are the last batch axis of one distribution."""

    mixture_distribution, components_distribution = field("chooser"), field("distribution")

    def __init__(
        self,
        mixture_distribution: Distribution,
        components_distribution: Distribution,
        validate_args: bool = False,
        allow_nan_stats: bool = True,
        name: str = "MixtureSameFamily",
    ) -> None:
        given = arguments(locals())
        if not mixture_distribution.dtype.is_integer:
            raise ValueError("`mixture_distribution` must give whole numbers.")
        weights = mixture_distribution.logits.shape
        parts = components_distribution.batch_shape.with_rank_at_least(1)
        if not (weights[-1:] if weights.ndims == 1 else weights).is_compatible_with(
            parts[-1:] if weights.ndims == 1 else parts
        ):
            raise ValueError(f"Weights of shape {weights} do not fit components of shape {parts}.")
        super().__init__(given, mixture_distribution, components_distribution)

    def _batch_shape(self) -> tf.TensorShape:
        return super()._batch_shape()[:-1]

    def _batch_shape_tensor(self) -> Tensor:
        return super()._batch_shape_tensor()[:-1]

    def _each(self, statistic: str) -> Tensor:
        return getattr(self._distribution, statistic)()

    def _each_at(self, method: str, x: Tensor) -> Tensor:
        return getattr(self._distribution, method)(tf.expand_dims(x, self._axis))

    def _sample_n(self, n: Tensor, seed: int | None = None) -> Tensor:
        own = util.gen_new_seed(seed, "chooser")
        chosen = choose(self._chooser, n, self.batch_shape_tensor(), own)
        return self._pick(chosen, self._distribution.sample(n, seed))

    def _covariance(self) -> Tensor:
        if self._event_rank != 1:
            raise NotImplementedError("Only a mixture of vectors has a covariance.")
        offsets = self._offsets()
        between = offsets[..., None] * offsets[..., None, :]
        return self._average(self._each("covariance") + between, more=1)
