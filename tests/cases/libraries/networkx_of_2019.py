"""networkx's removed names, and its matrices."""
import networkx as nx
import numpy as np
from networkx.readwrite import json_graph

graph = nx.Graph(nx.OrderedGraph())
graph.add_path([0, 1, 2]), graph.add_edge(3, 3, cost=5)
graph.node[0]["test"] = True
matrix = nx.adjacency_matrix(graph)
print(type(matrix).__name__, (matrix * matrix).A.tolist(), matrix.sum(1).shape, nx.adj_matrix(graph, [3], "cost").A.tolist(),
      type(nx.normalized_laplacian_matrix(graph)).__name__, nx.to_scipy_sparse_matrix(graph, format="coo").row.tolist())
dense = nx.to_numpy_matrix(graph)
print(type(dense).__name__, list(nx.from_numpy_matrix(dense).edges), nx.from_scipy_sparse_matrix(matrix).size())
print([list(part) for part in nx.connected_component_subgraphs(graph)], list(graph.selfloop_edges()), graph.number_of_selfloops())
directed = nx.DiGraph([(0, 1)])
print(len(list(nx.weakly_connected_component_subgraphs(directed))), len(list(nx.strongly_connected_component_subgraphs(directed))))
print(nx.info(graph), nx.info(directed), sep="\n")
nx.write_gpickle(graph, "graph.gz")
data = json_graph.node_link_data(nx.read_gpickle("graph.gz"))
print(sorted(data), json_graph.node_link_graph(data).node[0])
