"""The parts of `tf.data` that TensorFlow 2 has moved or dropped."""

from __future__ import annotations

from tfcompat.names.rows import from_module, spread, under

_OPS = "python.data.experimental.ops"
_STATISTICS = "tfcompat.inputs.data.statistics"

MOVED = {
    **from_module("data.experimental", _STATISTICS, "StatsAggregator StatsOptions latency_stats"),
    **from_module(f"{_OPS}.stats_ops", _STATISTICS, "bytes_produced_stats set_stats_aggregator"),
}

ADAPTED = spread({
    "data.experimental.latency_stats "
    + under(f"{_OPS}.stats_ops", "bytes_produced_stats set_stats_aggregator"):
        "tfcompat.inputs.data.datasets:transformation",
})
