"""The rows of `tf.contrib.cudnn_rnn`."""

from tfcompat.names.rows import from_files, from_module

MOVED = {
    **from_files("contrib.cudnn_rnn", "tfcompat.contrib.cudnn_rnn", {
        "cells": "CudnnCompatibleGRUCell CudnnCompatibleLSTMCell",
        "formats": """
            CudnnGRUSaveable CudnnLSTMSaveable CudnnParamsFormatConverterGRU
            CudnnParamsFormatConverterLSTM CudnnParamsFormatConverterRelu
            CudnnParamsFormatConverterTanh CudnnRNNReluSaveable CudnnRNNTanhSaveable
        """,
        "layers": "CudnnGRU CudnnLSTM CudnnRNNRelu CudnnRNNTanh",
    }),
    **from_files("contrib.cudnn_rnn.python.layers.cudnn_rnn", "tfcompat.contrib.cudnn_rnn", {
        "formats": """
            CUDNN_GRU CUDNN_GRU_PARAMS_PER_LAYER CUDNN_INPUT_AUTO_MODE CUDNN_INPUT_LINEAR_MODE
            CUDNN_INPUT_SKIP_MODE CUDNN_LSTM CUDNN_LSTM_PARAMS_PER_LAYER CUDNN_RNN_BIDIRECTION
            CUDNN_RNN_RELU CUDNN_RNN_RELU_PARAMS_PER_LAYER CUDNN_RNN_TANH
            CUDNN_RNN_TANH_PARAMS_PER_LAYER CUDNN_RNN_UNIDIRECTION
        """,
        "layers": "_CudnnRNN=CudnnRNN",
    }),
    **from_module(
        "contrib.cudnn_rnn.python.ops.cudnn_rnn_ops",
        "tfcompat.contrib.cudnn_rnn.formats",
        """
            CUDNN_GRU CUDNN_GRU_PARAMS_PER_LAYER CUDNN_INPUT_AUTO_MODE CUDNN_INPUT_LINEAR_MODE
            CUDNN_INPUT_SKIP_MODE CUDNN_LSTM CUDNN_LSTM_PARAMS_PER_LAYER CUDNN_RNN_BIDIRECTION
            CUDNN_RNN_RELU CUDNN_RNN_RELU_PARAMS_PER_LAYER CUDNN_RNN_TANH
            CUDNN_RNN_TANH_PARAMS_PER_LAYER CUDNN_RNN_UNIDIRECTION
        """,
    ),
}

ADVICE = {
    "contrib.cudnn_rnn.python.ops.cudnn_rnn_ops":
        "Use the layers in tf.contrib.cudnn_rnn, which run on any device.",
}
