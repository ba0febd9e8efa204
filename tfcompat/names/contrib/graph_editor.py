"""The rows of `tf.contrib.graph_editor`."""

from tfcompat.names.rows import from_files, from_module

MOVED = {
    **from_files("contrib.graph_editor", "tfcompat.contrib.graph_editor", {
        "edit": """
            bypass connect detach detach_control_inputs detach_control_outputs detach_inputs
            detach_outputs
        """,
        "handlers": """
            assign_renamed_collections_handler copy_op_handler keep_t_if_possible_handler
            replace_t_with_placeholder_handler transform_op_if_inside_handler
        """,
        "naming":
            "make_placeholder_from_dtype_and_shape make_placeholder_from_tensor placeholder_name",
        "reroute": """
            add_control_inputs remove_control_inputs reroute_inputs reroute_ios reroute_outputs
            reroute_ts swap_inputs swap_ios swap_outputs swap_ts
        """,
        "select": """
            compute_boundary_ts filter_ops filter_ops_from_regex filter_ts filter_ts_from_regex
            get_backward_walk_ops get_forward_walk_ops get_name_scope_ops get_walks_intersection_ops
            get_walks_union_ops select_ops select_ops_and_ts select_ts can_be_regex check_cios
            get_ops_ios get_within_boundary_ops make_regex
        """,
        "subgraph": "SubGraphView make_view make_view_from_scope",
        "transform": "Transformer TransformerInfo copy copy_with_input_replacements graph_replace",
        "util": """
            ControlOutputs get_consuming_ops get_generating_ops get_tensors make_list_of_op
            make_list_of_t
        """,
    }),
    **from_files("contrib.graph_editor.util", "tfcompat.contrib.graph_editor", {
        "naming": "scope_basename scope_dirname scope_finalize",
        "util": "ListView check_graphs get_unique_graph is_iterable",
    }),
    **from_module("contrib.graph_editor.tests.match", "tfcompat.contrib.graph_editor.match", """
        OpMatcher op_type
    """),
}

ALIASES = {
    "contrib.graph_editor.ph": "contrib.graph_editor.make_placeholder_from_dtype_and_shape",
    "contrib.graph_editor.sgv": "contrib.graph_editor.make_view",
    "contrib.graph_editor.sgv_scope": "contrib.graph_editor.make_view_from_scope",
}

ADVICE = {
    "contrib.graph_editor": "Use the functions of tf.contrib.graph_editor itself.",
}
