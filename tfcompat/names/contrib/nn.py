"""The rows of `tf.contrib.nn`."""

from tfcompat.names.rows import from_module

MOVED = {
    **from_module("contrib.nn.python.ops.fwd_gradients", "tfcompat.contrib.nn", "fwd_gradients"),
    **from_module("contrib.nn", "tfcompat.contrib.nn", """
        alpha_dropout deprecated_flipped_sigmoid_cross_entropy_with_logits
        deprecated_flipped_softmax_cross_entropy_with_logits sampled_sparse_softmax_loss
        deprecated_flipped_sparse_softmax_cross_entropy_with_logits scaled_softplus
        rank_sampled_softmax_loss
    """),
    **from_module("python.ops.nn_ops", "tfcompat.contrib.nn", "conv1d_transpose"),
}
