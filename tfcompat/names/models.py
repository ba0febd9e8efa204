"""tf.keras, tf.layers and tf.nn.rnn_cell, which all come from Keras 2."""

from __future__ import annotations

from tfcompat.names.rows import from_module

_KERAS = "tfcompat.borrowed.keras"

MOVED = {
    **from_module("python.ops.rnn_cell_impl", "tfcompat.borrowed.cells", "LayerRNNCell"),
}

MODULE_HOMES = {
    "keras": f"{_KERAS}:keras",
    "layers": f"{_KERAS}:layers",
    "nn.rnn_cell": f"{_KERAS}:rnn_cell",
    "python.keras": f"{_KERAS}:sources",
}
