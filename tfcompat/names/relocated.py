"""Parts of tf.contrib that moved into TensorFlow, or that are small enough to write."""

from __future__ import annotations

from tfcompat.names.rows import from_module, spread

_PYTHON = "tensorflow.python"
_OURS = "tfcompat.contrib"
_EAGER = f"{_OURS}.eager"
_SUMMARIES = "python.ops.summary_ops_v2"
_DISTRIBUTIONS = f"{_OURS}.distributions"
_BIJECTORS = "contrib.distributions.bijectors"
_PROJECTOR = "contrib.tensorboard.plugins.projector"

_DISTRIBUTION_FILES = {
    "affine_vectors": "VectorExponentialDiag VectorLaplaceDiag",
    "autoregressive": "Autoregressive",
    "categories": """
        ExpRelaxedOneHotCategorical OneHotCategorical RelaxedBernoulli RelaxedOneHotCategorical
    """,
    "conjugates": """
        normal_conjugates_known_scale_posterior normal_conjugates_known_scale_predictive
    """,
    "continuous": """
        Cauchy Chi2 Chi2WithAbsDf HalfNormal InverseGamma InverseGammaWithSoftplusConcentrationRate
        Logistic
    """,
    "counts": "Binomial Geometric NegativeBinomial Poisson QuantizedDistribution",
    "deterministic": "Deterministic VectorDeterministic",
    "diffeomixture": "VectorDiffeomixture quadrature_scheme_softmaxnormal_quantiles",
    "mixtures": "Independent Mixture MixtureSameFamily",
    "moving": "assign_log_moving_mean_exp assign_moving_mean_variance moving_mean_variance",
    "normals": """
        MultivariateNormalDiag MultivariateNormalDiagPlusLowRank MultivariateNormalTriL
        MultivariateNormalDiagWithSoftplusScale MultivariateNormalFullCovariance
    """,
    "poisson_lognormal": """
        PoissonLogNormalQuadratureCompound quadrature_scheme_lognormal_gauss_hermite
        quadrature_scheme_lognormal_quantiles
    """,
    "reshaping": "BatchReshape",
    "statistics": "SeedStream auto_correlation percentile",
    "transformed": "ConditionalDistribution ConditionalTransformedDistribution",
    "warped": "Kumaraswamy SinhArcsinh VectorSinhArcsinhDiag",
    "wishart": "WishartCholesky WishartFull",
}
_BIJECTOR_FILES = {
    "batch_normalization": "BatchNormalization",
    "composed_bijectors": "Chain ConditionalBijector Inline Invert",
    "flows": """
        MaskedAutoregressiveFlow RealNVP masked_autoregressive_default_template masked_dense
        real_nvp_default_template
    """,
    "matrix_bijectors": """
        CholeskyOuterProduct FillTriangular MatrixInverseTriL ScaleTriL TransformDiagonal
    """,
    "reshaping": "Reshape",
    "scalar_bijectors": """
        AbsoluteValue AffineScalar Exp Gumbel Kumaraswamy PowerTransform Sigmoid SinhArcsinh
        Softplus Softsign Square
    """,
    "vector_bijectors": "Affine AffineLinearOperator Ordered Permute SoftmaxCentered",
}
_EAGER_FILES = {
    "execution": "Iterator",
    "network": "Network Sequential restore_network_checkpoint save_network_checkpoint",
    "saver": "Saver get_optimizer_variables restore_variables_on_create",
}
_EDITOR_FILES = {
    "edit": """
        bypass connect detach detach_control_inputs detach_control_outputs detach_inputs
        detach_outputs
    """,
    "handlers": """
        assign_renamed_collections_handler copy_op_handler keep_t_if_possible_handler
        replace_t_with_placeholder_handler transform_op_if_inside_handler
    """,
    "naming": "make_placeholder_from_dtype_and_shape make_placeholder_from_tensor placeholder_name",
    "reroute": """
        add_control_inputs remove_control_inputs reroute_inputs reroute_ios reroute_outputs
        reroute_ts swap_inputs swap_ios swap_outputs swap_ts
    """,
    "select": """
        compute_boundary_ts filter_ops filter_ops_from_regex filter_ts filter_ts_from_regex
        get_backward_walk_ops get_forward_walk_ops get_name_scope_ops get_walks_intersection_ops
        get_walks_union_ops select_ops select_ops_and_ts select_ts can_be_regex check_cios
        get_ops_ios get_within_boundary_ops make_regex
    """,
    "subgraph": "SubGraphView make_view make_view_from_scope",
    "transform": "Transformer TransformerInfo copy copy_with_input_replacements graph_replace",
    "util": """
        ControlOutputs get_consuming_ops get_generating_ops get_tensors make_list_of_op
        make_list_of_t
    """,
}
_EDITOR_UTIL_FILES = {
    "naming": "scope_basename scope_dirname scope_finalize",
    "util": "ListView check_graphs get_unique_graph is_iterable",
}
_IMAGE_FILES = {
    "components": "connected_components",
    "geometry": """
        angles_to_projective_transforms compose_transforms flat_transforms_to_matrices
        matrices_to_flat_transforms rotate transform translate translations_to_projective_transforms
    """,
    "matching": "bipartite_match",
    "warps": "dense_image_warp interpolate_spline sparse_image_warp",
}


def _from_files(module: str, package: str, files: dict[str, str]) -> dict[str, str]:
    return {
        path: target
        for file, names in files.items()
        for path, target in from_module(module, f"{package}.{file}", names).items()
    }


MOVED = {
    **_from_files("contrib.distributions", _DISTRIBUTIONS, _DISTRIBUTION_FILES),
    **_from_files(_BIJECTORS, _DISTRIBUTIONS, _BIJECTOR_FILES),
    **_from_files("contrib.eager", _EAGER, _EAGER_FILES),
    **_from_files("contrib.graph_editor", f"{_OURS}.graph_editor", _EDITOR_FILES),
    **_from_files("contrib.graph_editor.util", f"{_OURS}.graph_editor", _EDITOR_UTIL_FILES),
    **from_module("contrib.graph_editor.tests.match", f"{_OURS}.graph_editor.match", """
        OpMatcher op_type
    """),
    "python.ops.distributions.transformed_distribution.TransformedDistribution":
        f"{_DISTRIBUTIONS}.transformed:TransformedDistribution",
    "contrib.distributions.python.ops.mvn_linear_operator.MultivariateNormalLinearOperator":
        f"{_DISTRIBUTIONS}.normals:MultivariateNormalLinearOperator",
    "contrib.distributions.python.ops.bijectors.weibull.Weibull":
        f"{_DISTRIBUTIONS}.scalar_bijectors:Weibull",
    "python.eager.context.list_devices": f"{_EAGER}.execution:list_devices",
    **from_module("contrib.eager", f"{_PYTHON}.eager.context", """
        ASYNC DEVICE_PLACEMENT_EXPLICIT DEVICE_PLACEMENT_SILENT DEVICE_PLACEMENT_WARN SYNC
    """),
    **from_module("python.eager.execution_callbacks", f"{_EAGER}.callbacks", """
        ExecutionCallback InfOrNanError add_execution_callback clear_execution_callbacks errstate
        inf_callback inf_nan_callback nan_callback seterr
    """),
    **from_module("contrib.eager.python.evaluator", f"{_EAGER}.evaluator", """
        Evaluator SparseSoftmaxEvaluator
    """),
    **from_module("contrib.eager.metrics", f"{_EAGER}.metrics", """
        Accuracy BinaryAccuracy CategoricalAccuracy Mean Metric SparseAccuracy
    """),
    **{
        f"{_SUMMARIES}.{old}": f"tensorflow.{_SUMMARIES}:{new}|tensorflow.{_SUMMARIES}:{old}"
        for old, new in [
            ("flush", "legacy_raw_flush"),
            ("graph", "graph_v1"),
            ("should_record_summaries", "_legacy_contrib_should_record_summaries"),
        ]
    },
    **from_module("contrib.checkpoint", f"{_OURS}.checkpoint", """
        NumpyState PythonStateWrapper UniqueNameTracker split_dependency
    """),
    **from_module("python.training.checkpointable.util", f"{_OURS}.checkpoint", """
        CheckpointableSaver
    """),
    **from_module("contrib.testing", f"{_OURS}.testing", """
        FakeSummaryWriter assert_summary latest_event_file latest_events latest_summaries
        simple_values_from_events to_summary_proto
    """),
    **from_module("contrib.compiler.jit", f"{_PYTHON}.compiler.xla.jit", "experimental_jit_scope"),
    **_from_files("contrib.image", f"{_OURS}.image", _IMAGE_FILES),
    **from_module("contrib.image.python.ops.distort_image_ops", f"{_OURS}.image.colours", """
        adjust_hsv_in_yiq random_hsv_in_yiq
    """),
    **from_module("contrib.memory_stats", f"{_OURS}.memory_stats", "BytesInUse MaxBytesInUse"),
    **from_module("contrib.nn.python.ops.fwd_gradients", f"{_OURS}.nn", "fwd_gradients"),
    **from_module("contrib.nn", f"{_OURS}.nn", """
        alpha_dropout deprecated_flipped_sigmoid_cross_entropy_with_logits
        deprecated_flipped_softmax_cross_entropy_with_logits sampled_sparse_softmax_loss
        deprecated_flipped_sparse_softmax_cross_entropy_with_logits scaled_softplus
        rank_sampled_softmax_loss
    """),
    **from_module("python.ops.nn_ops", f"{_OURS}.nn", "conv1d_transpose"),
    **from_module("contrib.sparsemax", f"{_OURS}.nn", "sparsemax sparsemax_loss"),
    **from_module(_PROJECTOR, f"{_OURS}.projector", """
        DESCRIPTOR EmbeddingInfo ProjectorConfig SpriteMetadata visualize_embeddings
    """),
}

ALIASES = {
    "contrib.testing.python.framework.util_test": "contrib.testing",
    "contrib.graph_editor.ph": "contrib.graph_editor.make_placeholder_from_dtype_and_shape",
    "contrib.graph_editor.sgv": "contrib.graph_editor.make_view",
    "contrib.graph_editor.sgv_scope": "contrib.graph_editor.make_view_from_scope",
    # The view would find these by itself. With a row, their modules count as supported.
    "contrib.autograph.convert": "python.autograph.impl.api.convert",
    "contrib.deprecated.scalar_summary": "python.ops.logging_ops.scalar_summary",
    "contrib.staging.StagingArea": "python.ops.data_flow_ops.StagingArea",
    "contrib.summary.scalar": f"{_SUMMARIES}.scalar",
    "contrib.util.constant_value": "python.framework.tensor_util.constant_value",
}

# Their names have survived, with other parameters or another meaning.
REFUSED = set("""
    contrib.autograph.ConversionOptions contrib.autograph.converted_call
    contrib.eager.enable_remote_eager_execution contrib.eager.set_server_def
    contrib.keras.utils.squeeze_or_expand_dimensions contrib.quantization.deprecated_endpoints
""".split())

ADVICE = spread({
    "contrib.autograph": "Use tf.contrib.autograph.convert, or tf.autograph.to_graph.",
    "contrib.bayesflow contrib.distributions":
        "The nearest replacement is the tensorflow-probability package.",
    "contrib.checkpoint": "Use tf.train.Checkpoint.",
    "contrib.compiler.xla": "Use tf.contrib.compiler.jit.experimental_jit_scope.",
    "contrib.distributions.quadrature_scheme_softmaxnormal_gauss_hermite":
        "It failed on 1.13.1 too. Use quadrature_scheme_softmaxnormal_quantiles.",
    "contrib.eager.enable_remote_eager_execution contrib.eager.set_server_def":
        "Use tf.config.experimental_connect_to_cluster of TensorFlow 2.",
    "contrib.factorization": "The nearest replacement is the scikit-learn package.",
    "contrib.ffmpeg": "Decode with tf.audio.decode_wav, or with another library in a tf.py_func.",
    "contrib.graph_editor": "Use the functions of tf.contrib.graph_editor itself.",
    "contrib.image": "Compute it with NumPy, in a tf.py_func.",
    "contrib.keras.utils.squeeze_or_expand_dimensions": "Use tf.squeeze or tf.expand_dims.",
    "contrib.memory_stats": "Use tf.config.experimental.get_memory_info of TensorFlow 2.",
    "contrib.optimizer_v2": "Use the optimizer of the same name in tf.train.",
    "contrib.quantization": "Use the op of the same name in tf, tf.nn or tf.raw_ops.",
    "contrib.quantize": "The nearest replacement is the tensorflow-model-optimization package.",
    "contrib.saved_model": "Use Model.save, or tf.saved_model.simple_save.",
    "contrib.summary.create_db_writer": "Use create_file_writer.",
})
