"""`kithnet grow`."""

from kithnet.cli.options import Json, Output, Seed, Workers
from kithnet.cli.output import print_json
from kithnet.cli.saving import check_network_outputs, save_network


def command(
    *,
    nodes: int,
    output: Output,
    edges: int | None = None,
    mean_degree: float | None = None,
    friend: float = 0.15,
    hub: float = 0.2,
    founders: int | None = None,
    seed: Seed = None,
    json: Json = False,
    workers: Workers = None,
) -> None:
    """Grow a connected network by Hsiao's model.

    Example: `kithnet grow --nodes 835 --edges 2223 --friend 0.3 -o grown.csv`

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
    from kithnet.models.growth import grow
    from kithnet.runtime.parallel import set_workers

    set_workers(workers)
    check_network_outputs([output], json=json)
    network = grow(
        nodes,
        edges=edges,
        mean_degree=mean_degree,
        friend=friend,
        hub=hub,
        founders=founders,
        seed=seed,
    )
    written = save_network(network, output)
    if json:
        print_json(written)
