"""The rows of `tf.contrib.seq2seq`."""

from tfcompat.names.rows import from_files, from_module

MOVED = {
    **from_files("contrib.seq2seq", "tfcompat.contrib.seq2seq", {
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
    **from_files("contrib.seq2seq.python.ops.attention_wrapper", "tfcompat.contrib.seq2seq", {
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
    **from_files("contrib.seq2seq.python.ops.beam_search_decoder", "tfcompat.contrib.seq2seq", {
        "beam_search_decoder": "_tile_batch=repeat_rows",
        "beam_step": """
            _beam_search_step=beam_search_step _get_scores=penalised_scores
            _length_penalty=length_penalty _mask_probs=mask_probs
            _maybe_tensor_gather_helper=gather_if_beamed _tensor_gather_helper=gather_beams
            attention_probs_from_attn_state get_attention_probs
        """,
        "beam_tree": "gather_tree_from_array",
    }),
    **from_files("contrib.seq2seq.python.ops.decoder", "tfcompat.contrib.seq2seq", {
        "decoder": "_create_zero_outputs=zero_outputs",
    }),
    **from_files("contrib.seq2seq.python.ops.helper", "tfcompat.contrib.seq2seq", {
        "training_helpers": "_unstack_ta=unstacked",
    }),
    "contrib.seq2seq.python.ops.attention_wrapper._zero_state_tensors":
        "tfcompat.companions.cells:zero_state_tensors",
    "contrib.seq2seq.python.ops.decoder._zero_state_tensors":
        "tfcompat.companions.cells:zero_state_tensors",
    **from_module("contrib.seq2seq.python.ops.decoder", "tensorflow.python.ops.rnn", """
        _transpose_batch_time
    """),
    **from_module("contrib.seq2seq.python.ops.helper", "tensorflow.python.ops.rnn", """
        _transpose_batch_time
    """),
}

ADVICE = {
    "contrib.seq2seq.ops": "Use tf.contrib.seq2seq.gather_tree.",
}
