"""What networkx has removed, and its matrices, for which `*` is the matrix product."""

from __future__ import annotations

import pickle
from typing import IO, Iterator

import networkx as nx
import numpy as np

from tfcompat.core.patching import Function
from tfcompat.core.targets import resolve
from tfcompat.types import Array, Network

node = property(lambda graph: graph.nodes)


def as_sparse_matrix(real: Function, *args: object, **kwargs: object) -> Array:
    array = real(*args, **kwargs)
    return resolve(f"scipy.sparse:{array.format}_matrix")(array)


def to_numpy_matrix(*args: object, **kwargs: object) -> Array:
    return np.asmatrix(nx.to_numpy_array(*args, **kwargs))


def _subgraphs(components: Function) -> Function:
    def subgraphs(G: Network, copy: bool = True) -> Iterator[Network]:
        return (G.subgraph(nodes).copy() if copy else G.subgraph(nodes) for nodes in components(G))

    return subgraphs


connected_component_subgraphs = _subgraphs(nx.connected_components)
strongly_connected_component_subgraphs = _subgraphs(nx.strongly_connected_components)
weakly_connected_component_subgraphs = _subgraphs(nx.weakly_connected_components)


def info(G: Network) -> str:
    lines = [f"Name: {G.name}", f"Type: {type(G).__name__}", f"Number of nodes: {len(G)}"]
    lines.append(f"Number of edges: {G.size()}")
    for kind in (["in ", "out "] if G.is_directed() else [""]) if len(G) else []:
        lines.append(f"Average {kind}degree: {G.size() * (1 if kind else 2) / len(G):8.4f}")
    return "\n".join(lines)


def _read(path: IO[bytes]) -> Network:
    return pickle.load(path)


def _write(G: Network, path: IO[bytes], protocol: int = pickle.HIGHEST_PROTOCOL) -> None:
    pickle.dump(G, path, protocol)


read_gpickle = nx.utils.open_file(0, mode="rb")(_read)
write_gpickle = nx.utils.open_file(1, mode="wb")(_write)
