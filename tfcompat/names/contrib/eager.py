"""The rows of `tf.contrib.eager`."""

from tfcompat.names.rows import from_files, from_module, spread

MOVED = {
    **from_files("contrib.eager", "tfcompat.contrib.eager", {
        "execution": "Iterator",
        "network": "Network Sequential restore_network_checkpoint save_network_checkpoint",
        "saver": "Saver get_optimizer_variables restore_variables_on_create",
    }),
    **from_module("python.eager.context", "tfcompat.contrib.eager.execution", "list_devices"),
    **from_module("contrib.eager", "tensorflow.python.eager.context", """
        ASYNC DEVICE_PLACEMENT_EXPLICIT DEVICE_PLACEMENT_SILENT DEVICE_PLACEMENT_WARN SYNC
    """),
    **from_module("python.eager.execution_callbacks", "tfcompat.contrib.eager.callbacks", """
        ExecutionCallback InfOrNanError add_execution_callback clear_execution_callbacks errstate
        inf_callback inf_nan_callback nan_callback seterr
    """),
    **from_module("contrib.eager.python.evaluator", "tfcompat.contrib.eager.evaluator", """
        Evaluator SparseSoftmaxEvaluator
    """),
    **from_module("contrib.eager.metrics", "tfcompat.contrib.eager.metrics", """
        Accuracy BinaryAccuracy CategoricalAccuracy Mean Metric SparseAccuracy
    """),
}

# TensorFlow 2 has kept the spelling, with other parameters or another meaning.
REFUSED = {"contrib.eager.enable_remote_eager_execution", "contrib.eager.set_server_def"}

ADVICE = spread({
    "contrib.eager.enable_remote_eager_execution contrib.eager.set_server_def":
        "Use tf.config.experimental_connect_to_cluster of TensorFlow 2.",
})
