"""Estimators, and the parts of tf.contrib that serve them."""

from __future__ import annotations

from tfcompat.names.rows import from_module, spread, under

_PACKAGE = "tfcompat.companions.estimator.package"
_SOURCES = "tensorflow_estimator.python.estimator"
_OURS = "tfcompat.contrib.estimator"
_PYTHON = "tensorflow.python"
_TPU = f"{_PYTHON}.tpu"
_OLD_TPU = "contrib.tpu.python.tpu"
_RESOLVERS = "python.distribute.cluster_resolver"
_LEARN = "contrib.learn.python.learn"

MOVED = {
    **spread({
        "keras.estimator.model_to_estimator python.estimator.keras.model_to_estimator":
            "tfcompat.companions.estimator.keras:model_to_estimator",
        "python.estimator.estimator._verify_model_fn_args":
            f"{_SOURCES}.model_fn:verify_model_fn_args",
        "python.estimator.util.MultiHostDatasetInitializerHook":
            f"{_SOURCES}.tpu.util:MultiHostDatasetInitializerHook",
        "python.distribute.cross_device_ops.ReductionToOneDeviceCrossDeviceOps":
            f"{_PYTHON}.distribute.cross_device_ops:ReductionToOneDevice",
        "python.distribute.cross_device_ops.AllReduceCrossDeviceOps":
            "tfcompat.contrib.distribute:AllReduceCrossDeviceOps",
    }),
    **from_module("python.estimator.model_fn", _PACKAGE, "EXPORT_TAG_MAP"),
    **from_module(
        "python.estimator.model_fn", f"{_SOURCES}.export.export_lib", "export_outputs_for_mode"
    ),
    **from_module("python.estimator.export.export", f"{_SOURCES}.export.export_lib", """
        build_all_signature_defs get_temp_export_dir get_timestamped_export_dir
    """),
    **from_module("contrib.estimator", f"{_SOURCES}.early_stopping", """
        make_early_stopping_hook read_eval_metrics stop_if_higher_hook stop_if_lower_hook
        stop_if_no_decrease_hook stop_if_no_increase_hook
    """),
    **from_module("contrib.estimator", f"{_SOURCES}.extenders", "add_metrics"),
    **from_module("contrib.estimator", f"{_SOURCES}.model_fn", "call_logit_fn"),
    **from_module(
        "contrib.estimator", f"{_SOURCES}.canned.saved_model_estimator", "SavedModelEstimator"
    ),
    **from_module("contrib.estimator", f"{_OURS}.heads", """
        binary_classification_head logistic_regression_head multi_class_head multi_label_head
        poisson_regression_head regression_head
    """),
    **from_module("contrib.estimator", f"{_OURS}.layer_annotations", """
        DNNClassifierWithLayerAnnotations DNNRegressorWithLayerAnnotations
    """),
    **from_module(
        "contrib.estimator.python.estimator.dnn_with_layer_annotations",
        f"{_OURS}.layer_annotations", "LayerAnnotationsCollectionNames",
    ),
    **from_module("contrib.estimator", f"{_OURS}.multi_head", "multi_head"),
    **from_module("contrib.estimator", f"{_OURS}.rnn", "RNNClassifier RNNEstimator"),
    **from_module("contrib.estimator", f"{_OURS}.towers", "TowerOptimizer replicate_model_fn"),
    **from_module("contrib.estimator", f"{_OURS}.extenders", """
        clip_gradients_by_norm export_all_saved_models export_saved_model_for_mode forward_features
    """),
    **from_module("contrib.learn", f"{_OURS}.run_config", "RunConfig TaskType"),
    **from_module(f"{_LEARN}.estimators.run_config", f"{_OURS}.run_config", """
        ClusterConfig Environment
    """),
    **from_module("contrib.learn", f"{_OURS}.experiment", "Experiment"),
    **from_module("contrib.learn", f"{_OURS}.interfaces", "Evaluable Trainable"),
    **from_module("contrib.learn", f"{_OURS}.export_strategy", """
        ExportStrategy make_export_strategy
    """),
    **from_module("contrib.learn.learn_runner", f"{_OURS}.learn_runner", "run tune"),
    **from_module("contrib.predictor", "tfcompat.contrib.predictor", """
        from_estimator from_saved_model
    """),
    **from_module("contrib.distribute", "tfcompat.contrib.distribute", """
        MirroredStrategy OneDeviceStrategy
    """),
    **from_module("contrib.feature_column", f"{_PYTHON}.feature_column.sequence_feature_column", """
        sequence_categorical_column_with_hash_bucket sequence_categorical_column_with_identity
        sequence_categorical_column_with_vocabulary_file
        sequence_categorical_column_with_vocabulary_list sequence_numeric_column
    """),
    **from_module(
        "contrib.feature_column", "tfcompat.contrib.sequence_columns", "sequence_input_layer"
    ),
    **from_module(
        "contrib.feature_column.python.feature_column.sequence_feature_column",
        f"{_PYTHON}.feature_column.sequence_feature_column", "concatenate_context_input",
    ),
    **from_module("contrib.tpu", f"{_SOURCES}.tpu.tpu_config", """
        InputPipelineConfig RunConfig TPUConfig
    """),
    **from_module("contrib.tpu", f"{_SOURCES}.tpu.tpu_estimator", "TPUEstimator TPUEstimatorSpec"),
    **from_module("contrib.tpu", f"{_TPU}.tpu_optimizer", "CrossShardOptimizer"),
    **from_module("contrib.tpu", f"{_TPU}.bfloat16", "bfloat16_scope"),
    **from_module("contrib.tpu", f"{_TPU}.tpu_feed", "InfeedQueue"),
    **from_module("contrib.tpu", f"{_TPU}.training_loop", "repeat while_loop"),
    **from_module("contrib.tpu", f"{_TPU}.tpu", """
        batch_parallel core initialize_system replicate rewrite shard shutdown_system
    """),
    **from_module("contrib.tpu", f"{_TPU}.ops.tpu_ops", """
        cross_replica_sum infeed_dequeue infeed_dequeue_tuple infeed_enqueue infeed_enqueue_tuple
        outfeed_dequeue outfeed_dequeue_tuple outfeed_enqueue outfeed_enqueue_tuple
    """),
    **{
        f"{module}.{name}": f"{_TPU}.tpu_replication:{name}|{_TPU}.tpu:{name}"
        for module, name in [
            ("contrib.tpu", "outside_compilation"),
            (f"{_OLD_TPU}.tpu", "TPUReplicateContext"),
            (f"{_OLD_TPU}.tpu", "_OUTSIDE_COMPILATION_ATTR"),
            (f"{_OLD_TPU}.tpu", "_TPU_REPLICATE_ATTR"),
        ]
    },
    **from_module(f"{_OLD_TPU}.tpu_context", "tfcompat.contrib.tpu.estimator", "_get_tpu_context"),
}

MODULE_HOMES = {
    "estimator": f"{_PACKAGE}:api",
    "python.estimator": f"{_PACKAGE}:sources",
    "python.estimator.keras": f"{_SOURCES}.keras_lib|{_SOURCES}.keras",
    "contrib.estimator.python.estimator.early_stopping": f"{_SOURCES}.early_stopping",
    "contrib.estimator.python.estimator.head": f"{_OURS}.heads",
    "contrib.estimator.python.estimator.multi_head": f"{_OURS}.multi_head",
    "contrib.estimator.python.estimator.rnn": f"{_OURS}.rnn",
    **spread({
        under("contrib.predictor", "core_estimator_predictor predictor saved_model_predictor"):
            "tfcompat.contrib.predictor",
    }),
    # Early releases of TensorFlow 2 hide this package behind a module of the same name.
    "python.feature_column": f"{_PYTHON}.feature_column",
    "contrib.tpu.proto": "tensorflow.core.protobuf.tpu",
    "contrib.tpu.python.ops.tpu_ops": f"{_TPU}.ops.tpu_ops",
    f"{_OLD_TPU}.session_support": "tfcompat.contrib.tpu.heartbeats",
    **{
        f"{_OLD_TPU}.{name}": f"{_SOURCES}.tpu.{name}"
        for name in "error_handling tpu_config tpu_context tpu_estimator util".split()
    },
    **{
        f"{_OLD_TPU}.{name}": f"{_TPU}.{name}"
        for name in "tensor_tracer tpu tpu_feed tpu_function tpu_sharding".split()
    },
}

ADAPTED = spread({
    "distribute.ReplicaContext": "tfcompat.contrib.distribute:replica_context_class",
    "estimator.inputs.pandas_input_fn": "tfcompat.companions.estimator.inputs:with_text_as_objects",
    under(_RESOLVERS, """
        cluster_resolver.SimpleClusterResolver cluster_resolver.UnionClusterResolver
        tfconfig_cluster_resolver.TFConfigClusterResolver
        kubernetes_cluster_resolver.KubernetesClusterResolver
    """): "tfcompat.contrib.cluster_resolver:with_task_index",
    f"{_RESOLVERS}.tpu_cluster_resolver.TPUClusterResolver":
        "tfcompat.contrib.cluster_resolver:tpu_resolver",
})

# The first now reads other variables of Slurm, and the second takes a replica for a device.
REFUSED = {"contrib.cluster_resolver.SlurmClusterResolver", "contrib.distribute.UpdateContext"}

ADVICE = spread({
    "contrib.cluster_resolver.SlurmClusterResolver":
        "Use tf.distribute.cluster_resolver.SlurmClusterResolver of TensorFlow 2.",
    "contrib.distribute.UpdateContext": "Use the `update` method of the strategy.",
    "estimator python.estimator contrib.estimator": "tensorflow-estimator no longer has it.",
    """estimator.BoostedTreesClassifier estimator.BoostedTreesRegressor contrib.boosted_trees
       contrib.estimator.boosted_trees_classifier_train_in_memory contrib.tensor_forest
       contrib.estimator.boosted_trees_regressor_train_in_memory""":
        "Its kernels have left TensorFlow. The nearest replacement is the ydf package.",
    "contrib.predictor.from_contrib_estimator": "Export the model, and use from_saved_model.",
    "contrib.distribute": "Use MirroredStrategy in one process, or TF_CONFIG with no strategy.",
    "contrib.tpu": "Run with use_tpu=False, or use tf.distribute.TPUStrategy of TensorFlow 2.",
    "contrib.tpu.AsyncCheckpointSaverHook": "Use tf.train.CheckpointSaverHook.",
})
