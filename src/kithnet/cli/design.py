"""`kithnet design`."""

from kithnet.cli.options import Json, ModelKind, Output, Seed, Workers
from kithnet.cli.saving import check_model_output, save_and_show


def command(
    *,
    nodes: int,
    edges: int,
    output: Output,
    path_length: float | None = None,
    clustering: float | None = None,
    condensed_clustering: float | None = None,
    leaf_share: float | None = None,
    tail_index: float | None = None,
    s_metric: float | None = None,
    model: ModelKind = "replica",
    seed: Seed = None,
    json: Json = False,
    workers: Workers = None,
) -> None:
    """Build a model of connected networks from a size and any of the paper's six measures.

    Example: `kithnet design --nodes 835 --edges 2223 --leaf-share 0.34 -o model.json`

    Parameters
    ----------
    nodes
        The number of nodes.
    edges
        The number of edges.
    output
        The model file to write.
    path_length
        L, the mean distance between two nodes.
    clustering
        C, the mean local clustering of all nodes.
    condensed_clustering
        C', the same over the nodes of degree 2 or more.
    leaf_share
        O, the share of nodes of degree 1.
    tail_index
        Minus the least-squares slope of log count against log degree.
    s_metric
        S, how strongly hubs link to hubs, from 0 to 1.
    """
    from kithnet.models import design
    from kithnet.runtime.parallel import set_workers

    set_workers(workers)
    check_model_output(output)
    designed = design(
        nodes,
        edges=edges,
        path_length=path_length,
        clustering=clustering,
        condensed_clustering=condensed_clustering,
        leaf_share=leaf_share,
        tail_index=tail_index,
        s_metric=s_metric,
        model=model,
        seed=seed,
    )
    save_and_show(designed, output, json)
