"""The names in the pickles of tfcompat 0.1, and what each is now."""

from __future__ import annotations

import re

_ADAPTERS = "facades.wrapping"
# Each module that has moved, and the modules that now have its names.
MODULES = {
    "borrowed": "",
    "borrowed.estimator_keras": "companions.estimator.keras",
    "borrowed.keras": "",
    **{
        f"borrowed.keras.{name}": f"companions.keras.{name}"
        for name in "dropped formulas internals optimizers scikit_learn training".split()
    },
    **{
        f"contrib.estimator.{name}": f"contrib.learn.{name}"
        for name in "experiment learn_runner run_config".split()
    },
    "contrib.mnist_tutorial": "examples.mnist",
    "contrib.projector": "contrib.tensorboard",
    "contrib.sequence_columns": "contrib.feature_column",
    "facades": "",
    _ADAPTERS: "",
    **{
        f"facades.{name}": f"adapters.{name}"
        for name in "autograph flags moments private structures".split()
    },
    **{
        f"inputs.{name}": f"inputs.data.{name}"
        for name in "checkpoint_hook datasets forward lmdb_files".split()
    },
    "namespace": "",
    "namespace.modes": "views.switching",
    "namespace.overlay": "",
    "surroundings": "",
    **{
        f"surroundings.{name}": f"libraries.{name}"
        for name in """
            distutils distutils.dir_util distutils.spawn distutils.util distutils.version imp
        """.split()
    },
    "surroundings.stand_ins": "libraries.python libraries.numpy libraries.pandas",
}

# It pickled each adapter as `facade_NAME`, with TensorFlow's inner name and perhaps underscores.
_BY_MODULE = {
    "": """
        Assert FIFOQueue FixedLengthRecordReader GradientTape IdentityReader InteractiveSession
        LMDBReader PaddingFIFOQueue PriorityQueue RaggedTensor RandomShuffleQueue Session
        TFRecordReader TextLineReader Variable WholeFileReader case cond constant
        control_dependencies decode_csv decode_raw executing_eagerly foldl foldr
        global_variables_initializer gradients group hessians initialize_all_tables
        initialize_all_variables initialize_local_variables initialize_variables
        local_variables_initializer map_fn matching_files matmul multinomial no_op parse_example
        parse_single_example parse_single_sequence_example placeholder py_func random_gamma
        random_normal random_poisson random_shuffle random_uniform reset_default_graph scatter_nd
        set_random_seed sparse_placeholder tables_initializer tensor_scatter_add tensor_scatter_sub
        truncated_normal variables_initializer while_loop
    """,
    "autograph": "to_code to_graph",
    "contrib.cluster_resolver": """
        KubernetesClusterResolver SimpleClusterResolver TFConfigClusterResolver TPUClusterResolver
        UnionClusterResolver
    """,
    "contrib.layers": "optimize_loss",
    "contrib.slim.nets.inception": "inception_v3",
    "contrib.slim.learning": "create_train_op",
    "data": "FixedLengthRecordDataset Iterator Options TFRecordDataset TextLineDataset",
    "data.experimental": """
        Counter CsvDataset OptimizationOptions RandomDataset Reducer SqlDataset
        bucket_by_sequence_length cardinality choose_from_datasets copy_to_device
        dense_to_sparse_batch enumerate_dataset group_by_reducer group_by_window ignore_errors
        make_batched_features_dataset make_csv_dataset make_saveable_from_iterator map_and_batch
        parallel_interleave parse_example_dataset prefetch_to_device rejection_resample
        sample_from_datasets scan shuffle_and_repeat unbatch unique
    """,
    "distribute": "ReplicaContext",
    "estimator.inputs": "pandas_input_fn",
    "gfile": "FastGFile GFile",
    "image": "adjust_gamma adjust_jpeg_quality per_image_standardization",
    "io": "match_filenames_once parse_sequence_example",
    "keras.applications": """
        DenseNet121 DenseNet169 DenseNet201 InceptionResNetV2 MobileNet MobileNetV2 ResNet50
    """,
    "keras.optimizers": "Adadelta Adagrad Adam Adamax Nadam RMSprop SGD",
    "math": "top_k",
    "metrics": """
        accuracy auc average_precision_at_k false_negatives false_negatives_at_thresholds
        false_positives false_positives_at_thresholds mean mean_absolute_error mean_cosine_distance
        mean_iou mean_per_class_accuracy mean_relative_error mean_squared_error mean_tensor
        percentage_below precision precision_at_k precision_at_thresholds precision_at_top_k recall
        recall_at_k recall_at_thresholds recall_at_top_k root_mean_squared_error
        sensitivity_at_specificity sparse_average_precision_at_k sparse_precision_at_k
        specificity_at_sensitivity true_negatives true_negatives_at_thresholds true_positives
        true_positives_at_thresholds
    """,
    "nn": """
        max_pool_with_argmax sigmoid_cross_entropy_with_logits softmax_cross_entropy_with_logits
        sparse_softmax_cross_entropy_with_logits
    """,
    "ragged": "segment_ids_to_row_splits",
    "random": "categorical",
    "summary": "FileWriter merge merge_all",
    "train": """
        BytesList FloatList Int64List MonitoredSession MonitoredTrainingSession QueueRunner
        SingularMonitoredSession Supervisor add_queue_runner batch batch_join export_meta_graph
        import_meta_graph input_producer limit_epochs maybe_batch maybe_batch_join
        maybe_shuffle_batch maybe_shuffle_batch_join range_input_producer shuffle_batch
        shuffle_batch_join slice_input_producer start_queue_runners string_input_producer
    """,
}
_PATHS = {
    **{name: f"{module}.{name}" for module, names in _BY_MODULE.items() for name in names.split()},
    "DatasetV2": "data.Dataset",
    "TensorFlowTestCase": "test.TestCase",
    "TypeSpec": "data.experimental.Structure",
    "eager_py_func": "py_function",
    "get_matching_files": "gfile.Glob",
    "get_matching_files_v2": "io.gfile.glob",
    "print_v2": "print",
}


def target_of(module: str, name: str) -> str | None:
    if (module, name) == ("namespace.overlay", "_import"):
        return "importlib:import_module"
    match = re.fullmatch(r"facade_(\w+?)(?:_v1|V1)?_*", name)
    if module == _ADAPTERS and match and match[1] in _PATHS:
        return f"tfcompat.v1:{_PATHS[match[1]].lstrip('.')}"
    return "|".join(f"tfcompat.{home}:{name}" for home in MODULES[module].split()) or None
