"""Private names that TensorFlow 2 has moved or dropped.

A private name that was also a public one needs no row: `inner.txt` leads to it.
"""

from __future__ import annotations

from tfcompat.names.rows import from_module, spread, under

_TF = "tensorflow.python"
_OURS = "tfcompat.adapters.private"
_KERAS = "tfcompat.companions.keras.internals"
_OPERATORS = "python.ops.linalg.linear_operator_util"
_DEBUG = "python.debug"
_TRACKABLE = "python.training.checkpointable"


def _either(*targets: str) -> str:
    return "|".join(f"{_TF}.{target}" for target in targets)


def _relocated(module: str, homes: str, names: str) -> dict[str, str]:
    """Rows for names that are in one of `homes`, depending on the release."""
    return {
        f"python.{module}.{name}": _either(*(f"{home}:{name}" for home in homes.split()))
        for name in names.split()
    }


_DATASET_FILES = {
    "Cache": "cache", "Concatenate": "concatenate", "Filter": "filter", "FlatMap": "flat_map",
    "Interleave": "interleave", "Map": "map", "ParallelInterleave": "interleave", "Range": "range",
    "Skip": "skip", "Take": "take", "Tensor": "from_tensors", "TensorSlice": "from_tensor_slices",
    "Zip": "zip",
}

MOVED = {
    **{
        f"python.data.ops.dataset_ops.{kind}Dataset": _either(
            f"data.ops.dataset_ops:{kind}Dataset", f"data.ops.{file}_op:_{kind}Dataset",
            f"data.ops.{file}_op:{kind}Dataset",
        )
        for kind, file in _DATASET_FILES.items()
    },
    **spread({
        "python.util.nest.is_sequence": _either("util.nest:is_nested"),
        "python.data.util.nest.is_sequence":
            _either("data.util.nest:is_nested", "data.util.nest:is_sequence"),
        "python.data.ops.iterator_ops.EagerIterator":
            _either("data.ops.iterator_ops:OwnedIterator"),
        "python.ops.control_flow_ops.ControlFlowState":
            _either("ops.control_flow_state:_ControlFlowState"),
        "python.ops.control_flow_ops.GradLoopState":
            _either("ops.control_flow_state:_GradLoopState"),
        "python.ops.control_flow_ops.ZerosLikeOutsideLoop":
            _either("ops.control_flow_state:ZerosLike"),
        "python.ops.summary_ops_v2.all_summary_ops":
            _either("ops.summary_ops_v2:all_v2_summary_ops"),
        "python.framework.ops._name_from_scope_name": _either("framework.ops:name_from_scope_name"),
        "python.framework.test_util.CudaSupportsHalfMatMulAndConv":
            _either("framework.test_util:GpuSupportsHalfMatMulAndConv"),
        "tools.graph_transforms.TransformGraph":
            "tfcompat.adapters.graph_transforms:TransformGraph",
        # These ops broadcast by themselves today.
        f"{_OPERATORS}.matmul_with_broadcast": "tensorflow:matmul",
        f"{_OPERATORS}.cholesky_solve_with_broadcast": "tensorflow:linalg.cholesky_solve",
        f"{_OPERATORS}.matrix_triangular_solve_with_broadcast":
            "tensorflow:linalg.triangular_solve",
        "python.framework.ops._TensorLike": f"{_OURS}:TensorLike",
        "python.framework.ops.convert_to_tensor_v2": "tensorflow:convert_to_tensor",
        "python.ops.control_flow_ops.cond_for_tf_v2": "tensorflow.compat.v2:cond",
        "python.ops.control_flow_ops.while_loop_v2": "tensorflow.compat.v2:while_loop",
        "python.ops.losses.losses_impl.ReductionV2": f"{_KERAS}:ReductionV2",
        "python.ops.rnn_cell_impl.ASSERT_LIKE_RNNCELL_ERROR_REGEXP": f"{_OURS}:NOT_A_CELL",
        "python.ops.rnn_cell.ASSERT_LIKE_RNNCELL_ERROR_REGEXP": f"{_OURS}:NOT_A_CELL",
        "python.framework.tensor_shape.TensorShapeV2": "tensorflow:TensorShape",
        "python.eager.function.defun": f"{_TF}.eager.function:defun|tfcompat.adapters.defun:defun",
        "python.pywrap_tensorflow.EventsWriter": _either(
            "client._pywrap_events_writer:EventsWriter", "_pywrap_events_writer:EventsWriter"
        ),
        "python.pywrap_tensorflow.CheckpointReader":
            _either("training.py_checkpoint_reader:CheckpointReader"),
        f"{_TRACKABLE}.base.CheckpointableBase":
            _either("trackable.base:Trackable", "training.tracking.base:Trackable"),
        f"{_TRACKABLE}.tracking.Checkpointable": _either(
            "trackable.autotrackable:AutoTrackable", "training.tracking.tracking:AutoTrackable"
        ),
    }),
    **_relocated("framework.ops", "framework.ops framework.indexed_slices", """
        IndexedSlicesValue convert_n_to_tensor_or_indexed_slices
        internal_convert_n_to_tensor_or_indexed_slices internal_convert_to_tensor_or_indexed_slices
    """),
    **_relocated("framework.ops", "framework.ops framework.stack", "default_session"),
    **_relocated("ops.array_ops", "ops.array_ops ops.tensor_getitem_override", "_slice_helper"),
    f"{_DEBUG}.lib.debug_utils.watch_graph_with_blacklists":
        _either("debug.lib.debug_utils:watch_graph_with_denylists"),
    **_relocated("ops.gradients_impl", "ops.gradients_util", "_AsList"),
    **_relocated("eager.tape", "eager.tape eager.record", """
        could_possibly_record record_operation stop_recording
    """),
    **_relocated("ops.control_flow_ops", "ops.control_flow_state", "MaybeCreateControlFlowState"),
    **_relocated("ops.gradients_impl", "ops.gradients_util eager.backprop_util", "IsTrainable"),
    **_relocated("ops.variables", "ops.variables ops.ref_variable", "RefVariable"),
    **_relocated(
        "ops.variable_scope", "ops.variable_scope ops.ref_variable", "default_variable_creator"
    ),
    **_relocated(
        "ops.variable_scope", "ops.variable_scope ops.resource_variable_ops",
        "default_variable_creator_v2",
    ),
    **_relocated(
        "ops.resource_variable_ops", "ops.resource_variable_ops ops.ref_variable",
        "_from_proto_fn _to_proto_fn",
    ),
    **_relocated(
        "ops.summary_op_util", "distribute.summary_op_util ops.summary_op_util", "skip_summary"
    ),
    **_relocated("saved_model.utils_impl", "saved_model.utils_impl saved_model.path_helpers", """
        get_assets_dir get_or_create_assets_dir get_or_create_variables_dir get_variables_dir
        get_variables_path
    """),
    **from_module("python.framework.ops", _OURS, "RegisterShape register_dense_tensor_like_type"),
    **from_module("python.data.ops.dataset_ops", _OURS, "flat_structure"),
    **from_module("python.framework.tensor_shape", _OURS, "matrix scalar vector"),
    **from_module("python.framework.common_shapes", _OURS, """
        call_cpp_shape_fn has_fully_defined_shape no_outputs rank scalar_shape unchanged_shape
        unknown_shape
    """),
    **from_module("python.framework.op_def_registry", _OURS, "get_registered_ops register_op_list"),
    **from_module("python.eager.context", _OURS, "list_devices namescope"),
    **from_module("python.keras.engine.base_layer_utils", _KERAS, "unique_layer_name"),
    **from_module("python.keras.engine.training_utils", _KERAS, """
        batch_shuffle check_array_lengths check_loss_and_target_compatibility check_num_samples
        standardize_class_weights standardize_input_data standardize_sample_weights
        standardize_single_array standardize_weights
    """),
    **from_module("python.keras.layers.local", _KERAS, "make_2d"),
    **from_module(
        "python.keras.layers.convolutional_recurrent",
        "tfcompat.companions.keras.conv_recurrent",
        "ConvLSTM2DCell ConvRNN2D",
    ),
    **from_module("python.keras.engine.network", _KERAS, "Network"),
    **from_module("python.keras.engine.base_layer", _KERAS, "Node"),
    **from_module("python.keras.engine.saving", _KERAS, """
        load_attributes_from_hdf5_group load_weights_from_hdf5_group
        load_weights_from_hdf5_group_by_name preprocess_weights_for_loading
        save_attributes_to_hdf5_group save_weights_to_hdf5_group
    """),
    **from_module("python.keras.layers.convolutional", _KERAS, "Conv SeparableConv"),
    **from_module("python.keras.layers.pooling", _KERAS, """
        GlobalPooling1D GlobalPooling2D GlobalPooling3D Pooling1D Pooling2D Pooling3D
    """),
    **from_module("python.keras.utils.tf_utils", _KERAS, "constant_value smart_cond"),
}

ALIASES = spread({
    "python.keras.layers.normalization.BatchNormalizationV2": "keras.layers.BatchNormalization",
})

_TESTING = "tfcompat.adapters.testing"
ADAPTED = {
    "python.framework.test_util.run_in_graph_and_eager_modes": f"{_TESTING}:with_reset_option",
    "python.framework.test_util.assert_no_new_pyobjects_executing_eagerly":
        f"{_TESTING}:with_one_step",
    **spread({
        under(f"{_DEBUG}.lib.debug_utils", "watch_graph watch_graph_with_blacklists"):
            "tfcompat.adapters.debugger:with_old_list_names",
        under(f"{_DEBUG}.wrappers", """
            dumping_wrapper.DumpingDebugWrapperSession framework.WatchOptions
            grpc_wrapper.GrpcDebugWrapperSession grpc_wrapper.TensorBoardDebugWrapperSession
            hooks.DumpingDebugHook hooks.GrpcDebugHook hooks.LocalCLIDebugHook
            hooks.TensorBoardDebugHook local_cli_wrapper.LocalCLIDebugWrapperSession
        """): "tfcompat.adapters.debugger:with_old_settings",
    }),
}

MODULE_HOMES = spread({
    "python.training.training_ops":
        _either("training.training_ops", "ops.gen_training_ops"),
    f"{_TRACKABLE}.base": _either("trackable.base", "training.tracking.base"),
    f"{_TRACKABLE}.data_structures":
        _either("trackable.data_structures", "training.tracking.data_structures"),
    f"{_TRACKABLE}.tracking": _either("trackable.resource", "training.tracking.tracking"),
    f"{_TRACKABLE}.util": _either("checkpoint.checkpoint", "training.tracking.util"),
    "python.layers.base": f"{_KERAS}:layers_base",
    "python.layers.convolutional": f"{_KERAS}:layers_convolutional",
    "python.layers.core": f"{_KERAS}:layers_core",
    "python.layers.normalization": f"{_KERAS}:layers_normalization",
    "python.layers.pooling": f"{_KERAS}:layers_pooling",
    "python.keras.optimizer_v2": f"{_KERAS}:optimizer_v2",
})

ADVICE = spread({
    "python": "It was private to TensorFlow, which has dropped it.",
})
