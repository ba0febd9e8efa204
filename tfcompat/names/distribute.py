"""The rows of `tf.distribute`."""

ADAPTED = {
    "distribute.ReplicaContext": "tfcompat.contrib.distribute:replica_context_class",
}
