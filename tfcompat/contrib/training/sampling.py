"""Changes the distribution of examples, by dropping or repeating some at random."""

from __future__ import annotations

from typing import Callable, Sequence

from tfcompat.adapters.tensors import after
from tfcompat.backend import ops, private, tf
from tfcompat.contrib.training.queueing import require_graph
from tfcompat.types import Tensor, TensorLike

# Every class starts with this many imagined examples, so that no estimate is zero.
_PRIOR_COUNT = 10
_SUM_TOLERANCE = 1e-6


def resample_at_rate(
    inputs: Sequence[Tensor],
    rates: TensorLike,
    scope: str | None = None,
    seed: int | None = None,
    back_prop: bool = False,
) -> list[Tensor]:
    """Each row of `inputs`, repeated a Poisson-distributed number of times."""
    with ops.name_scope(scope, "resample_at_rate", [*inputs, rates]):
        rates = tf.convert_to_tensor(rates, name="rates")
        counts = tf.cast(tf.random_poisson(rates, (), rates.dtype, seed=seed), tf.int32)
        # Integer positions carry no gradient, whatever `back_prop` says.
        rows = tf.repeat(tf.range(tf.size(counts)), counts)
        return [tf.gather(each, rows) for each in inputs]


def weighted_resample(
    inputs: Sequence[Tensor],
    weights: Tensor,
    overall_rate: TensorLike,
    scope: str | None = None,
    mean_decay: float = 0.999,
    seed: int | None = None,
) -> tuple[list[Tensor], Tensor]:
    """Rows drawn in proportion to `weights`, and the rate at which each was drawn."""
    with ops.name_scope(scope, "weighted_resample", inputs) as name:
        with tf.variable_scope(scope, "estimate_mean", inputs):
            running = tf.get_local_variable(
                "estimated_mean", dtype=weights.dtype, initializer=tf.zeros([], weights.dtype)
            )
            mean = private.assign_moving_average(running, tf.reduce_mean(weights), mean_decay)
        rates = weights * overall_rate / mean
        *rows, row_rates = resample_at_rate([*inputs, rates], rates, name, seed)
        return rows, row_rates


def rejection_sample(
    tensors: Sequence[Tensor],
    accept_prob_fn: Callable[[list[Tensor]], Tensor],
    batch_size: int,
    queue_threads: int = 1,
    enqueue_many: bool = False,
    prebatch_capacity: int = 16,
    prebatch_threads: int = 1,
    runtime_checks: bool = False,
    name: str | None = None,
) -> list[Tensor]:
    """Batches of examples, each kept with the probability that `accept_prob_fn` gives it."""
    require_graph("rejection_sample")
    with tf.variable_scope(name, "rejection_sample", tensors):
        example = [tf.convert_to_tensor(each) for each in tensors]
        if enqueue_many:
            example = _one_by_one(example, prebatch_threads, prebatch_capacity)
        chance = accept_prob_fn(example)
        if runtime_checks:
            bounds = [tf.assert_less_equal(0.0, chance), tf.assert_less_equal(chance, 1.0)]
            chance = after(bounds, chance, name="prob_with_checks")
        return _batch_by_chance(example, chance, batch_size, queue_threads)


def stratified_sample(
    tensors: Sequence[Tensor],
    labels: TensorLike,
    target_probs: TensorLike,
    batch_size: int,
    init_probs: TensorLike | None = None,
    enqueue_many: bool = False,
    queue_capacity: int = 16,
    threads_per_queue: int = 1,
    name: str | None = None,
) -> tuple[list[Tensor], Tensor]:
    """Batches of `tensors` and `labels` in which the classes appear as in `target_probs`."""
    require_graph("stratified_sample")
    with ops.name_scope(name, "stratified_sample", [*tensors, labels]):
        *data, labels = (tf.convert_to_tensor(each) for each in [*tensors, labels])
        if not enqueue_many:
            *data, labels = (each[tf.newaxis] for each in [*data, labels])
        labels.shape.assert_has_rank(1)
        wanted = _distribution(target_probs)
        classes = wanted.shape.num_elements()
        found = _distribution(_frequencies(labels, classes) if init_probs is None else init_probs)
        if found.shape.num_elements() != classes:
            raise ValueError("`init_probs` and `target_probs` differ in their number of classes.")
        in_range = [
            tf.assert_integer(labels),
            tf.assert_positive(tf.size(labels)),
            tf.assert_non_negative(labels),
            tf.assert_less(labels, tf.cast(classes, labels.dtype)),
        ]
        labels = after([check for check in in_range if check is not None], labels)
        example = _one_by_one([*data, labels], threads_per_queue, queue_capacity)
        chance = tf.gather(_acceptance(found, wanted), example[-1])
        *data, labels = _batch_by_chance(example, chance, batch_size, threads_per_queue)
        return data, labels


def _distribution(probabilities: TensorLike) -> Tensor:
    probabilities = tf.convert_to_tensor(probabilities, tf.float32)
    probabilities.shape.assert_is_fully_defined()
    probabilities.shape.assert_has_rank(1)
    # `tf.Assert` fails when the graph runs, as these checks did; `tf.assert_less` would fail now.
    is_whole = tf.abs(tf.reduce_sum(probabilities) - 1) < _SUM_TOLERANCE
    is_valid = is_whole & tf.reduce_all(probabilities >= 0)
    return after([tf.Assert(is_valid, ["Not a distribution:", probabilities])], probabilities)


def _frequencies(labels: Tensor, classes: int) -> Tensor:
    """The share of each class among the labels that have passed so far."""
    start = tf.fill([classes], tf.constant(_PRIOR_COUNT, tf.int64))
    counts = tf.Variable(start, trainable=False, name="class_count")
    # Adding zero takes a copy, which other threads cannot change.
    seen = counts.assign_add(tf.reduce_sum(tf.one_hot(labels, classes, dtype=tf.int64), 0)) + 0
    return tf.cast(seen / tf.reduce_sum(seen), tf.float32)


def _acceptance(found: Tensor, wanted: Tensor) -> Tensor:
    """The chance of keeping each class. The scarcest one is always kept."""
    is_possible = tf.reduce_all((found > 0) | tf.equal(wanted, 0))
    message = ["A class that never occurs cannot be sampled:", found, wanted]
    with tf.control_dependencies([tf.Assert(is_possible, message)]):
        need = tf.div_no_nan(wanted, found)
    return need / tf.reduce_max(need)


def _one_by_one(batch: list[Tensor], threads: int, capacity: int) -> list[Tensor]:
    for each in batch:
        each.shape.with_rank_at_least(1)[:1].assert_is_compatible_with(batch[0].shape[:1])
    single = tf.train.batch(batch, 1, threads, capacity, enqueue_many=True)
    return [tf.squeeze(each, [0]) for each in _listed(single)]


def _batch_by_chance(
    example: list[Tensor], chance: Tensor, size: int, threads: int
) -> list[Tensor]:
    return _listed(tf.train.maybe_batch(example, tf.random_uniform([]) < chance, size, threads))


def _listed(batch: Tensor | list[Tensor]) -> list[Tensor]:
    return batch if isinstance(batch, list) else [batch]
