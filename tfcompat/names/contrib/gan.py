"""The rows of `tf.contrib.gan`."""

from tfcompat.names.rows import from_files

_OURS = "tfcompat.contrib.gan"
_METRICS = "contrib.gan.python.eval.python.classifier_metrics"

MOVED = {
    **from_files("contrib.gan.eval", _OURS, {
        "grids": "image_grid image_reshaper",
        "inception": """
            INCEPTION_DEFAULT_IMAGE_SIZE get_graph_def_from_disk get_graph_def_from_resource
            get_graph_def_from_url_tarball preprocess_image run_image_classifier run_inception
        """,
        "scores": """
            frechet_inception_distance inception_score kernel_inception_distance
            kernel_inception_distance_and_std
            classifier_score classifier_score_from_logits
            diagonal_only_frechet_classifier_distance_from_activations frechet_classifier_distance
            frechet_classifier_distance_from_activations kernel_classifier_distance
            kernel_classifier_distance_and_std kernel_classifier_distance_and_std_from_activations
            kernel_classifier_distance_from_activations
            mean_only_frechet_classifier_distance_from_activations
        """,
        "wasserstein": "sliced_wasserstein_distance",
    }),
    **from_files(f"{_METRICS}_impl", _OURS, {
        "inception": """
            INCEPTION_FINAL_POOL INCEPTION_FROZEN_GRAPH INCEPTION_INPUT INCEPTION_OUTPUT
            INCEPTION_URL
        """,
        "scores": "trace_sqrt_product",
    }),
}

ADVICE = {"contrib.gan": "The nearest replacement is the tensorflow-gan package."}
