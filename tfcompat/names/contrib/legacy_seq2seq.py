"""The rows of `tf.contrib.legacy_seq2seq`."""

from tfcompat.names.rows import from_files

MOVED = {
    **from_files("contrib.legacy_seq2seq", "tfcompat.contrib.legacy_seq2seq", {
        "decoders":
            "attention_decoder embedding_attention_decoder embedding_rnn_decoder rnn_decoder",
        "losses": "model_with_buckets sequence_loss sequence_loss_by_example",
        "models": """
            basic_rnn_seq2seq embedding_attention_seq2seq embedding_rnn_seq2seq
            embedding_tied_rnn_seq2seq one2many_rnn_seq2seq tied_rnn_seq2seq
        """,
    }),
    **from_files("contrib.legacy_seq2seq.python.ops.seq2seq", "tfcompat.contrib.legacy_seq2seq", {
        "decoders": "_extract_argmax_and_embed=argmax_embedder",
    }),
}
