"""The two calls of the batch functions that 1.13.1 got wrong in a graph."""

from __future__ import annotations

from typing import Any, Callable

import numpy as np

from tfcompat.adapters.wrapping import adapter, adapter_by_name
from tfcompat.backend import SymbolicTensor, constant_value, tf
from tfcompat.core.patching import Function
from tfcompat.inputs import places
from tfcompat.inputs.components import components
from tfcompat.types import Structure


@adapter
def yields_again(batch: Callable[..., Structure], *args: Any, **kwargs: Any) -> Structure:
    """Lets this generator yield more than once:

        while True:
            x, y = tf.train.shuffle_batch([x, y], ...)
            yield x, y

    Its author means "the next batch", which in a graph is the same tensors, run again. 1.13.1 would
    batch the batches, and fail on their shape. Outside a generator, they are still batched.
    """
    if not places.is_in_a_generator():
        return batch(*args, **kwargs)
    given = components(args[0] if args else kwargs.get("tensors"))
    first = given[0].op if given and isinstance(given[0], SymbolicTensor) else None
    site, earlier = getattr(first, "batched_in_a_generator", (None, None))
    if site == places.call_site() and list(map(id, given)) == list(map(id, components(earlier))):
        return earlier
    result = batch(*args, **kwargs)
    components(result)[0].op.batched_in_a_generator = places.call_site(), result
    return result


@adapter_by_name
def reads_what_it_drops(maybe_batch: Function, options: dict[str, Any]) -> Structure:
    """With a constant False for `keep_input` nothing would be read, so the data would not end."""
    keep = options.get("keep_input")
    known = constant_value(keep) if isinstance(keep, tf.Tensor) else keep
    if isinstance(known, (bool, np.bool_, np.ndarray)) and not np.ndim(known) and not known:
        options["keep_input"] = tf.placeholder_with_default(False, [])
    return maybe_batch(**options)
