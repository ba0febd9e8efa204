"""The rows of `tf.contrib.learn`."""

from tfcompat.names.rows import from_files, from_module, spread, under

_OURS = "tfcompat.contrib.learn"

MOVED = {
    **from_files("contrib.learn", "tfcompat.contrib.learn", {
        "mode_keys": "ModeKeys",
        "run_config": "RunConfig TaskType",
        "experiment": "Experiment",
        "interfaces": "Evaluable Trainable",
        "export_strategy": "ExportStrategy make_export_strategy",
        "estimator": """
            BaseEstimator Estimator NotFittedError SKCompat infer_real_valued_columns_from_input
            infer_real_valued_columns_from_input_fn
        """,
        "canned": """
            DNNClassifier DNNEstimator DNNLinearCombinedClassifier DNNLinearCombinedEstimator
            DNNLinearCombinedRegressor DNNRegressor LinearClassifier LinearEstimator LinearRegressor
            SVM
        """,
        "kmeans": "KMeansClustering",
        "logistic_regressor": "LogisticRegressor",
        "model_fn": "ModelFnOps PredictionKey ProblemType head.mkey=MetricKey",
        "metric_spec": "MetricSpec",
        "heads": """
            Head binary_svm_head multi_class_head multi_label_head no_op_train_fn
            poisson_regression_head regression_head
        """,
        "multi_head": "multi_head head.loss_only_head=loss_only_head",
        "monitors": "NanLossDuringTrainingError",
        "serving": """
            InputFnOps build_parsing_serving_input_fn
            utils.build_default_serving_input_fn=build_default_serving_input_fn
        """,
        "graph_actions": "infer run_feeds run_n graph_actions.run_feeds_iter=run_feeds_iter",
        "graph_io": """
            read_batch_examples read_batch_features read_batch_record_features
            read_keyed_batch_examples read_keyed_batch_examples_shared_queue
            read_keyed_batch_features read_keyed_batch_features_shared_queue
        """,
        "data_feeder": "extract_pandas_data extract_pandas_labels extract_pandas_matrix",
    }),
    **from_files("contrib.learn.io", _OURS, {
        "array_io": "generator_input_fn numpy_input_fn pandas_input_fn",
        "graph_io": "queue_parsed_features graph_io.KEY_FEATURE_NAME=KEY_FEATURE_NAME",
        "data_feeder": "HAS_PANDAS",
    }),
    **from_module("contrib.learn.io.data_feeder", f"{_OURS}.data_feeder", """
        DataFeeder StreamingDataFeeder setup_train_data_feeder
    """),
    **from_module("contrib.learn.monitors", f"{_OURS}.monitors", """
        BaseMonitor CaptureVariable CheckpointSaver EveryN LoggingTrainable NanLoss PrintTensor
        RunHookAdapterForMonitors StepCounter StopAtStep SummarySaver ValidationMonitor
        get_default_monitors replace_monitors_with_hooks
    """),
    **from_module("contrib.learn.models", f"{_OURS}.models", """
        linear_regression linear_regression_zero_init logistic_regression
        logistic_regression_zero_init
    """),
    **from_module("contrib.learn.ops", f"{_OURS}.models", """
        categorical_variable embedding_lookup mean_squared_error_regressor softmax_classifier
    """),
    **from_module("contrib.learn.utils.saved_model_export_utils", f"{_OURS}.serving", """
        DEFAULT_INPUT_ALTERNATIVE_KEY build_all_signature_defs build_standardized_signature_def
        get_input_alternatives get_output_alternatives
    """),
    **from_module(
        "contrib.learn.python.learn.estimators.estimator", f"{_OURS}.estimator", "GraphRewriteSpec"
    ),
    **from_files("contrib.learn.preprocessing", "tfcompat.contrib.learn", {
        "text": "ByteProcessor TOKENIZER_RE VocabularyProcessor tokenizer",
        "vocabulary": "CategoricalVocabulary",
        "categorical": "CategoricalProcessor setup_processor_data_feeder",
    }),
    **from_files("contrib.learn.datasets", "tfcompat.contrib.learn", {
        "datasets": "DATASETS SYNTHETIC load_dataset make_dataset",
        "datasets.base": "load_boston load_iris",
    }),
    **from_module("contrib.learn.datasets.base", "tfcompat.contrib.learn.datasets.base", """
        Dataset Datasets load_csv_with_header load_csv_without_header maybe_download retry
        shrink_csv urlretrieve_with_retry
    """),
    **from_module("contrib.learn.datasets.mnist", "tfcompat.contrib.learn.datasets.mnist", """
        DEFAULT_SOURCE_URL DataSet dense_to_one_hot extract_images extract_labels load_mnist
        read_data_sets
    """),
    **from_module(
        "contrib.learn.datasets.synthetic",
        "tfcompat.contrib.learn.datasets.synthetic",
        "circles spirals",
    ),
    **from_module(
        "contrib.learn.datasets.text_datasets",
        "tfcompat.contrib.learn.datasets.text_datasets",
        "DBPEDIA_URL load_dbpedia maybe_download_dbpedia",
    ),
    **from_module(
        "contrib.learn.python.learn.estimators.run_config",
        "tfcompat.contrib.learn.run_config",
        "ClusterConfig Environment",
    ),
    **from_module("contrib.learn.learn_runner", "tfcompat.contrib.learn.learn_runner", "run tune"),
}

MODULE_HOMES = {
    "contrib.learn.python.learn.datasets.synthetic": "tfcompat.contrib.learn.datasets.synthetic",
}

ADVICE = spread({
    "contrib.learn.DynamicRnnEstimator": "Use tf.contrib.estimator.RNNEstimator.",
    "contrib.learn.evaluate contrib.learn.train":
        "Use tf.contrib.training.train and tf.contrib.training.evaluate_once.",
    under("contrib.learn", "monitors.ExportMonitor utils.export utils.export_estimator"):
        "TensorFlow no longer loads session bundles. Use the estimator's export_savedmodel.",
    under("contrib.learn", "extract_dask_data extract_dask_labels io.data_feeder.DaskDataFeeder"):
        "Call compute() on the dask table, and pass the result.",
})
