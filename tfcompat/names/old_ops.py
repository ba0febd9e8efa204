"""What a graph may hold if 1.13.1 is to load it."""

from __future__ import annotations

import functools
from pathlib import Path
from typing import NamedTuple

# Later attributes that change no value, and so can be left out whatever they say.
HINTS = frozenset(
    """
    algorithm allowed_devices buffer_size_min debug_name external_state_policy force_synchronous
    grad_a grad_b grad_x grad_y is_files legacy_autotune log_warning max_intra_op_parallelism
    metadata output_shapes parallel_copy parallel_iterations replicate_on_split slack_period
    sparse_gradient use_default_device use_inter_op_parallelism use_unbounded_threadpool
    validate_shape
    """.split()
)
# Later ops that only serve other later ops.
ACCESSORIES = frozenset(
    """
    DummyMemoryCache DummySeedGenerator StatelessRandomGetAlg StatelessRandomGetKeyCounter
    StatelessRandomGetKeyCounterAlg
    """.split()
)
# Later fields of each message. 1.13.1 skips them in a binary file, but refuses them in text.
LATER_FIELDS = {
    "GraphDef": ["debug_info"],
    "NodeDef": ["experimental_debug_info", "experimental_type"],
    "FunctionDef": ["arg_attr"],
    "OpDef": ["is_distributed_communication"],
    "ArgDef": ["experimental_full_type", "handle_data"],
}
LAST_DTYPE = 23

# The modules through which a program writes a graph. Any other module of TensorFlow that asks
# for a graph's definition wants it for itself.
WRITERS = (
    *(
        f"{package}.python.{module}"
        for package in ("tensorflow", "tensorflow_core")
        for module in """
            client.session framework.graph_io framework.importer framework.meta_graph
            saved_model.builder_impl saved_model.simple_save tools.freeze_graph training util
        """.split()
    ),
    *"contextlib tensorflow.contrib tensorflow_estimator tf_slim tfcompat threading".split(),
)
# These hand the definition on to the export of a meta graph, which translates it then.
META_GRAPH_WRITERS = (".python.training.saver", ".python.framework.meta_graph")


class OldOp(NamedTuple):
    inputs: int
    attributes: frozenset[str]
    # For each attribute that is limited to some dtypes, their numbers.
    dtypes: dict[str, frozenset[int]]


def is_old(name: str) -> bool:
    return name in _lines()


@functools.lru_cache(maxsize=None)
def old_op(name: str) -> OldOp:
    inputs, *words = _lines()[name].split()
    pairs = [word.partition("=")[::2] for word in words]
    dtypes = {key: frozenset(map(int, numbers.split(","))) for key, numbers in pairs if numbers}
    return OldOp(int(inputs), frozenset(key for key, _ in pairs), dtypes)


@functools.lru_cache(maxsize=None)
def _lines() -> dict[str, str]:
    lines = Path(__file__).with_name("old_ops.txt").read_text("utf-8").splitlines()
    return dict(line.partition(" ")[::2] for line in lines if not line.startswith("#"))
