"""`tensorflow.tools.graph_transforms`, whose native part TensorFlow still ships."""

from __future__ import annotations

from typing import Iterable

from tfcompat.backend import private, tf
from tfcompat.types import Message


def TransformGraph(
    input_graph_def: Message,
    inputs: Iterable[str],
    outputs: Iterable[str],
    transforms: Iterable[str],
) -> Message:
    """A copy of the graph, changed by each of the named transforms in turn."""
    texts = (",".join(inputs), ",".join(outputs), " ".join(transforms))
    arguments = (input_graph_def.SerializeToString(), *(text.encode() for text in texts))
    return tf.GraphDef.FromString(private.TransformGraphWithStringInputs(*arguments))
