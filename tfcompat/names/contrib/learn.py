"""The rows of `tf.contrib.learn`."""

from tfcompat.names.rows import from_files, from_module

MOVED = {
    **from_files("contrib.learn", "tfcompat.contrib.learn", {
        "mode_keys": "ModeKeys",
        "run_config": "RunConfig TaskType",
        "experiment": "Experiment",
        "interfaces": "Evaluable Trainable",
        "export_strategy": "ExportStrategy make_export_strategy",
    }),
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
