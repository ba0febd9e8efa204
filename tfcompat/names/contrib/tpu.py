"""The rows of `tf.contrib.tpu`."""

from tfcompat.names.rows import from_module, namesakes

MOVED = {
    **from_module("contrib.tpu", "tensorflow_estimator.python.estimator.tpu.tpu_config", """
        InputPipelineConfig RunConfig TPUConfig
    """),
    **from_module("contrib.tpu", "tensorflow_estimator.python.estimator.tpu.tpu_estimator", """
        TPUEstimator TPUEstimatorSpec
    """),
    **from_module("contrib.tpu", "tensorflow.python.tpu.tpu_optimizer", "CrossShardOptimizer"),
    **from_module("contrib.tpu", "tensorflow.python.tpu.bfloat16", "bfloat16_scope"),
    **from_module("contrib.tpu", "tensorflow.python.tpu.tpu_feed", "InfeedQueue"),
    **from_module("contrib.tpu", "tensorflow.python.tpu.training_loop", "repeat while_loop"),
    **from_module("contrib.tpu", "tensorflow.python.tpu.tpu", """
        batch_parallel core initialize_system replicate rewrite shard shutdown_system
    """),
    **from_module("contrib.tpu", "tensorflow.python.tpu.ops.tpu_ops", """
        cross_replica_sum infeed_dequeue infeed_dequeue_tuple infeed_enqueue infeed_enqueue_tuple
        outfeed_dequeue outfeed_dequeue_tuple outfeed_enqueue outfeed_enqueue_tuple
    """),
    "contrib.tpu.outside_compilation":
        "tensorflow.python.tpu.tpu_replication:outside_compilation"
        "|tensorflow.python.tpu.tpu:outside_compilation",
    "contrib.tpu.python.tpu.tpu.TPUReplicateContext":
        "tensorflow.python.tpu.tpu_replication:TPUReplicateContext"
        "|tensorflow.python.tpu.tpu:TPUReplicateContext",
    "contrib.tpu.python.tpu.tpu._OUTSIDE_COMPILATION_ATTR":
        "tensorflow.python.tpu.tpu_replication:_OUTSIDE_COMPILATION_ATTR"
        "|tensorflow.python.tpu.tpu:_OUTSIDE_COMPILATION_ATTR",
    "contrib.tpu.python.tpu.tpu._TPU_REPLICATE_ATTR":
        "tensorflow.python.tpu.tpu_replication:_TPU_REPLICATE_ATTR"
        "|tensorflow.python.tpu.tpu:_TPU_REPLICATE_ATTR",
    **from_module("contrib.tpu.python.tpu.tpu_context", "tfcompat.contrib.tpu.estimator", """
        _get_tpu_context
    """),
}

MODULE_HOMES = {
    "contrib.tpu.proto": "tensorflow.core.protobuf.tpu",
    "contrib.tpu.python.ops.tpu_ops": "tensorflow.python.tpu.ops.tpu_ops",
    "contrib.tpu.python.tpu.session_support": "tfcompat.contrib.tpu.heartbeats",
    **namesakes("contrib.tpu.python.tpu", "tensorflow_estimator.python.estimator.tpu", """
        error_handling tpu_config tpu_context tpu_estimator util
    """),
    **namesakes("contrib.tpu.python.tpu", "tensorflow.python.tpu", """
        tensor_tracer tpu tpu_feed tpu_function tpu_sharding
    """),
}

ADVICE = {
    "contrib.tpu": "Run with use_tpu=False, or use tf.distribute.TPUStrategy of TensorFlow 2.",
    "contrib.tpu.AsyncCheckpointSaverHook": "Use tf.train.CheckpointSaverHook.",
}
