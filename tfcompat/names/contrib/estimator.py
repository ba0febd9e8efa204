"""The rows of `tf.contrib.estimator`."""

from tfcompat.names.rows import from_files, from_module, namesakes, spread

MOVED = {
    **from_module("contrib.estimator", "tensorflow_estimator.python.estimator.early_stopping", """
        make_early_stopping_hook read_eval_metrics stop_if_higher_hook stop_if_lower_hook
        stop_if_no_decrease_hook stop_if_no_increase_hook
    """),
    **from_module("contrib.estimator", "tensorflow_estimator.python.estimator.extenders", """
        add_metrics
    """),
    **from_module("contrib.estimator", "tensorflow_estimator.python.estimator.model_fn", """
        call_logit_fn
    """),
    **from_module(
        "contrib.estimator",
        "tensorflow_estimator.python.estimator.canned.saved_model_estimator",
        "SavedModelEstimator",
    ),
    **from_files("contrib.estimator", "tfcompat.contrib.estimator", {
        "heads": """
            binary_classification_head logistic_regression_head multi_class_head multi_label_head
            poisson_regression_head regression_head
        """,
        "layer_annotations": "DNNClassifierWithLayerAnnotations DNNRegressorWithLayerAnnotations",
        "multi_head": "multi_head",
        "rnn": "RNNClassifier RNNEstimator",
        "towers": "TowerOptimizer replicate_model_fn",
        "extenders": """
            clip_gradients_by_norm export_all_saved_models export_saved_model_for_mode
            forward_features
        """,
    }),
    **from_module(
        "contrib.estimator.python.estimator.dnn_with_layer_annotations",
        "tfcompat.contrib.estimator.layer_annotations",
        "LayerAnnotationsCollectionNames",
    ),
}

MODULE_HOMES = {
    "contrib.estimator.python.estimator.early_stopping":
        "tensorflow_estimator.python.estimator.early_stopping",
    "contrib.estimator.python.estimator.head": "tfcompat.contrib.estimator.heads",
    **namesakes("contrib.estimator.python.estimator", "tfcompat.contrib.estimator", """
        multi_head rnn
    """),
}

ADVICE = spread({
    "contrib.estimator": "tensorflow-estimator no longer has it.",
    """contrib.estimator.boosted_trees_classifier_train_in_memory
       contrib.estimator.boosted_trees_regressor_train_in_memory""":
        "Its kernels have left TensorFlow. The nearest replacement is the ydf package.",
})
