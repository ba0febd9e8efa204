"""Names that older programs use and 1.13.1 no longer had, with the advice that `check` gives."""

from __future__ import annotations

from tfcompat.names.rows import spread, under

_RENAMED = {
    "mul": "multiply", "sub": "subtract", "neg": "negative", "inv": "reciprocal", "select": "where",
    "pack": "stack", "unpack": "unstack", "batch_matmul": "matmul", "complex_abs": "abs",
    "concat_v2": "concat", "list_diff": "setdiff1d", "listdiff": "setdiff1d",
    "audio_summary": "summary.audio", "histogram_summary": "summary.histogram",
    "image_summary": "summary.image", "scalar_summary": "summary.scalar",
    "merge_summary": "summary.merge", "merge_all_summaries": "summary.merge_all",
    "train.SummaryWriter": "summary.FileWriter",
    "image.per_image_whitening": "image.per_image_standardization",
    "nn.rnn": "nn.static_rnn", "nn.bidirectional_rnn": "nn.static_bidirectional_rnn",
    "nn.state_saving_rnn": "nn.static_state_saving_rnn",
    "nn.seq2seq python.ops.seq2seq": "contrib.legacy_seq2seq",
    "contrib.rnn.core_rnn_cell contrib.rnn.python.ops.core_rnn_cell_impl": "contrib.rnn",
    "contrib.seq2seq.DynamicAttentionWrapper": "contrib.seq2seq.AttentionWrapper",
    "python.ops.rnn_cell._linear python.ops.rnn_cell_impl._linear":
        "contrib.rnn.python.ops.core_rnn_cell._linear",
    **{
        f"contrib.data.{name}": f"data.{name}"
        for name in """
            Dataset FixedLengthRecordDataset Iterator TFRecordDataset TextLineDataset
        """.split()
    },
    **{
        f"nn.rnn_cell.{name}": f"contrib.rnn.{name}"
        for name in "EmbeddingWrapper InputProjectionWrapper OutputProjectionWrapper".split()
    },
}

REPLACED = spread({
    **{old: f"Use tf.{new}." for old, new in _RENAMED.items()},
    "models": "It moved to the tensorflow/models repository. Copy the files that you need.",
    under("contrib.seq2seq", """
        attention_decoder_fn_inference attention_decoder_fn_train dynamic_rnn_decoder
        prepare_attention simple_decoder_fn_inference simple_decoder_fn_train
    """): "Use tf.contrib.seq2seq.dynamic_decode, with a BasicDecoder.",
})
