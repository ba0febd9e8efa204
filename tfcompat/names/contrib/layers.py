"""`tf.contrib.layers`, most of which the tf-slim package carries on."""

from tfcompat.names.rows import from_files, namesakes, spread

MOVED = {
    **from_files("contrib.layers", "tfcompat.contrib.layers", {
        "crosses": "SPARSE_FEATURE_CROSS_DEFAULT_HASH_KEY",
        "targets": "multi_class_target regression_target",
        "embeddings":
            "bow_encoder embed_sequence embedding_lookup_unique safe_embedding_lookup_sparse",
        "normalization": "layer_norm",
        "columns.embedded":
            "embedding_column one_hot_column scattered_embedding_column shared_embedding_columns",
        "columns.models": """
            input_from_feature_columns joint_weighted_sum_from_feature_columns
            sequence_input_from_feature_columns weighted_sum_from_feature_columns
        """,
        "columns.numeric":
            "bucketized_column crossed_column infer_real_valued_columns real_valued_column",
        "columns.parsing": """
            check_feature_columns create_feature_spec_for_parsing
            make_place_holder_tensors_for_base_features parse_feature_columns_from_examples
            parse_feature_columns_from_sequence_examples transform_features
        """,
        "columns.sparse": """
            sparse_column_with_hash_bucket sparse_column_with_integerized_feature
            sparse_column_with_keys sparse_column_with_vocabulary_file weighted_sparse_column
        """,
    }),
    **from_files("contrib.layers.python.layers.feature_column", "tfcompat.contrib.layers", {
        "columns.base": "_FeatureColumn",
        "columns.embedded": "_EmbeddingColumn _OneHotColumn _ScatteredEmbeddingColumn",
        "columns.numeric": "_BucketizedColumn _CrossedColumn _RealValuedColumn",
        "columns.sparse": """
            _SparseColumn _SparseColumnHashed _SparseColumnIntegerized _SparseColumnKeys
            _SparseColumnVocabulary _WeightedSparseColumn
        """,
    }),
}

MODULE_HOMES = {
    "contrib.layers": "tf_slim.layers",
    "contrib.layers.summaries": "tf_slim.layers.summaries",
    **namesakes("contrib.layers.python.ops", "tf_slim.layers", "bucketization_op sparse_ops"),
    **namesakes("contrib.layers.python.layers", "tf_slim.layers", """
        initializers layers normalization optimizers regularizers rev_block_lib summaries utils
    """),
    "contrib.layers.python.layers.embedding_ops": "tfcompat.contrib.layers.embeddings",
    "contrib.layers.python.layers.feature_column_ops": "tfcompat.contrib.layers.columns.models",
}

ADAPTED = spread({
    "contrib.layers.optimize_loss": "tfcompat.companions.slim:reports_loss_before_step",
    "contrib.layers.GDN contrib.layers.gdn": "tfcompat.companions.slim:with_gdn_gradient",
})

ADVICE = {
    "contrib.layers": "The tf-slim package does not have it either.",
}
