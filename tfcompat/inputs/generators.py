"""Lets a generator that hands a batch function its own last output yield again, in a graph.

    while True:
        x, y = tf.train.shuffle_batch([x, y], ...)
        yield x, y

The author means "the next batch", which in a graph is the same tensors, run again. 1.13.1 would
batch the batches, and fail on their shape. Outside a generator, it still batches them.
"""

from __future__ import annotations

from typing import Any

from tfcompat.facades.wrapping import like
from tfcompat.inputs import places
from tfcompat.inputs.components import components
from tfcompat.namespace.backend import SymbolicTensor


def yields_again(batch: Any) -> Any:
    @like(batch)
    def batching(*args: Any, **kwargs: Any) -> Any:
        if not places.is_in_a_generator():
            return batch(*args, **kwargs)
        given = components(args[0] if args else kwargs.get("tensors"))
        first = given[0].op if given and isinstance(given[0], SymbolicTensor) else None
        site, earlier = getattr(first, "batched_in_a_generator", (None, None))
        if site == places.call_site() and list(map(id, given)) == list(
            map(id, components(earlier))
        ):
            return earlier
        result = batch(*args, **kwargs)
        components(result)[0].op.batched_in_a_generator = places.call_site(), result
        return result

    return batching
