"""How the 1.13 namespace differs from the installed `tf.compat.v1`, in either mode."""

from __future__ import annotations

from tfcompat.names.rows import from_module, spread, under

_PYTHON = "tensorflow.python"
_DATA = "data.experimental"
_DATA_TRANSFORMATIONS = """
    bucket_by_sequence_length copy_to_device dense_to_sparse_batch enumerate_dataset
    group_by_reducer group_by_window ignore_errors map_and_batch parallel_interleave
    parse_example_dataset prefetch_to_device rejection_resample scan shuffle_and_repeat unbatch
    unique
"""
_DATA_SOURCES = "Counter choose_from_datasets sample_from_datasets"
_DATA_FILE_SOURCES = "make_batched_features_dataset make_csv_dataset"

# Names whose object comes from somewhere else.
MOVED = {
    **spread({
        "__version__ VERSION version.VERSION": "tfcompat.versions:LEGACY_VERSION",
        "enable_eager_execution": "tfcompat.views.switching:enable_eager_execution",
        "test.mock": "unittest.mock",
        "flags.tf_decorator": f"{_PYTHON}.util.tf_decorator",
        "flags.FLAGS": "tfcompat.adapters.flags:FLAGS",
        "app.run": "tfcompat.adapters.flags:run",
        "autograph.experimental.Verbosity": "tfcompat.adapters.autograph:Verbosity",
        "python_io.tf_record_iterator io.tf_record_iterator":
            "tfcompat.inputs.records:tf_record_iterator",
        "LMDBReader": "tfcompat.inputs.data.lmdb_files:LMDBReader",
        f"{_DATA}.CheckpointInputPipelineHook":
            "tfcompat.inputs.data.checkpoint_hook:CheckpointInputPipelineHook",
    }),
    **from_module("", "tfcompat.inputs.parsing", "parse_example parse_single_example"),
    **from_module("io", "tfcompat.inputs.parsing", "parse_example parse_single_example"),
    **from_module("data", "tfcompat.inputs.data.datasets", """
        Dataset make_initializable_iterator make_one_shot_iterator
    """),
    **from_module(_DATA, "tfcompat.inputs.data.datasets", "filter_for_shard"),
    **from_module(_DATA, "tfcompat.adapters.structures", """
        DatasetStructure NestedStructure OptionalStructure SparseTensorStructure Structure
        TensorStructure
    """),
}

# Names that are other names of the view. The empty path is the view itself.
ALIASES = spread({
    "compat.v1": "",
    "app.flags python.platform.flags": "flags",
    "python.platform.app": "app",
    "pywrap_tensorflow": "python.pywrap_tensorflow",
})

# Modules whose remaining names come from somewhere else.
MODULE_HOMES = {"tools": "tensorflow.tools", "flags": f"{_PYTHON}.platform.flags"}

# Names whose object is passed through a function of ours, which returns what users get.
ADAPTED = spread({
    "gradients": "tfcompat.adapters.gradients:gated",
    "gfile.FastGFile gfile.GFile gfile.Open": "tfcompat.inputs.files:file_class",
    "matching_files io.matching_files io.match_filenames_once train.match_filenames_once":
        "tfcompat.inputs.files:strict_matching",
    f"data.Options {_DATA}.OptimizationOptions": "tfcompat.inputs.data.options:options_class",
    f"{_DATA}.make_saveable_from_iterator": "tfcompat.inputs.data.saveable:self_initialising",
    f"{_DATA}.cardinality": "tfcompat.inputs.data.datasets:counts_through_maps",
    "gfile.Glob io.gfile.glob": "tfcompat.inputs.files:strict_glob",
    "train.BytesList train.FloatList train.Int64List": "tfcompat.inputs.records:value_list",
    "Variable": "tfcompat.adapters.variables:variable_class",
    "train.batch train.shuffle_batch": "tfcompat.inputs.queues.graph_batches:yields_again",
    under("train", "maybe_batch maybe_batch_join maybe_shuffle_batch maybe_shuffle_batch_join"):
        "tfcompat.inputs.queues.graph_batches:reads_what_it_drops",
    "case cond": "tfcompat.adapters.control_flow:unpacks_singletons",
    "image.adjust_gamma": "tfcompat.adapters.images:gamma_in_floats",
    "image.per_image_standardization": "tfcompat.adapters.images:standardised_in_floats",
    "RaggedTensor": "tfcompat.adapters.structures:ragged_tensor",
    "distribute.Server train.Server": "tfcompat.adapters.server:server_class",
    "test.TestCase": "tfcompat.adapters.testing:legacy_test_case",
    "autograph.to_code autograph.to_graph": "tfcompat.adapters.autograph:with_old_options",
    under("nn", """
        sigmoid_cross_entropy_with_logits softmax_cross_entropy_with_logits
        sparse_softmax_cross_entropy_with_logits
    """): "tfcompat.adapters.signatures:with_sentinel",
    under(_DATA, _DATA_TRANSFORMATIONS): "tfcompat.inputs.data.datasets:transformation",
    under(_DATA, _DATA_SOURCES): "tfcompat.inputs.data.datasets:source_function",
    under(_DATA, _DATA_FILE_SOURCES): "tfcompat.inputs.data.datasets:pattern_function",
    f"{_DATA}.Optional": "tfcompat.inputs.optionals:optional_class",
    f"{_DATA}.get_next_as_optional": "tfcompat.inputs.optionals:giving_an_optional",
    f"{_DATA}.Reducer": "tfcompat.inputs.tracing:reducer_class",
    "data.FixedLengthRecordDataset data.TFRecordDataset data.TextLineDataset "
    + under(_DATA, "CsvDataset RandomDataset SqlDataset"):
        "tfcompat.inputs.data.datasets:source_class",
})

# Functions that have since gained a parameter in the middle: 1.13.1's parameters, in order.
SIGNATURES = spread({
    "matmul linalg.matmul":
        "a b transpose_a transpose_b adjoint_a adjoint_b a_is_sparse b_is_sparse name",
    "math.top_k nn.top_k": "input k sorted name",
    "scatter_nd manip.scatter_nd": "indices updates shape name",
    "tensor_scatter_add tensor_scatter_sub tensor_scatter_update": "tensor indices updates name",
    "image.adjust_jpeg_quality": "image jpeg_quality name",
    "nn.max_pool_with_argmax": "input ksize strides padding Targmax name",
    "ragged.segment_ids_to_row_splits": "segment_ids num_segments name",
})

# Later names that programs probe for, to tell TensorFlow 2 from 1.
ABSENT = frozenset(["function", "Module"])

# The nearest replacement for what we do not support. The longest matching path applies.
DEFAULT_ADVICE = "It has no replacement in TensorFlow."
ADVICE = spread({
    "flags": "It comes from absl-py. Upgrade that package.",
    "contrib": "TensorFlow 1.15 is the last release with tf.contrib.",
})
