"""`tf.contrib.framework`, most of which the tf-slim package carries on."""

from tfcompat.names.rows import from_files, from_module, namesakes

MOVED = {
    **from_module("contrib.framework", "tf_slim.ops.arg_scope", """
        add_arg_scope arg_scope arg_scoped_arguments current_arg_scope has_arg_scope
    """),
    **from_module("contrib.framework", "tf_slim.ops.variables", """
        VariableDeviceChooser add_model_variable assert_global_step assert_or_get_global_step
        assign_from_checkpoint_fn assign_from_values assign_from_values_fn create_global_step
        filter_variables get_global_step get_local_variables get_model_variables
        get_or_create_global_step get_trainable_variables get_unique_variable get_variable_full_name
        get_variables get_variables_by_name get_variables_by_suffix get_variables_to_restore
        global_variable local_variable model_variable variable
    """),
    **from_module("contrib.framework", "tf_slim.ops.framework_ops", """
        get_graph_from_inputs get_name_scope
    """),
    **from_files("contrib.framework", "tfcompat.contrib.framework", {
        "calls": "CriticalSection py_func",
        "checkpoints": """
            assign_from_checkpoint init_from_checkpoint list_variables
            load_and_remap_matrix_initializer load_checkpoint load_embedding_initializer
            load_linear_multiclass_bias_initializer load_variable load_variable_slot_initializer
        """,
        "graphs": "fuse_op get_placeholders",
        "tensors": """
            assert_scalar_int reduce_sum_n remove_squeezable_dimensions with_same_shape with_shape
            zero_initializer
        """,
    }),
    **from_module("contrib.framework.nest", "tensorflow.python.util.nest", "flatten"),
    "contrib.framework.nest.is_sequence": "tensorflow.python.util.nest:is_nested",
    **from_module(
        "contrib.framework.python.ops.audio_ops",
        "tensorflow.python.ops.gen_audio_ops",
        "audio_spectrogram decode_wav encode_wav mfcc",
    ),
}

MODULE_HOMES = {
    "contrib.framework.python.ops.critical_section_ops":
        "tensorflow.python.ops.critical_section_ops",
    **namesakes("contrib.framework.python.ops", "tf_slim.ops", "arg_scope variables"),
}

ADVICE = {
    "contrib.framework": "The tf-slim package does not have it either.",
    "contrib.framework.python.ops.prettyprint_ops": "Use tf.print.",
}
