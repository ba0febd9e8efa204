"""`fit`, `evaluate` and `predict`, on arrays and on generators."""

from __future__ import annotations

import contextlib
import itertools
from typing import Any, Callable, Iterable, Iterator, Mapping, Sequence

import numpy as np

from tfcompat.standalone import batches, spellings
from tfcompat.standalone.home import keras
from tfcompat.standalone.training import Steps
from tfcompat.standalone.utils import unpack_singleton
from tfcompat.types import Callback, Structure

_BATCH_SIZE = 32
_Batches = Iterable[Sequence[Any]]


def _size(batch: Sequence[Any]) -> int:
    return batches.count(batch[:1]) or 1


class _Progress:
    """Counts samples if their number is known, and steps otherwise."""

    def __init__(
        self, samples: int | None, steps: int | None, verbose: int, exact: Any = ()
    ) -> None:
        self._by_sample, self._seen = steps is None, 0
        self._total = samples if steps is None else steps
        self._bar = verbose and keras.utils.Progbar(self._total, 30, verbose, 0.05, list(exact))

    def advance(self, size: int, values: Iterable[tuple[str, Any]] = ()) -> None:
        self._seen += size if self._by_sample else 1
        if self._bar and self._seen < (self._total or 0):
            self._bar.update(self._seen, list(values))

    def finish(self, values: Iterable[tuple[str, Any]] = ()) -> None:
        if self._bar:
            self._bar.stateful_metrics.update(dict(values))
            self._bar.update(self._seen, list(values))


class _Means:
    """Weighs each batch by its size. A stateful metric has its own running value."""

    def __init__(self, model: Any) -> None:
        self._names, self._stateful = model.metrics_names, model.stateful_metric_names
        self._totals: list[Any] = [np.float64(0)] * len(self._names)
        self._latest: Sequence[Any] = []
        self._seen = 0
        for metric in model.stateful_metric_functions:
            metric.reset_states()

    def add(self, values: Sequence[Any], size: int) -> None:
        self._totals = [total + np.float64(x) * size for total, x in zip(self._totals, values)]
        self._latest, self._seen = values, self._seen + size

    def result(self) -> list[Any]:
        rows = zip(self._names, self._totals, self._latest)
        return [
            last if name in self._stateful else total / self._seen for name, total, last in rows
        ]


class Loops(Steps):
    def _cut(self, arrays: Sequence[Any], batch_size: int | None, steps: int | None) -> _Batches:
        """With `steps`, each step is fed all the data."""
        samples = batches.count(arrays)
        if steps is not None:
            if batch_size is not None:
                raise ValueError("With a number of steps, `batch_size` must be None.")
            return itertools.repeat(arrays, steps)
        if samples is None:
            raise ValueError("A model that is fed from tensors needs a number of steps.")
        batch_size = batch_size or _BATCH_SIZE
        if self.stateful and samples > batch_size and samples % batch_size:
            raise ValueError(
                f"A stateful model needs whole batches of {batch_size}, not {samples}."
            )
        return batches.cut(arrays, np.arange(samples), batch_size)

    def _drawn(self, source: Iterator[Any], steps: int, class_weight: Any = None) -> _Batches:
        for _ in range(steps):
            try:
                item = next(source)
            except StopIteration:
                raise ValueError(f"The generator ended before its {steps} steps.") from None
            if not hasattr(item, "__len__") or len(item) not in (2, 3):
                raise ValueError(f"A generator must yield (x, y) or (x, y, weights), not {item!r}.")
            yield self._arrays(item[0], item[1], item[2] if len(item) > 2 else None, class_weight)

    def _measure(self, source: _Batches, progress: _Progress) -> list[Any]:
        means = None
        for batch in source:
            self._make_test_function()
            means = means or _Means(self)
            means.add(self._run(self.test_function, batch), _size(batch))
            progress.advance(_size(batch))
        progress.finish()
        return means.result() if means else []

    def _predict(self, source: _Batches, progress: _Progress) -> Any:
        results = []
        for batch in source:
            self._make_predict_function()
            results.append(self._run(self.predict_function, batch))
            progress.advance(_size(batch))
        progress.finish()
        return unpack_singleton([_joined(parts) for parts in zip(*results)])

    def _train(
        self,
        epoch_of_batches: Callable[[], _Batches],
        validate: Callable[[], list[Any]] | None,
        validation_arrays: list[Any] | None,
        callbacks: Sequence[Callback] | None,
        initial_epoch: int,
        **params: Any,
    ) -> Callback:
        self._make_train_function()
        names = self.metrics_names
        later_names = [f"val_{name}" for name in names] if validate else []
        params.update(do_validation=bool(validate), metrics=[*names, *later_names])
        self.history = history = keras.callbacks.History()
        listeners = [*(callbacks or ()), history]
        owner = getattr(self, "callback_model", None) or self

        def tell(event: str, *args: object) -> None:
            for each in listeners:
                # The stock callbacks of tf.keras listen to `on_train_batch_end`.
                later = getattr(each, f"on_train_{event}", None) if "batch" in event else None
                (later or getattr(each, f"on_{event}"))(*args)

        for each in listeners:
            each.set_model(owner)
            each.set_params(params)
            each.validation_data = validation_arrays
        owner.stop_training = False
        tell("train_begin", {})
        for epoch in range(initial_epoch, params["epochs"]):
            if params["verbose"]:
                print(f"Epoch {epoch + 1}/{params['epochs']}")
            progress = _Progress(
                params.get("samples"),
                params["steps"],
                params["verbose"],
                self.stateful_metric_names,
            )
            means = _Means(self)
            tell("epoch_begin", epoch, {})
            for at, batch in enumerate(epoch_of_batches()):
                logs: dict[str, Any] = {"batch": at, "size": _size(batch)}
                tell("batch_begin", at, logs)
                values = self._run(self.train_function, batch, 1)
                means.add(values, _size(batch))
                progress.advance(_size(batch), zip(names, values))
                logs.update(zip(names, values))
                tell("batch_end", at, logs)
                if owner.stop_training:
                    break
            trained = list(zip(names, means.result()))
            tested = (
                list(zip(later_names, validate())) if validate and not owner.stop_training else []
            )
            progress.finish([*trained, *tested])
            tell("epoch_end", epoch, dict([*tested, *trained]))
            if owner.stop_training:
                break
        tell("train_end", {})
        return history

    def _validation_arrays(self, data: Sequence[Any]) -> list[Any]:
        if len(data) not in (2, 3):
            raise ValueError("`validation_data` must be (x, y) or (x, y, weights).")
        return self._arrays(*data)

    @spellings.accepted("fit")
    def fit(
        self,
        x: Structure = None,
        y: Structure = None,
        batch_size: int | None = None,
        epochs: int = 1,
        verbose: int = 1,
        callbacks: Sequence[Callback] | None = None,
        validation_split: float = 0.0,
        validation_data: Structure = None,
        shuffle: bool | str = True,
        class_weight: Mapping[Any, Any] | None = None,
        sample_weight: Structure = None,
        initial_epoch: int = 0,
        steps_per_epoch: int | None = None,
        validation_steps: int | None = None,
    ) -> Callback:
        arrays, held = self._arrays(x, y, sample_weight, class_weight), None
        if validation_data:
            held = self._validation_arrays(validation_data)
        elif validation_split and 0 < validation_split < 1:
            end = int(arrays[0].shape[0] * (1 - validation_split))
            arrays, held = [each[:end] for each in arrays], [each[end:] for each in arrays]
        elif validation_steps:
            held = []
        self._cut(arrays, batch_size, steps_per_epoch)  # It refuses settings that do not fit.
        samples = None if steps_per_epoch else batches.count(arrays)
        size, order = batch_size or _BATCH_SIZE, np.arange(samples or 0)
        if verbose and held and samples and batches.count(held):
            print(f"Train on {samples} samples, validate on {batches.count(held)} samples")

        def epoch() -> _Batches:
            if steps_per_epoch:
                return self._cut(arrays, None, steps_per_epoch)
            if shuffle == "batch":
                order[:] = batches.shuffled_by_batch(order, size)
            elif shuffle:
                np.random.shuffle(order)
            return batches.cut(arrays, order, size)

        def validate() -> list[Any]:
            source = self._cut(held or [], batch_size, validation_steps)
            return self._measure(source, _Progress(None, None, 0))

        return self._train(
            epoch, None if held is None else validate, held, callbacks, initial_epoch,
            batch_size=None if steps_per_epoch else size, epochs=epochs, steps=steps_per_epoch,
            samples=samples, verbose=verbose,
        )  # fmt: skip

    def evaluate(
        self,
        x: Structure = None,
        y: Structure = None,
        batch_size: int | None = None,
        verbose: int = 1,
        sample_weight: Structure = None,
        steps: int | None = None,
    ) -> Any:
        arrays = self._arrays(x, y, sample_weight)
        progress = _Progress(batches.count(arrays), steps, verbose == 1)
        return unpack_singleton(self._measure(self._cut(arrays, batch_size, steps), progress))

    def predict(
        self,
        x: Structure,
        batch_size: int | None = None,
        verbose: int = 0,
        steps: int | None = None,
    ) -> Any:
        arrays = self._arrays(x, with_targets=False)
        progress = _Progress(batches.count(arrays), steps, verbose == 1)
        return self._predict(self._cut(arrays, batch_size, steps), progress)

    @spellings.accepted("fit_generator")
    def fit_generator(
        self,
        generator: Any,
        steps_per_epoch: int | None = None,
        epochs: int = 1,
        verbose: int = 1,
        callbacks: Sequence[Callback] | None = None,
        validation_data: Any = None,
        validation_steps: int | None = None,
        class_weight: Mapping[Any, Any] | None = None,
        max_queue_size: int = 10,
        workers: int = 1,
        use_multiprocessing: bool = False,
        shuffle: bool = True,
        initial_epoch: int = 0,
    ) -> Callback:
        steps = batches.steps_of(generator, steps_per_epoch)
        reading = max_queue_size, workers, use_multiprocessing
        held, held_source, held_steps, sizes = None, None, 0, [_BATCH_SIZE]

        def epoch() -> _Batches:
            for batch in self._drawn(source, steps, class_weight):
                sizes[0] = _size(batch)
                yield batch
            if not workers and batches.is_sequence(generator):
                generator.on_epoch_end()

        def validate() -> list[Any]:
            if held_source is not None:
                return self._measure(self._drawn(held_source, held_steps), _Progress(None, None, 0))
            return self._measure(self._cut(held or [], sizes[0], None), _Progress(None, None, 0))

        with contextlib.ExitStack() as stack:
            if hasattr(validation_data, "__next__") or batches.is_sequence(validation_data):
                held_steps = batches.steps_of(validation_data, validation_steps or None)
                held_source = stack.enter_context(batches.drawn_from(validation_data, *reading))
            elif validation_data:
                held = self._validation_arrays(validation_data)
            source = stack.enter_context(batches.drawn_from(generator, *reading, shuffle))
            if not self.outputs:
                first = next(source)
                self._arrays(*first)
                source = itertools.chain([first], source)
            return self._train(
                epoch, validate if held or held_steps else None, held, callbacks, initial_epoch,
                epochs=epochs, steps=steps, verbose=verbose,
            )  # fmt: skip

    @spellings.accepted("evaluate_generator")
    def evaluate_generator(
        self,
        generator: Any,
        steps: int | None = None,
        max_queue_size: int = 10,
        workers: int = 1,
        use_multiprocessing: bool = False,
        verbose: int = 0,
    ) -> Any:
        steps = batches.steps_of(generator, steps)
        with batches.drawn_from(generator, max_queue_size, workers, use_multiprocessing) as source:
            progress = _Progress(None, steps, verbose == 1)
            return unpack_singleton(self._measure(self._drawn(source, steps), progress))

    @spellings.accepted("predict_generator")
    def predict_generator(
        self,
        generator: Any,
        steps: int | None = None,
        max_queue_size: int = 10,
        workers: int = 1,
        use_multiprocessing: bool = False,
        verbose: int = 0,
    ) -> Any:
        steps = batches.steps_of(generator, steps)
        with batches.drawn_from(generator, max_queue_size, workers, use_multiprocessing) as source:
            items = (next(source) for _ in range(steps))
            inputs = (item[0] if isinstance(item, tuple) else item for item in items)
            arrays = (self._arrays(x, with_targets=False) for x in inputs)
            return self._predict(arrays, _Progress(None, steps, verbose == 1))


def _joined(parts: Sequence[Any]) -> Any:
    return parts[0] if len(parts) == 1 else np.concatenate([np.atleast_1d(each) for each in parts])
