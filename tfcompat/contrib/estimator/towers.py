"""Runs a `model_fn` on several local devices, each with a share of the batch."""

from __future__ import annotations

import threading
from typing import Callable, Sequence

from tfcompat.backend import nest, private, tf
from tfcompat.companions.estimator.package import api
from tfcompat.contrib.attributes import forwarded
from tfcompat.types import EstimatorSpec, Grads, Operation, Optimizer, Structure, Tensor, Variable

_VARIABLE_OPS = ("Variable", "VariableV2", "VarHandleOp")


class _Towers:
    """What the optimizers of the towers under construction have in common."""

    def __init__(self, count: int, loss_reduction: str) -> None:
        self.count = count
        self.loss_share = 1 if loss_reduction == tf.losses.Reduction.SUM else 1 / count
        # For each tower so far, the arguments of its calls of `apply_gradients`.
        self.calls: list[list[list[tuple[Tensor, Variable]]]] = []
        self.first_scope = tf.get_variable_scope()

    def scaled(self, loss: Tensor | None) -> Tensor | None:
        return loss if loss is None or self.loss_share == 1 else loss * self.loss_share


class _Building(threading.local):
    towers: _Towers | None = None


_building = _Building()


class TowerOptimizer(tf.train.Optimizer):
    """Wraps the optimizer of a replicated `model_fn`, and applies all towers' gradients at once."""

    def __init__(self, optimizer_or_optimizer_fn: Optimizer | Callable[[], Optimizer]) -> None:
        self._given = optimizer_or_optimizer_fn

    def _get_optimizer(self) -> Optimizer:
        if callable(self._given):
            self._given = self._given()
        return self._given

    _wrapped = property(_get_optimizer)
    get_name, variables = forwarded("_wrapped", "get_name"), forwarded("_wrapped", "variables")
    get_slot = forwarded("_wrapped", "get_slot")
    get_slot_names = forwarded("_wrapped", "get_slot_names")

    def compute_gradients(
        self, loss: Tensor, *args: object, **kwargs: object
    ) -> list[tuple[Tensor, Variable]]:
        loss = _building.towers.scaled(loss) if _building.towers else loss
        return self._get_optimizer().compute_gradients(loss, *args, **kwargs)

    def apply_gradients(
        self, grads_and_vars: Grads, global_step: Variable | None = None, **kwargs: object
    ) -> Operation:
        towers, optimizer = _building.towers, self._get_optimizer()
        if towers is None or towers.count == 1:
            return optimizer.apply_gradients(grads_and_vars, global_step, **kwargs)
        pairs = [pair for pair in grads_and_vars if pair[0] is not None]
        turn = len(towers.calls[-1])
        towers.calls[-1].append(pairs)
        if len(towers.calls) < towers.count:
            return tf.group([gradient for gradient, _ in pairs])
        gathered: dict[str, tuple[list[Tensor], Variable]] = {}
        for calls in towers.calls:
            for gradient, variable in calls[turn] if turn < len(calls) else ():
                gathered.setdefault(variable.name, ([], variable))[0].append(gradient)
        # Outside the last tower's scopes, so that slots are new variables with their usual names.
        with tf.variable_scope(towers.first_scope, auxiliary_name_scope=False) as scope:
            scope._reuse = False
            with tf.name_scope(None):
                summed = [(_sum(each, v.device), v) for each, v in gathered.values()]
                return optimizer.apply_gradients(summed, global_step, **kwargs)


def replicate_model_fn(
    model_fn: Callable[..., EstimatorSpec],
    loss_reduction: str = tf.losses.Reduction.SUM_BY_NONZERO_WEIGHTS,
    devices: Sequence[str] | None = None,
) -> Callable[..., EstimatorSpec]:
    """A `model_fn` that splits each batch over `devices`: by default all GPUs, or else the CPU."""
    if loss_reduction == tf.losses.Reduction.NONE:
        raise ValueError("The towers' losses must be reduced, so loss_reduction cannot be NONE.")
    places = list(devices or _local_devices("GPU") or _local_devices("CPU"))
    home = places[0] if len(places) == 1 and "GPU" in places[0].upper() else "/CPU:0"

    def replicated(
        features: Structure,
        labels: Structure,
        mode: str,
        params: object = None,
        config: api.RunConfig | None = None,
    ) -> EstimatorSpec:
        offered = {"mode": mode, "params": params, "config": config}
        towers, specs = _Towers(len(places), loss_reduction), []
        with tf.device(home):
            shards = zip(_split(features, len(places)), _split(labels, len(places)))
        outer, _building.towers = _building.towers, towers
        try:
            for at, (place, shard) in enumerate(zip(places, shards)):
                offered["features"], offered["labels"] = shard
                towers.calls.append([])
                arguments = {
                    name: offered[name] for name in private.fn_args(model_fn) if name in offered
                }
                with tf.device(_placer(place, home)), tf.variable_scope("", reuse=at > 0):
                    with tf.name_scope(f"tower_{at}" if at else ""):
                        specs.append(model_fn(**arguments))
        finally:
            _building.towers = outer
        if len(specs) == 1:
            return specs[0]
        counts = {len(calls) for calls in towers.calls}
        if len(counts) > 1 or (mode == api.ModeKeys.TRAIN and counts == {0}):
            raise ValueError("Each tower must make the same calls of a TowerOptimizer.")
        with tf.device(home):
            return _merged(specs, towers, mode)

    return replicated


def _local_devices(kind: str) -> list[str]:
    found = private.list_local_devices()
    return [device.name for device in found if device.device_type == kind]


def _placer(worker: str, home: str) -> Callable[[Operation], str]:
    def place(op: Operation) -> str:
        default = tf.DeviceSpec.from_string(home if op.type in _VARIABLE_OPS else worker)
        return str(default.make_merged_spec(tf.DeviceSpec.from_string(op.device)).to_string())

    return place


def _split(batch: Structure, count: int) -> list[Structure]:
    if batch is None or count == 1:
        return [batch] * count
    parts = [
        tf.sparse_split(sp_input=each, num_split=count, axis=0)
        if isinstance(each, tf.SparseTensor)
        else tf.split(each, count)
        for each in nest.flatten(batch)
    ]
    return [nest.pack_sequence_as(batch, list(shard)) for shard in zip(*parts)]


def _sum(gradients: Sequence[Tensor | tf.IndexedSlices], device: str) -> Tensor | tf.IndexedSlices:
    with tf.device(device):
        if not isinstance(gradients[0], tf.IndexedSlices):
            return tf.add_n(list(gradients))
        values = tf.concat([each.values for each in gradients], 0)
        indices = tf.concat([each.indices for each in gradients], 0)
        return tf.IndexedSlices(values, indices, gradients[0].dense_shape)


def _joined(batches: Sequence[Structure]) -> Structure:
    return nest.map_structure(lambda *parts: tf.concat(parts, 0), *batches)


def _merged(specs: Sequence[EstimatorSpec], towers: _Towers, mode: str) -> EstimatorSpec:
    if mode == api.ModeKeys.PREDICT:
        outputs = {
            key: _joined_output([spec.export_outputs[key] for spec in specs])
            for key in specs[0].export_outputs
        }
        predictions = _joined([spec.predictions for spec in specs])
        return specs[0]._replace(predictions=predictions, export_outputs=outputs)
    loss = tf.add_n([towers.scaled(spec.loss) for spec in specs], name="loss")
    if mode == api.ModeKeys.TRAIN:
        return specs[-1]._replace(loss=loss)
    with tf.control_dependencies([op for spec in specs for _, op in spec.eval_metric_ops.values()]):
        update = _gather_metrics(towers.count)
    metrics = {key: (value, update) for key, (value, _) in specs[0].eval_metric_ops.items()}
    return specs[0]._replace(loss=loss, eval_metric_ops=metrics)


def _gather_metrics(count: int) -> Operation:
    """Move what the other towers' metrics have counted into those of the first."""
    variables = tf.get_collection(tf.GraphKeys.METRIC_VARIABLES)
    per_tower, rest = divmod(len(variables), count)
    if rest:
        raise ValueError("Each tower must have the same eval_metric_ops.")
    resets = []
    for at in range(per_tower):
        first, *others = variables[at::per_tower]
        with tf.control_dependencies(
            [first.assign_add(tf.add_n([v.read_value() for v in others]))]
        ):
            resets += [each.assign(tf.zeros(each.shape, each.dtype.base_dtype)) for each in others]
    return tf.group(resets)


def _joined_output(outputs: Sequence[api.export.ExportOutput]) -> api.export.ExportOutput:
    def joined(name: str) -> Structure:
        parts = [getattr(each, name) for each in outputs]
        return None if parts[0] is None else _joined(parts)

    if isinstance(outputs[0], api.export.ClassificationOutput):
        return api.export.ClassificationOutput(joined("scores"), joined("classes"))
    if isinstance(outputs[0], api.export.RegressionOutput):
        return api.export.RegressionOutput(joined("value"))
    return api.export.PredictOutput(joined("outputs"))
