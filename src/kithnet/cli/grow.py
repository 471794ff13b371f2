"""`kithnet grow`."""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from kithnet.cli.options import Json, Seed, Workers
from kithnet.cli.output import note, print_json
from kithnet.cli.reading import write_network


def command(
    *,
    nodes: int | float,
    output: Annotated[Path, Parameter(alias="-o")],
    edges: int | float | None = None,
    mean_degree: float | None = None,
    friend: float = 0.15,
    hub: float = 0.2,
    founders: int | None = None,
    seed: Seed = None,
    json: Json = False,
    workers: Workers = None,
) -> None:
    """Grow a connected network by Hsiao's model.

    Example: `kithnet grow --nodes 835 --edges 2223 --friend 0.15 --hub 0.2 -o grown.csv`

    Parameters
    ----------
    nodes
        The number of nodes, such as 835 or 1e6.
    output
        The file to write: .csv, .tsv, .parquet, .graphml, .gml, .gexf, .net or .mtx.
    edges
        The number of edges. Give this or --mean-degree.
    mean_degree
        Twice the number of edges, over the number of nodes.
    friend
        The paper's f: the chance that an edge after a newcomer's first closes a triangle.
    hub
        The paper's x: the chance that any other edge joins nodes drawn by their degrees.
    founders
        The leaves of the star that growth starts from; by default 2.
    """
    from kithnet.io.safe import check_outputs
    from kithnet.io.writer import output_format
    from kithnet.models.growth import grow
    from kithnet.runtime.parallel import set_workers

    set_workers(workers)
    check_outputs([output])
    output_format(output)
    network = grow(
        nodes,
        edges=edges,
        mean_degree=mean_degree,
        friend=friend,
        hub=hub,
        founders=founders,
        seed=seed,
    )
    write_network(network, output)
    note(
        f"Wrote a synthetic network of {network.node_count:,} nodes and {network.edge_count:,} "
        f"edges to {output} (seed {network.seed})"
    )
    if json:
        print_json({"nodes": network.node_count, "edges": network.edge_count, "seed": network.seed})
