"""How close other networks are to a real one."""

from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Executor
from dataclasses import replace
from itertools import chain, islice

from kithnet.comparison.criteria import is_same_size
from kithnet.comparison.portraits import Portrait, telling_epidemic
from kithnet.comparison.result import Comparison
from kithnet.comparison.running import DEFAULT_COUNT, network_task, portray_all, sample_tasks
from kithnet.errors import ParameterError
from kithnet.models.base import Model
from kithnet.network import Network, NetworkLike, as_network
from kithnet.runtime.streams import resolve_seed

__all__ = ["Comparison", "compare", "compare_each"]


def compare(
    real: NetworkLike,
    /,
    *others: NetworkLike | Iterable[NetworkLike] | Model,
    count: int | None = None,
    nodes: int | None = None,
    scale: float | None = None,
    seed: int | None = None,
    executor: Executor | None = None,
) -> Comparison:
    """Set a real network beside one or more others, taken as samples of one kind.

    `others` are networks, lists or iterators of networks, or one model. Of a model, `count`
    samples (by default 5) are drawn, with `nodes`, `scale` and `seed` as in `Model.samples`.
    """
    real, networks = as_network(real), chain.from_iterable(map(_networks, others))
    models = [other for other in others if isinstance(other, Model)]
    if models and len(others) > 1:
        raise ParameterError("a model is compared alone; compare_each takes several things")
    groups = compare_each(
        real,
        networks=() if models else networks,
        models=models,
        count=count,
        nodes=nodes,
        scale=scale,
        seed=seed,
        executor=executor,
    )
    return replace(groups[0], others=tuple(other for group in groups for other in group.others))


def compare_each(
    real: NetworkLike,
    /,
    *,
    networks: Iterable[NetworkLike] = (),
    models: Sequence[Model] = (),
    count: int | None = None,
    nodes: int | None = None,
    scale: float | None = None,
    seed: int | None = None,
    figures: bool = True,
    executor: Executor | None = None,
) -> list[Comparison]:
    """One comparison for each model, then one for each run of `networks` of the same size.

    Without `figures` it is quicker, and the results serve no report or plot.
    """
    real = as_network(real)
    if not models and (count, nodes, scale) != (None, None, None):
        raise ParameterError("count, nodes and scale apply to models, and none was given")
    count, seed = DEFAULT_COUNT if count is None else count, resolve_seed(seed)
    draws = [sample_tasks(m, m.size(nodes=nodes, scale=scale), count, seed) for m in models]
    given = (network_task(as_network(network)) for network in networks)
    epidemic = telling_epidemic(real) if figures else None
    done = portray_all(chain([network_task(real)], *draws, given), epidemic, executor)
    portraits = (portrait for portrait, _ in done)
    first = next(portraits)
    comparisons = [
        Comparison(first, tuple(islice(portraits, len(tasks))), model)
        for model, tasks in zip(models, draws, strict=True)
    ]
    comparisons += [Comparison(first, tuple(group)) for group in _by_size(portraits)]
    if not comparisons:
        raise ParameterError("there is nothing to compare with: give a network or a model")
    return comparisons


def _networks(other: NetworkLike | Iterable[NetworkLike]) -> Iterator[Network]:
    several = isinstance(other, list | tuple | Iterator)  # a graph is iterable too, over its nodes
    return map(as_network, other if several else [other])


def _by_size(portraits: Iterable[Portrait]) -> list[list[Portrait]]:
    groups: list[list[Portrait]] = []
    for portrait in portraits:
        if not groups or not is_same_size(groups[-1][0].nodes, portrait.nodes):
            groups.append([])
        groups[-1].append(portrait)
    return groups
