"""`tf.contrib.slim`, most of which the tf-slim package carries on."""

from tfcompat.names.rows import from_files, from_module, namesakes

MOVED = {
    **from_files("contrib.slim", "tfcompat.contrib.layers", {
        "targets": "ProblemType binary_svm_target get_default_binary_metrics_for_eval",
        "embeddings": "embedding_lookup_sparse_with_distributed_aggregation",
        "scattered": "scattered_embedding_lookup scattered_embedding_lookup_sparse",
        "crosses": "sparse_feature_cross",
    }),
    **from_module("contrib.slim", "tf_slim.layers", "adaptive_clipping_fn bucketize pool"),
    **from_module("contrib.slim", "tf_slim.layers.summaries", """
        summarize_biases summarize_variables summarize_weights
    """),
    **from_module("contrib.slim", "tf_slim.ops.arg_scope", "arg_scope_func_key"),
    **from_module("contrib.slim", "tfcompat.contrib.framework.calls", "experimental"),
}

MODULE_HOMES = {
    **namesakes("contrib.slim", "tf_slim", "evaluation learning model_analyzer queues summaries"),
    **namesakes("contrib.slim", "tf_slim.data", """
        data_decoder data_provider dataset dataset_data_provider parallel_reader prefetch_queue
        tfexample_decoder
    """),
    **namesakes("contrib.slim.nets", "tf_slim.nets", """
        alexnet inception overfeat resnet_utils resnet_v1 resnet_v2 vgg
    """),
    **namesakes("contrib.slim.python.slim", "tf_slim", """
        evaluation learning model_analyzer queues summaries
    """),
    **namesakes("contrib.slim.python.slim.data", "tf_slim.data", """
        data_decoder data_provider dataset dataset_data_provider parallel_reader prefetch_queue
        tfexample_decoder test_utils
    """),
    **namesakes("contrib.slim.python.slim.nets", "tf_slim.nets", """
        alexnet inception overfeat resnet_utils resnet_v1 resnet_v2 vgg inception_v1 inception_v2
        inception_v3
    """),
}

ADAPTED = {
    "contrib.slim.learning.create_train_op": "tfcompat.companions.slim:reports_loss_before_step",
}

SIGNATURES = {
    "contrib.slim.nets.inception.inception_v3": """
        inputs num_classes is_training dropout_keep_prob min_depth depth_multiplier prediction_fn
        spatial_squeeze reuse scope
    """,
}

ADVICE = {
    "contrib.slim": "The tf-slim package does not have it either.",
}
