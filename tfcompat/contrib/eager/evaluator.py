"""Evaluators: a model with the metrics that score it."""

from __future__ import annotations

from typing import Any, Callable, Mapping

from tfcompat.backend import private, tf
from tfcompat.contrib.attributes import field
from tfcompat.contrib.eager.metrics import Accuracy, Mean, Metric
from tfcompat.types import Dataset, Operation, Session, Structure, Tensor, Variable


class Evaluator:
    """Subclasses track their metrics, and update them in `call` from `model.eval_data`'s result."""

    def __init__(self, model: Any) -> None:
        self._model = model
        self._metrics: dict[str, Metric] = {}
        self._evaluators: dict[str, Evaluator] = {}
        if not tf.executing_eagerly():
            self.call = _as_one_op(self.call)  # type: ignore[assignment]

    model = field("model")

    def __call__(self, *args: object, **kwargs: object) -> Structure:
        return self.call(self._model.eval_data(*args, **kwargs))

    def call(self, eval_data: Structure) -> Structure:
        raise NotImplementedError("An evaluator must define `call`.")

    def track_metric(self, metric: Metric) -> Metric:
        self._check_part(metric, Metric)
        if self._metrics.get(metric.name) is not metric:
            if metric.name in self._metrics:
                raise ValueError(f"The evaluator has another metric named {metric.name!r}.")
            if metric._has_evaluator:
                raise ValueError(f"The metric {metric.name!r} was already added to an evaluator.")
            self._metrics[metric.name], metric._has_evaluator = metric, True
        return metric

    def track_evaluator(self, prefix: str, evaluator: Evaluator) -> Evaluator:
        """Report the metrics of `evaluator` too, with `prefix` before their names."""
        self._check_part(evaluator, Evaluator)
        if self._evaluators.setdefault(prefix, evaluator) is not evaluator:
            raise RuntimeError(f"Another evaluator has the prefix {prefix!r}.")
        return evaluator

    def _check_part(self, part: object, kind: type) -> None:
        if "_metrics" not in vars(self):
            raise RuntimeError("Call Evaluator.__init__ before tracking anything.")
        if not isinstance(part, kind):
            raise TypeError(f"Expected an instance of {kind.__name__}, not {type(part)}.")

    @property
    def metrics(self) -> list[tuple[str, Metric]]:
        """Every metric, paired with the prefix of its name."""
        found = [("", metric) for metric in self._metrics.values()]
        for outer, evaluator in self._evaluators.items():
            found += [(f"{outer}/{inner}", metric) for inner, metric in evaluator.metrics]
        return found

    @property
    def metric_variables(self) -> list[Variable]:
        return [variable for _, metric in self.metrics for variable in metric.variables]

    def init_variables(self) -> Operation:
        _need_graph("init_variables")
        return tf.group([metric.init_variables() for _, metric in self.metrics])

    def all_metric_results(self, summary_logdir: str | None = None) -> dict[str, Tensor]:
        """The results by name. Given a folder, they are also written there as summaries."""

        def results() -> dict[str, Tensor]:
            return {prefix + metric.name: metric.result() for prefix, metric in self.metrics}

        if summary_logdir is None:
            with private.never_record_summaries():
                return results()

        def written() -> dict[str, Tensor]:
            writer = private.create_file_writer(summary_logdir)
            with writer.as_default(), private.always_record_summaries():
                found = results()
                writer.flush()
            return found

        run = written if tf.executing_eagerly() else tf.function(written, autograph=False)
        return dict(run())

    def evaluate_on_dataset(
        self, dataset: Dataset, *args: object, summary_logdir: str | None = None, **kwargs: object
    ) -> Structure:
        """The results over `dataset`, or in a graph the three arguments of `run_evaluation`."""
        if tf.executing_eagerly():
            for element in dataset:
                self(element, *args, **kwargs)
            return self.all_metric_results(summary_logdir)
        update = self(tf.data.make_one_shot_iterator(dataset).get_next(), *args, **kwargs)
        return self.init_variables(), update, self.all_metric_results(summary_logdir)

    @staticmethod
    def run_evaluation(
        init_op: Operation, call_op: Structure, results_op: Structure, sess: Session = None
    ) -> Structure:
        _need_graph("run_evaluation")
        session = sess or tf.get_default_session()
        session.run(init_op)
        while True:
            try:
                session.run(call_op)
            except tf.errors.OutOfRangeError:
                return session.run(results_op)


def _as_one_op(call: Callable[[Structure], Structure]) -> Callable[[Structure], Structure]:
    """`call` as a function whose result runs all its updates, even if it returns nothing."""
    function = tf.function(lambda data: (call(data), tf.constant(True)), autograph=False)

    def calling(eval_data: Structure) -> Structure:
        result, done = function(eval_data)
        return tf.group(done) if result is None else result

    return calling


def _need_graph(method: str) -> None:
    if tf.executing_eagerly():
        raise RuntimeError(f"`{method}` is for graphs, and eager execution is on.")


class SparseSoftmaxEvaluator(Evaluator):
    """The mean loss and the accuracy of a classifier whose `eval_data` returns a dictionary."""

    def __init__(
        self,
        model: Any,
        loss_key: str = "loss",
        label_key: str = "label",
        predicted_class_key: str = "predicted_class",
        weights_key: str = "weights",
    ) -> None:
        super().__init__(model)
        self.loss_key, self.label_key = loss_key, label_key
        self.predicted_class_key, self.weights_key = predicted_class_key, weights_key
        self.avg_loss = self.track_metric(Mean("Avg Loss"))
        self.accuracy = self.track_metric(Accuracy())

    def call(self, eval_data: Mapping[str, Tensor]) -> None:
        weights = eval_data.get(self.weights_key)
        self.avg_loss(eval_data[self.loss_key], weights)
        self.accuracy(eval_data[self.label_key], eval_data[self.predicted_class_key], weights)
