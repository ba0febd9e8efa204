"""The rows of `tf.contrib.rnn`."""

from tfcompat.names.rows import from_files

MOVED = {
    **from_files("contrib.rnn", "tfcompat.contrib.rnn", {
        "block_cells":
            "GRUBlockCell GRUBlockCellV2 LSTMBlockCell LSTMBlockFusedCell LSTMBlockWrapper",
        "conv_cells": "Conv1DLSTMCell Conv2DLSTMCell Conv3DLSTMCell ConvLSTMCell",
        "frequency_cells": "BidirectionalGridLSTMCell GridLSTMCell TimeFreqLSTMCell",
        "fused": "FusedRNNCell FusedRNNCellAdaptor TimeReversedFusedRNN",
        "gated_cells": "IntersectionRNNCell SRUCell UGRNNCell",
        "independent_cells": "IndRNNCell IndyGRUCell IndyLSTMCell",
        "lstm_variants": "CoupledInputForgetGateLSTMCell GLSTMCell NASCell PhasedLSTMCell",
        "normalised_cells": "LayerNormBasicLSTMCell",
        "stacks": "stack_bidirectional_dynamic_rnn stack_bidirectional_rnn",
        "wrappers": """
            AttentionCellWrapper CompiledWrapper EmbeddingWrapper HighwayWrapper
            InputProjectionWrapper OutputProjectionWrapper
        """,
    }),
    "contrib.rnn.best_effort_input_batch_size":
        "tensorflow.python.ops.rnn:_best_effort_input_batch_size",
    "contrib.rnn.transpose_batch_time": "tensorflow.python.ops.rnn:_transpose_batch_time",
    **from_files("contrib.rnn.python.ops.core_rnn_cell", "tfcompat.contrib.rnn", {
        "linear": "_Linear=Linear _linear=linear",
    }),
    **from_files("contrib.rnn.python.ops.lstm_ops", "tfcompat.contrib.rnn", {
        "block_cells": "_block_lstm=block_lstm _lstm_block_cell=lstm_block_cell",
    }),
    **from_files("contrib.rnn.python.ops.rnn_cell", "tfcompat.contrib.rnn", {
        "gated_cells": "CFNCell MinimalRNNCell",
        "linear": """
            _Linear=Linear _conv=convolve _get_concat_variable=sharded_matrix
            _get_sharded_variable=shards _norm=layer_norm
        """,
        "normalised_cells": "LayerNormLSTMCell WeightNormLSTMCell",
    }),
}

ADVICE = {
    "contrib.rnn.ops": "The ops are in tf.raw_ops.",
    "contrib.rnn.python.tools": "Convert the checkpoint once, on TensorFlow 1.15.",
}
