"""`tf.saved_model.load` and the other loaders of graphs, which can meet ops that are gone."""

from tfcompat.names.rows import spread

ADAPTED = spread({
    "import_graph_def graph_util.import_graph_def saved_model.load saved_model.loader.load":
        "tfcompat.removed_ops.importing:also_in_a_host",
    "train.import_meta_graph": "tfcompat.removed_ops.meta_graphs:beside_other_ops",
})
