"""The parts of tf.contrib that tf-slim carries on, and what it has left out of them."""

from __future__ import annotations

from tfcompat.names.rows import from_module, spread

_FRAMEWORK, _LAYERS = "tfcompat.contrib.framework", "tfcompat.contrib.layers"
_COLUMNS = f"{_LAYERS}.columns"
_NEST = "tensorflow.python.util.nest"
_DEEP_OPS = "contrib.framework.python.ops"
_DEEP_LAYERS = "contrib.layers.python.layers"
_DEEP_SLIM = "contrib.slim.python.slim"
_DATA = """
    data_decoder data_provider dataset dataset_data_provider parallel_reader prefetch_queue
    tfexample_decoder
"""
_LOOPS = "evaluation learning model_analyzer queues summaries"
_NETS = "alexnet inception overfeat resnet_utils resnet_v1 resnet_v2 vgg"


def _modules(package: str, home: str, names: str) -> dict[str, str]:
    return {f"{package}.{name}": f"{home}.{name}" for name in names.split()}


MOVED = {
    **from_module("contrib.framework", "tf_slim.ops.arg_scope", """
        add_arg_scope arg_scope arg_scoped_arguments current_arg_scope has_arg_scope
    """),
    **from_module("contrib.framework", "tf_slim.ops.variables", """
        VariableDeviceChooser add_model_variable assert_global_step assert_or_get_global_step
        assign_from_checkpoint_fn assign_from_values assign_from_values_fn
        create_global_step filter_variables get_global_step get_local_variables get_model_variables
        get_or_create_global_step get_trainable_variables get_unique_variable
        get_variable_full_name get_variables get_variables_by_name get_variables_by_suffix
        get_variables_to_restore global_variable local_variable model_variable variable
    """),
    **from_module("contrib.framework", "tf_slim.ops.framework_ops", """
        get_graph_from_inputs get_name_scope
    """),
    **from_module("contrib.framework", f"{_FRAMEWORK}.calls", "CriticalSection py_func"),
    **from_module("contrib.framework", f"{_FRAMEWORK}.checkpoints", """
        assign_from_checkpoint init_from_checkpoint list_variables load_and_remap_matrix_initializer
        load_checkpoint load_embedding_initializer load_linear_multiclass_bias_initializer
        load_variable load_variable_slot_initializer
    """),
    **from_module("contrib.framework", f"{_FRAMEWORK}.graphs", "fuse_op get_placeholders"),
    **from_module("contrib.framework", f"{_FRAMEWORK}.tensors", """
        assert_scalar_int reduce_sum_n remove_squeezable_dimensions with_same_shape with_shape
        zero_initializer
    """),
    "contrib.framework.nest.flatten": f"{_NEST}:flatten",
    "contrib.framework.nest.is_sequence": f"{_NEST}:is_nested",
    **from_module(f"{_DEEP_OPS}.audio_ops", "tensorflow.python.ops.gen_audio_ops", """
        audio_spectrogram decode_wav encode_wav mfcc
    """),

    "nn.moments": "tfcompat.adapters.moments:moments",
    **from_module("contrib.layers", f"{_LAYERS}.crosses", "SPARSE_FEATURE_CROSS_DEFAULT_HASH_KEY"),
    **from_module("contrib.layers", f"{_LAYERS}.targets", "multi_class_target regression_target"),
    **from_module("contrib.slim", f"{_LAYERS}.targets", """
        ProblemType binary_svm_target get_default_binary_metrics_for_eval
    """),
    **from_module("contrib.layers", f"{_LAYERS}.embeddings", """
        bow_encoder embed_sequence embedding_lookup_unique safe_embedding_lookup_sparse
    """),
    **from_module("contrib.layers", f"{_LAYERS}.normalization", "layer_norm"),
    **from_module("contrib.layers", f"{_COLUMNS}.embedded", """
        embedding_column one_hot_column scattered_embedding_column shared_embedding_columns
    """),
    **from_module("contrib.layers", f"{_COLUMNS}.models", """
        input_from_feature_columns joint_weighted_sum_from_feature_columns
        sequence_input_from_feature_columns weighted_sum_from_feature_columns
    """),
    **from_module("contrib.layers", f"{_COLUMNS}.numeric", """
        bucketized_column crossed_column infer_real_valued_columns real_valued_column
    """),
    **from_module("contrib.layers", f"{_COLUMNS}.parsing", """
        check_feature_columns create_feature_spec_for_parsing
        make_place_holder_tensors_for_base_features parse_feature_columns_from_examples
        parse_feature_columns_from_sequence_examples transform_features
    """),
    **from_module("contrib.layers", f"{_COLUMNS}.sparse", """
        sparse_column_with_hash_bucket sparse_column_with_integerized_feature
        sparse_column_with_keys sparse_column_with_vocabulary_file weighted_sparse_column
    """),
    **{
        path: target
        for file, classes in {
            "base": "_FeatureColumn",
            "embedded": "_EmbeddingColumn _OneHotColumn _ScatteredEmbeddingColumn",
            "numeric": "_BucketizedColumn _CrossedColumn _RealValuedColumn",
            "sparse": """_SparseColumn _SparseColumnHashed _SparseColumnIntegerized
                _SparseColumnKeys _SparseColumnVocabulary _WeightedSparseColumn""",
        }.items()
        for path, target in from_module(
            f"{_DEEP_LAYERS}.feature_column", f"{_COLUMNS}.{file}", classes
        ).items()
    },

    **from_module("contrib.slim", "tf_slim.layers", "adaptive_clipping_fn bucketize pool"),
    **from_module("contrib.slim", "tf_slim.layers.summaries", """
        summarize_biases summarize_variables summarize_weights
    """),
    **from_module("contrib.slim", "tf_slim.ops.arg_scope", "arg_scope_func_key"),
    **from_module("contrib.slim", f"{_FRAMEWORK}.calls", "experimental"),
    **from_module(
        "contrib.slim", f"{_LAYERS}.embeddings",
        "embedding_lookup_sparse_with_distributed_aggregation",
    ),
    **from_module("contrib.slim", f"{_LAYERS}.scattered", """
        scattered_embedding_lookup scattered_embedding_lookup_sparse
    """),
    **from_module("contrib.slim", f"{_LAYERS}.crosses", "sparse_feature_cross"),
}

ALIASES = {
    "contrib.metrics.confusion_matrix": "confusion_matrix",
}

MODULE_HOMES = {
    "contrib.layers": "tf_slim.layers",
    "contrib.layers.summaries": "tf_slim.layers.summaries",
    "contrib.layers.python.ops.bucketization_op": "tf_slim.layers.bucketization_op",
    "contrib.layers.python.ops.sparse_ops": "tf_slim.layers.sparse_ops",
    **_modules(_DEEP_LAYERS, "tf_slim.layers", """
        initializers layers normalization optimizers regularizers rev_block_lib summaries utils
    """),
    f"{_DEEP_LAYERS}.embedding_ops": f"{_LAYERS}.embeddings",
    f"{_DEEP_LAYERS}.feature_column_ops": f"{_COLUMNS}.models",
    f"{_DEEP_OPS}.critical_section_ops": "tensorflow.python.ops.critical_section_ops",
    **_modules(_DEEP_OPS, "tf_slim.ops", "arg_scope variables"),
    "contrib.losses": "tf_slim.losses.loss_ops",
    "contrib.losses.python.losses.loss_ops": "tf_slim.losses.loss_ops",
    **spread({
        "contrib.losses.metric_learning contrib.losses.python.metric_learning.metric_loss_ops":
            "tf_slim.losses.metric_learning",
    }),
    "contrib.metrics": "tf_slim.metrics",
    **_modules("contrib.metrics.python.ops", "tf_slim.metrics", "histogram_ops metric_ops"),
    **_modules("contrib.slim", "tf_slim", _LOOPS),
    **_modules("contrib.slim", "tf_slim.data", _DATA),
    **_modules("contrib.slim.nets", "tf_slim.nets", _NETS),
    **_modules(_DEEP_SLIM, "tf_slim", _LOOPS),
    **_modules(f"{_DEEP_SLIM}.data", "tf_slim.data", f"{_DATA} test_utils"),
    **_modules(f"{_DEEP_SLIM}.nets", "tf_slim.nets", _NETS),
    **_modules(f"{_DEEP_SLIM}.nets", "tf_slim.nets", "inception_v1 inception_v2 inception_v3"),
}

ADAPTED = spread({
    """contrib.layers.optimize_loss contrib.slim.learning.create_train_op
       contrib.training.create_train_op""": "tfcompat.companions.slim:reports_loss_before_step",
    "contrib.layers.GDN contrib.layers.gdn": "tfcompat.companions.slim:with_gdn_gradient",
})

SIGNATURES = {
    "contrib.slim.nets.inception.inception_v3": """
        inputs num_classes is_training dropout_keep_prob min_depth depth_multiplier prediction_fn
        spatial_squeeze reuse scope
    """,
}

ADVICE = spread({
    "contrib.framework contrib.layers contrib.losses contrib.metrics contrib.slim":
        "The tf-slim package does not have it either.",
    f"{_DEEP_OPS}.prettyprint_ops": "Use tf.print.",
})
