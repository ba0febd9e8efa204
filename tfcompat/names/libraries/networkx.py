"""What old code needs from networkx."""

from tfcompat.names.libraries import OURS, Call, by_owner, renamed, same

LAST_OLD_RELEASE = (2, 3)
_HERE = f"{OURS}.networkx"

NAMES = {
    "networkx": {
        **renamed("networkx", {
            "OrderedDiGraph": "DiGraph", "OrderedGraph": "Graph",
            "OrderedMultiDiGraph": "MultiDiGraph", "OrderedMultiGraph": "MultiGraph",
            "adj_matrix": "adjacency_matrix", "edge_betweenness": "edge_betweenness_centrality",
            "from_numpy_matrix": "from_numpy_array", "pagerank_numpy pagerank_scipy": "pagerank",
            "from_scipy_sparse_matrix": "from_scipy_sparse_array",
            "to_scipy_sparse_matrix": "to_scipy_sparse_array",
        }),
        **same(_HERE, """
            connected_component_subgraphs info read_gpickle strongly_connected_component_subgraphs
            to_numpy_matrix weakly_connected_component_subgraphs write_gpickle
        """),
    },
    "networkx:Graph": {
        **same(_HERE, "node"),
        **same("networkx", """
            add_cycle add_path add_star nodes_with_selfloops number_of_selfloops selfloop_edges
        """),
    },
}

CALLS = by_owner({
    "networkx": {
        "adjacency_matrix": Call("_ nodelist weight", through=f"{_HERE}:as_sparse_matrix"),
        "incidence_matrix laplacian_matrix normalized_laplacian_matrix to_scipy_sparse_array":
            Call(through=f"{_HERE}:as_sparse_matrix"),
        "draw_networkx_edges draw_networkx_nodes": Call(dropped="font_size with_labels"),
    },
    "networkx networkx.readwrite.json_graph": {
        "node_link_data node_link_graph": Call(defaults={"edges": "links"}),
    },
})
