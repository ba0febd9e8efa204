"""Gives TensorFlow's random ops the same seeds on both sides, and datasets one order."""

from __future__ import annotations

import collections
import os
from typing import Any

from . import chance, graphs, places
from .hooks import Hooks
from .types import Function, Structure

_GRAPH_SEED = 113
_EVERYTHING = 2**63 - 1


def install(hooks: Hooks, tf: Structure) -> None:
    _seed_ops(hooks, tf)
    _order_datasets(hooks)

    @hooks.around(hooks.find("loop"), "__init__")
    def looping(make: Function, self: Structure, *args: object, **kwargs: object) -> None:
        # Iterations that overlap would take an op's draws in any order.
        make(self, *args, **kwargs)
        self._parallel_iterations = 1

    @hooks.around(hooks.find("looper"), "run")
    def serving(run: Function, self: object) -> None:
        # A Supervisor's services take batches and draws by the clock.
        if not type(self).__name__.startswith("SV"):
            run(self)

    for name in "get_matching_files_v2", "list_directory_v2":
        hooks.around(hooks.find("files"), name)(chance.in_order)


def _seed_ops(hooks: Hooks, tf: Structure) -> None:
    @hooks.around(hooks.find("seeds"), "get_seed")
    def seeding(get_seed: Function, op_seed: Structure) -> Structure:
        codes = [each.f_code for each in places.library_frames()]
        codes = [each for each in codes if not each.co_filename.startswith(places.OURS)]
        if codes and codes[0].co_filename.endswith(os.path.join("data", "util", "random_seed.py")):
            # A faster dataset makes its shuffles again, at another line.
            return _GRAPH_SEED, 1
        is_from_keras = any("keras" in each.co_filename for each in codes)
        if op_seed is not None and not is_from_keras:
            return get_seed(op_seed)
        kind = codes[0].co_name if codes else ""
        if tf.executing_eagerly():
            return _GRAPH_SEED, chance.next_seed(kind)
        # Counted for each graph, since a dataset's function may be traced more than once.
        counts = graphs.notes(tf.get_default_graph()).setdefault("seeds", collections.Counter())
        key = kind, places.current()
        counts[key] += 1
        seed = places.seed_of(key, counts[key])
        get_seed(seed)  # tfcompat's wrapper takes note of the op.
        return _GRAPH_SEED, seed


def _order_datasets(hooks: Hooks) -> None:
    @hooks.around(hooks.find("op_maker"), "_apply_op_helper")
    def making(make: Function, *args: Any, **given: Any) -> Structure:
        at = 0 if isinstance(args[0], str) else 1
        kind = args[at]
        if "Dataset" not in kind:
            return make(*args, **given)

        def stage(kind: str, source: Structure, **more: object) -> Structure:
            shared = "output_types", "output_shapes", "metadata"
            more.update({name: given[name] for name in shared if name in given})
            return make(*args[:at] + (kind,), input_dataset=source, **more)[2].outputs[0]

        if "sloppy" in given:
            given["sloppy"] = False
        if "deterministic" in given:
            given["deterministic"] = "true"
        if "num_parallel_calls" in given and _has_state(given.get("f")):
            given["num_parallel_calls"] = 1
        if kind == "ShuffleAndRepeatDataset":
            shuffle = {name: given.pop(name) for name in ("buffer_size", "seed", "seed2")}
            shuffle["reshuffle_each_iteration"] = given.pop("reshuffle_each_iteration", True)
            given["input_dataset"] = stage("ShuffleDataset", given["input_dataset"], **shuffle)
            kind = "RepeatDataset"
        if kind == "RepeatDataset":
            # Each release fuses a shuffle with a repeat in its own way.
            given["input_dataset"] = stage("TakeDataset", given["input_dataset"], count=_EVERYTHING)
        if _has_state(given.get("f")):
            chance.seen.add("datasets with state")
        return make(*args[:at] + (kind,) + args[at + 1 :], **given)


def _has_state(function: Structure) -> bool:
    definition = getattr(function, "definition", None) or getattr(function, "function_def", None)
    nodes = definition.node_def if definition is not None else ()
    return any("seed2" in each.attr or "PyFunc" in each.op for each in nodes)
