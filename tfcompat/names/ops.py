"""Ops that have changed their results, errors, names or arguments since 1.13.1."""

from __future__ import annotations

from tfcompat.names.rows import spread, under

_ARGUMENTS, _ARITHMETIC, _BAD_DATA, _IMAGES, _NAMING, _NETWORKS, _TEXT = (
    f"tfcompat.adapters.{name}"
    for name in "arguments arithmetic bad_data images naming networks text".split()
)
_OPS = "tensorflow.python.ops"
_COLUMNS = "tensorflow.python.feature_column.feature_column"
_ASSERTIONS = """
    assert_greater assert_greater_equal assert_less assert_less_equal assert_negative
    assert_non_negative assert_non_positive assert_none_equal assert_positive
"""

ADAPTED = spread({
    "cast dtypes.cast": f"{_ARITHMETIC}:wraps_around",
    "maximum math.maximum keras.backend.maximum": f"{_ARITHMETIC}:maximum_skipping_nan",
    "minimum math.minimum keras.backend.minimum": f"{_ARITHMETIC}:minimum_skipping_nan",
    "matmul linalg.matmul keras.backend.dot nn.relu_layer nn.xw_plus_b":
        f"{_ARITHMETIC}:keeps_rank",
    "divide math.divide": f"{_ARITHMETIC}:divides_in_python",
    "angle math.angle": f"{_ARITHMETIC}:zero_for_reals",
    "math.reduce_variance": f"{_ARITHMETIC}:variance_of_integers",
    "bincount math.bincount": f"{_ARITHMETIC}:sums_weights_by_segment",
    "lin_space linspace": f"{_ARITHMETIC}:one_op_for_scalars",

    "nn.fused_batch_norm": f"{_NETWORKS}:with_smallest_epsilon",
    "nn.leaky_relu": f"{_NETWORKS}:takes_the_larger",
    "nn.max_pool_with_argmax": f"{_NETWORKS}:counts_from_the_batch",
    "losses.softmax_cross_entropy": f"{_NETWORKS}:smooths_by_axis_1",

    under("image", """
        adjust_jpeg_quality flip_left_right flip_up_down random_flip_left_right random_flip_up_down
        random_jpeg_quality rot90 transpose transpose_image
    """): f"{_IMAGES}:of_one_image",
    "image.non_max_suppression_padded": f"{_IMAGES}:suppresses_in_one_op",

    "cholesky linalg.cholesky": f"{_BAD_DATA}:raises_on_failure",
    "linalg.logdet": f"{_BAD_DATA}:by_cholesky",
    "linalg.triangular_solve matrix_triangular_solve": f"{_BAD_DATA}:checks_the_diagonal",
    "nn.separable_conv2d": f"{_BAD_DATA}:checks_pointwise_channels",
    "math.in_top_k nn.in_top_k keras.backend.in_top_k": f"{_BAD_DATA}:checks_targets",
    "clip_by_global_norm": f"{_BAD_DATA}:checks_the_norm",
    under("nn", "atrous_conv2d conv1d conv2d conv3d convolution"): f"{_BAD_DATA}:checks_channels",
    f"{_ASSERTIONS} {under('debugging', _ASSERTIONS)}": f"{_BAD_DATA}:fails_when_run",

    """random_uniform random.uniform tensordot linalg.tensordot reduce_join strings.reduce_join
       nn.swish math.bessel_i0e math.bessel_i1e math.xdivy sign math.sign""": f"{_NAMING}:named",
    "scatter_nd_add scatter_nd_sub scatter_nd_update": f"{_NAMING}:one_op_for_a_reference",
    "concat": f"{_NAMING}:named_when_alone",

    """argmax math.argmax keras.backend.argmax argmin math.argmin batch_to_space split
       nn.atrous_conv2d_transpose""": f"{_ARGUMENTS}:with_any_integer",
    "math.polyval": f"{_ARGUMENTS}:with_any_coefficients",

    "map_fn": "tfcompat.adapters.autograph:calls_as_written",
})

# What TensorFlow's own functions, layers and operators call. These are adapted in place, so a TF2
# host goes without.
PATCHED = spread({
    f"{_OPS}.gen_math_ops:cast": f"{_ARITHMETIC}:wraps_around",
    f"""tensorflow:Tensor.__matmul__ tensorflow:Tensor.__rmatmul__
        {_OPS}.variables:Variable.__matmul__ {_OPS}.variables:Variable.__rmatmul__""":
        f"{_ARITHMETIC}:keeps_rank",
    f"{_OPS}.math_ops:_ReductionDims": f"{_ARGUMENTS}:without_repeats",
    f"{_OPS}.gradients_util:_AggregatedGrads": "tfcompat.adapters.sparse_gradients:joined",
    f"{_OPS}.gen_nn_ops:fused_batch_norm_v3": f"{_NETWORKS}:with_smallest_epsilon",
    f"{_OPS}.array_ops:shape_n": f"{_NETWORKS}:keeps_shapes_apart",
    f"{_OPS}.gen_nn_ops:softmax": f"{_NETWORKS}:of_any_rank",
    f"{_OPS}.gen_nn_ops:leaky_relu": f"{_NETWORKS}:takes_the_larger",
    f"{_OPS}.gen_nn_ops:conv2d_backprop_input": f"{_NETWORKS}:has_the_given_shape",
    f"{_OPS}.metrics_impl:_num_relevant": f"{_NETWORKS}:counts_negative_labels",
    f"{_OPS}.init_ops:GlorotNormal.__init__ {_OPS}.init_ops:GlorotUniform.__init__":
        f"{_NETWORKS}:keeps_dtype",
    f"{_OPS}.gen_linalg_ops:cholesky {_OPS}.linalg_ops:cholesky": f"{_BAD_DATA}:raises_on_failure",
    f"""{_COLUMNS}:_IdentityCategoricalColumn._transform_feature
        {_COLUMNS}_v2:IdentityCategoricalColumn._transform_input_tensor""":
        f"{_BAD_DATA}:checks_ids",
    f"{_OPS}.check_ops:_binary_assert": f"{_BAD_DATA}:compares_when_run",
    f"{_OPS}.gen_image_ops:non_max_suppression_v3 {_OPS}.gen_image_ops:non_max_suppression_v4":
        f"{_IMAGES}:keeps_boxes_at_the_threshold",
    f"{_OPS}.gen_string_ops:string_format": f"{_TEXT}:without_quotes",
})

# Gradient functions that are adapted in place, by the type of their op.
GRADIENTS = spread({
    "Add AddV2 Sub": f"{_ARITHMETIC}:dense_gradient",
    "Xlogy": f"{_ARITHMETIC}:flat_where_x_is_zero",
    "RGBToHSV SparseToDense": f"{_ARITHMETIC}:no_gradient",
})
