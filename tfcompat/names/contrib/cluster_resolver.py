"""The rows of `tf.contrib.cluster_resolver`."""

from tfcompat.names.rows import spread

ADAPTED = spread({
    """python.distribute.cluster_resolver.cluster_resolver.SimpleClusterResolver
       python.distribute.cluster_resolver.cluster_resolver.UnionClusterResolver
       python.distribute.cluster_resolver.tfconfig_cluster_resolver.TFConfigClusterResolver
       python.distribute.cluster_resolver.kubernetes_cluster_resolver.KubernetesClusterResolver""":
        "tfcompat.contrib.cluster_resolver:with_task_index",
    "python.distribute.cluster_resolver.tpu_cluster_resolver.TPUClusterResolver":
        "tfcompat.contrib.cluster_resolver:tpu_resolver",
})

# It now reads other variables of Slurm.
REFUSED = {"contrib.cluster_resolver.SlurmClusterResolver"}

ADVICE = {
    "contrib.cluster_resolver.SlurmClusterResolver":
        "Use tf.distribute.cluster_resolver.SlurmClusterResolver of TensorFlow 2.",
}
