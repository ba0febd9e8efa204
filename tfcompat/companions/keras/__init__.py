"""Keras 2 as 1.13.1 had it: `tf.keras`, `tf.layers` and `tf.nn.rnn_cell`.

Importing a module of this package registers its amendments, and a later one wraps an earlier one.
So `parameters` has put a call's arguments in today's order before `datasets` or `training` sees it.
"""

from tfcompat.companions.keras import (  # noqa: F401
    amendments,
    base_layers,
    callbacks,
    calls,
    configs,
    datasets,
    eager_data,
    eager_logs,
    eager_steps,
    formulas,
    graph_steps,
    learning_phase,
    networks,
    normalization,
    optimizers,
    ownership,
    parameters,
    pictures,
    recurrent,
    regularizers,
    saving,
    sessions,
    stock_layers,
    training,
)
from tfcompat.companions.keras.home import keras, layers, rnn_cell, source, sources

__all__ = ["keras", "layers", "rnn_cell", "source", "sources"]

amendments.publish()
