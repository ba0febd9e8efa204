"""Recurrent cells, decoders and CRFs, and the loaders that meet their removed ops."""

from __future__ import annotations

from tfcompat.names.rows import from_module, spread, under

_RNN_OPS = "contrib.rnn.python.ops"
_SEQ2SEQ_OPS = "contrib.seq2seq.python.ops"
_CUDNN_LAYERS = "contrib.cudnn_rnn.python.layers.cudnn_rnn"
_CUDNN_OPS = "contrib.cudnn_rnn.python.ops.cudnn_rnn_ops"
_CUDNN_CONSTANTS = """
    CUDNN_GRU CUDNN_GRU_PARAMS_PER_LAYER CUDNN_INPUT_AUTO_MODE CUDNN_INPUT_LINEAR_MODE
    CUDNN_INPUT_SKIP_MODE CUDNN_LSTM CUDNN_LSTM_PARAMS_PER_LAYER CUDNN_RNN_BIDIRECTION
    CUDNN_RNN_RELU CUDNN_RNN_RELU_PARAMS_PER_LAYER CUDNN_RNN_TANH CUDNN_RNN_TANH_PARAMS_PER_LAYER
    CUDNN_RNN_UNIDIRECTION
"""


def _ours(module: str, package: str, files: dict[str, str]) -> dict[str, str]:
    """Rows for the names in each file of a package. `old=new` is a name that we spell otherwise."""
    return {
        f"{module}.{name.partition('=')[0]}":
            f"tfcompat.contrib.{package}.{file}:{name.rpartition('=')[2]}"
        for file, names in files.items()
        for name in names.split()
    }


_PUBLIC = {
    **from_module("contrib.crf", "tfcompat.contrib.crf", """
        CrfDecodeBackwardRnnCell CrfDecodeForwardRnnCell CrfForwardRnnCell crf_binary_score
        crf_decode crf_log_likelihood crf_log_norm crf_multitag_sequence_score crf_sequence_score
        crf_unary_score viterbi_decode
    """),
    **_ours("contrib.rnn", "rnn", {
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
    **{
        f"contrib.rnn.{name}": f"tensorflow.python.ops.rnn:_{name}"
        for name in ("best_effort_input_batch_size", "transpose_batch_time")
    },
    **_ours("contrib.seq2seq", "seq2seq", {
        "attention": "AttentionMechanism BahdanauAttention LuongAttention hardmax",
        "attention_wrapper": "AttentionWrapper AttentionWrapperState",
        "basic_decoder": "BasicDecoder BasicDecoderOutput",
        "beam_search_decoder": "BeamSearchDecoder FinalBeamSearchDecoderOutput tile_batch",
        "beam_step": "BeamSearchDecoderOutput BeamSearchDecoderState",
        "beam_tree": "gather_tree",
        "decoder": "Decoder dynamic_decode",
        "helper": "CustomHelper GreedyEmbeddingHelper Helper InferenceHelper SampleEmbeddingHelper",
        "loss": "sequence_loss",
        "monotonic":
            "BahdanauMonotonicAttention LuongMonotonicAttention monotonic_attention safe_cumprod",
        "training_helpers":
            "ScheduledEmbeddingTrainingHelper ScheduledOutputTrainingHelper TrainingHelper",
    }),
    **_ours("contrib.legacy_seq2seq", "legacy_seq2seq", {
        "decoders":
            "attention_decoder embedding_attention_decoder embedding_rnn_decoder rnn_decoder",
        "losses": "model_with_buckets sequence_loss sequence_loss_by_example",
        "models": """
            basic_rnn_seq2seq embedding_attention_seq2seq embedding_rnn_seq2seq
            embedding_tied_rnn_seq2seq one2many_rnn_seq2seq tied_rnn_seq2seq
        """,
    }),
    **_ours("contrib.cudnn_rnn", "cudnn_rnn", {
        "cells": "CudnnCompatibleGRUCell CudnnCompatibleLSTMCell",
        "formats": """
            CudnnGRUSaveable CudnnLSTMSaveable CudnnParamsFormatConverterGRU
            CudnnParamsFormatConverterLSTM CudnnParamsFormatConverterRelu
            CudnnParamsFormatConverterTanh CudnnRNNReluSaveable CudnnRNNTanhSaveable
        """,
        "layers": "CudnnGRU CudnnLSTM CudnnRNNRelu CudnnRNNTanh",
    }),
}

# What only the deep modules have, and libraries import from them.
_INNER = {
    **_ours(f"{_RNN_OPS}.core_rnn_cell", "rnn", {"linear": "_Linear=Linear _linear=linear"}),
    **_ours(f"{_RNN_OPS}.lstm_ops", "rnn", {
        "block_cells": "_block_lstm=block_lstm _lstm_block_cell=lstm_block_cell",
    }),
    **_ours(f"{_RNN_OPS}.rnn_cell", "rnn", {
        "gated_cells": "CFNCell MinimalRNNCell",
        "linear": """
            _Linear=Linear _conv=convolve _get_concat_variable=sharded_matrix
            _get_sharded_variable=shards _norm=layer_norm
        """,
        "normalised_cells": "LayerNormLSTMCell WeightNormLSTMCell",
    }),
    **_ours(f"{_SEQ2SEQ_OPS}.attention_wrapper", "seq2seq", {
        "attention": """
            _BaseAttentionMechanism=BaseAttentionMechanism _bahdanau_score=bahdanau_score
            _luong_score=luong_score _maybe_mask_score=mask_score _prepare_memory=prepare_memory
        """,
        "attention_wrapper": "_compute_attention=compute_attention",
        "monotonic": """
            _BaseMonotonicAttentionMechanism=BaseMonotonicAttentionMechanism
            _monotonic_probability_fn=monotonic_probability
        """,
    }),
    **_ours(f"{_SEQ2SEQ_OPS}.beam_search_decoder", "seq2seq", {
        "beam_search_decoder": "_tile_batch=repeat_rows",
        "beam_step": """
            _beam_search_step=beam_search_step _get_scores=penalised_scores
            _length_penalty=length_penalty _mask_probs=mask_probs
            _maybe_tensor_gather_helper=gather_if_beamed _tensor_gather_helper=gather_beams
            attention_probs_from_attn_state get_attention_probs
        """,
        "beam_tree": "gather_tree_from_array",
    }),
    **_ours(f"{_SEQ2SEQ_OPS}.decoder", "seq2seq", {"decoder": "_create_zero_outputs=zero_outputs"}),
    **_ours(f"{_SEQ2SEQ_OPS}.helper", "seq2seq", {"training_helpers": "_unstack_ta=unstacked"}),
    **_ours("contrib.legacy_seq2seq.python.ops.seq2seq", "legacy_seq2seq", {
        "decoders": "_extract_argmax_and_embed=argmax_embedder",
    }),
    **_ours(_CUDNN_LAYERS, "cudnn_rnn", {
        "formats": _CUDNN_CONSTANTS,
        "layers": "_CudnnRNN=CudnnRNN",
    }),
    **_ours(_CUDNN_OPS, "cudnn_rnn", {"formats": _CUDNN_CONSTANTS}),
    **spread({
        under(_SEQ2SEQ_OPS, "attention_wrapper._zero_state_tensors decoder._zero_state_tensors"):
            "tfcompat.companions.cells:zero_state_tensors",
        under(_SEQ2SEQ_OPS, "decoder._transpose_batch_time helper._transpose_batch_time"):
            "tensorflow.python.ops.rnn:_transpose_batch_time",
    }),
}

MOVED = {**_PUBLIC, **_INNER}

ADAPTED = spread({
    """import_graph_def graph_util.import_graph_def train.import_meta_graph saved_model.load
       saved_model.loader.load contrib.predictor.from_saved_model""":
        "tfcompat.removed_ops.importing:also_in_a_host",
})

ADVICE = spread({
    _CUDNN_OPS: "Use the layers in tf.contrib.cudnn_rnn, which run on any device.",
    "contrib.rnn.ops": "The ops are in tf.raw_ops.",
    "contrib.rnn.python.tools": "Convert the checkpoint once, on TensorFlow 1.15.",
    "contrib.seq2seq.ops": "Use tf.contrib.seq2seq.gather_tree.",
})
