"""The immutable, simple, undirected network that everything else reads or makes."""

from __future__ import annotations

import sys
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, TypeAlias, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from kithnet.arrays import Flags, Ints
from kithnet.checks import MAX_NODES, check_count, check_memory
from kithnet.errors import ParameterError
from kithnet.rows import build_rows, keep_rows, label_components, list_edges
from kithnet.wording import count

NetworkLike: TypeAlias = Any  # a Network, a networkx or igraph graph, or a SciPy sparse array

Array = TypeVar("Array", bound=NDArray[Any])


@dataclass(frozen=True)
class Origin:
    """Where a network came from. It names no person and no folder, so it may be passed on."""

    name: str = ""
    """The file's name, or the kind of model."""
    seed: int | None = None
    """The seed that draws a synthetic network again; None for any other."""
    notes: tuple[str, ...] = ()
    """How the file was understood, and what was merged or left out."""
    shortfalls: tuple[str, ...] = ()
    """Where a sample fell short of its model."""


@dataclass(frozen=True, eq=False, repr=False)
class Network:
    """Nodes numbered from zero, with node u's neighbours at `indices[indptr[u]:indptr[u + 1]]`.

    Make one with `kithnet.read`, `Network.from_edges`, or a model. Its arrays are read-only.
    """

    indptr: Ints
    indices: Ints
    labels: NDArray[np.object_] | None = None
    """Each node's name, or None where nodes have only their numbers."""
    origin: Origin = field(default_factory=Origin)

    def __post_init__(self) -> None:
        if self.indptr.dtype != np.int64 or self.indices.dtype != np.int32:
            raise ParameterError("rows are int64 and int32: use Network.from_edges to build them")
        for array in (self.indptr, self.indices, self.labels):
            if array is not None:
                _frozen(array)

    @classmethod
    def from_edges(
        cls,
        pairs: ArrayLike,
        *,
        nodes: int | None = None,
        labels: Iterable[Hashable] | None = None,
        origin: Origin | None = None,
    ) -> Network:
        """Build from (m, 2) node numbers. Direction, loops and repeats are dropped.

        There are `nodes` nodes, or as many as `labels`, or else one more than the largest number.
        """
        edges = _as_pairs(pairs)
        if labels is not None and not isinstance(labels, np.ndarray):
            labels = np.fromiter(labels, object)
        names = None if labels is None else labels.astype(object)
        needed = int(edges.max()) + 1 if len(edges) else 0
        if nodes is None:
            nodes = needed if names is None else len(names)
        nodes = check_count("nodes", nodes, needed, MAX_NODES)
        if names is not None and len(names) != nodes:
            raise ParameterError(f"there are {len(names):,} labels for {nodes:,} nodes")
        check_memory(8 * nodes + 24 * len(edges), f"{nodes:,} nodes and {len(edges):,} edges")
        rows = build_rows(nodes, np.ascontiguousarray(edges, np.int32))
        return cls(*rows, names, origin or Origin())

    @property
    def node_count(self) -> int:
        return len(self.indptr) - 1

    @property
    def edge_count(self) -> int:
        return len(self.indices) // 2

    @property
    def mean_degree(self) -> float:
        return len(self.indices) / max(self.node_count, 1)

    @property
    def seed(self) -> int | None:
        """The seed that draws this network again, if it is synthetic."""
        return self.origin.seed

    @cached_property
    def degrees(self) -> Ints:
        return _frozen(np.diff(self.indptr))

    @cached_property
    def edges(self) -> Ints:
        """Each edge once, as a sorted (m, 2) array with the lower number first."""
        edges = np.empty((self.edge_count, 2), np.int32)
        list_edges(self.indptr, self.indices, edges)
        return _frozen(edges)

    @cached_property
    def components(self) -> Ints:
        """The number of each node's connected component."""
        return _frozen(label_components(self.indptr, self.indices))

    def neighbors(self, node: int) -> Ints:
        """The sorted neighbours of the node with this number."""
        node = check_count("node", node, 0, self.node_count - 1)
        return self.indices[self.indptr[node] : self.indptr[node + 1]]

    def subnetwork(self, keep: Flags) -> Network:
        """The nodes where `keep` is true, in their order, with the edges among them."""
        if np.shape(keep) != (self.node_count,) or np.asarray(keep).dtype != bool:
            raise ParameterError(f"keep must be {self.node_count:,} booleans, one for each node")
        keep = np.asarray(keep)
        if keep.all():
            return self
        labels = None if self.labels is None else self.labels[keep]
        return Network(*keep_rows(self.indptr, self.indices, keep), labels, self.origin)

    def largest_component(self) -> Network:
        return self.subnetwork(
            self.components == np.bincount(self.components, minlength=1).argmax()
        )

    def with_origin(self, origin: Origin) -> Network:
        return replace(self, origin=origin)

    def to_networkx(self) -> Any:
        """A `networkx.Graph` whose nodes are the labels, or else the numbers."""
        import networkx

        graph = networkx.Graph()
        names = np.arange(self.node_count) if self.labels is None else self.labels
        graph.add_nodes_from(names.tolist())
        graph.add_edges_from(names[self.edges].tolist())
        return graph

    def to_igraph(self) -> Any:
        """An `igraph.Graph`, with the labels as the vertices' `name`."""
        import igraph

        pairs = zip(*self.edges.T.tolist(), strict=True)  # igraph reads an array far more slowly
        graph = igraph.Graph(self.node_count, pairs)
        if self.labels is not None:
            graph.vs["name"] = self.labels.tolist()
        return graph

    def to_scipy(self) -> Any:
        """The symmetric adjacency matrix as a `scipy.sparse.csr_array`, which has no labels."""
        from scipy.sparse import csr_array

        parts = np.ones(len(self.indices)), self.indices, self.indptr
        return csr_array(parts, shape=(self.node_count, self.node_count), copy=True)

    def __len__(self) -> int:
        return self.node_count

    def __eq__(self, other: object) -> bool:
        """Equal networks have the same numbered edges and the same labels or numbers, as text."""
        return (
            isinstance(other, Network)
            and np.array_equal(self.indptr, other.indptr)
            and np.array_equal(self.indices, other.indices)
            and (self.labels is other.labels or _names(self) == _names(other))
        )

    def __hash__(self) -> int:
        return hash((self.node_count, self.edge_count))

    def __reduce__(self) -> tuple[Any, ...]:
        return Network, (self.indptr, self.indices, self.labels, self.origin)

    def __repr__(self) -> str:
        return f"<Network with {count(len(self), 'node')} and {count(self.edge_count, 'edge')}>"


def as_network(graph: NetworkLike) -> Network:
    """Turn a networkx or igraph graph or a SciPy sparse array into a `Network`, labels and all."""
    if isinstance(graph, Network):
        return graph
    if _is_instance(graph, "networkx", "Graph"):
        number = {node: index for index, node in enumerate(graph)}
        return Network.from_edges([(number[u], number[v]) for u, v in graph.edges()], labels=graph)
    if _is_instance(graph, "igraph", "Graph"):
        names = graph.vs["name"] if "name" in graph.vertex_attributes() else None
        return Network.from_edges(graph.get_edgelist(), nodes=graph.vcount(), labels=names)
    if _is_instance(graph, "scipy.sparse", "sparray", "spmatrix"):
        if graph.shape != (graph.shape[0],) * 2:
            raise ParameterError(f"an adjacency matrix must be square, not {graph.shape}")
        return Network.from_edges(np.column_stack(graph.nonzero()), nodes=graph.shape[0])
    raise ParameterError(
        "expected a Network, a networkx or igraph graph or a SciPy sparse array, not "
        f"{type(graph).__name__}; kithnet.read opens files and tables"
    )


def _names(network: Network) -> list[str]:
    return list(map(str, range(len(network)) if network.labels is None else network.labels))


def _is_instance(value: object, module: str, *classes: str) -> bool:
    """`isinstance` without the import: a library that is not loaded has made no objects."""
    library = sys.modules.get(module)
    return library is not None and any(isinstance(value, getattr(library, c)) for c in classes)


def _as_pairs(pairs: Any) -> Ints:
    try:
        edges = np.asarray(pairs if hasattr(pairs, "__array__") else list(pairs))
    except (TypeError, ValueError) as error:
        raise ParameterError("edges must be pairs of node numbers") from error
    if edges.size == 0:
        return np.empty((0, 2), np.int32)
    if edges.shape[1:] != (2,) or edges.dtype.kind not in "iu":
        raise ParameterError(
            f"edges must be an (m, 2) array of whole numbers, not {edges.shape} of {edges.dtype}; "
            "kithnet.read takes tables of names"
        )
    if edges.min() < 0:
        raise ParameterError(f"node numbers start at 0, not {edges.min()}")
    return edges


def _frozen(array: Array) -> Array:
    array.flags.writeable = False
    return array
