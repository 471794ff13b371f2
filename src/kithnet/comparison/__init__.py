"""How close other networks are to a real one."""

from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Executor
from itertools import chain, islice

from kithnet.comparison.criteria import is_same_size
from kithnet.comparison.portraits import Portrait
from kithnet.comparison.result import Comparison
from kithnet.comparison.running import DEFAULT_COUNT, network_task, portray_all, sample_tasks
from kithnet.errors import ParameterError
from kithnet.models.base import Model
from kithnet.network import NetworkLike, as_network
from kithnet.runtime.streams import resolve_seed

__all__ = ["Comparison", "compare", "compare_each"]

Other = NetworkLike | Iterable[NetworkLike] | Model


def compare(
    real: NetworkLike,
    /,
    *others: Other,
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
    models = [other for other in others if isinstance(other, Model)]
    if models and len(others) > 1:
        raise ParameterError("a model is compared alone; compare_each takes several things")
    networks = () if models else chain.from_iterable(map(_several, others))
    (comparison,) = compare_each(
        real,
        networks=networks,
        models=models,
        count=count,
        nodes=nodes,
        scale=scale,
        seed=seed,
        by_size=False,
        executor=executor,
    )
    return comparison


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
    by_size: bool = True,
    figures: bool = True,
    executor: Executor | None = None,
) -> list[Comparison]:
    """One comparison for each model, then those of the networks. The real one is measured once.

    Args:
        by_size: Give the networks of each size a comparison of their own.
        figures: Without them it is quicker, but the results serve no report or plot.
    """
    if not models and (count, nodes, scale) != (None, None, None):
        raise ParameterError("count, nodes and scale apply to models, and none was given")
    count, seed = DEFAULT_COUNT if count is None else count, resolve_seed(seed)
    draws = [sample_tasks(m, m.size(nodes=nodes, scale=scale), count, seed) for m in models]
    given = (network_task(as_network(network)) for network in networks)
    done = portray_all(as_network(real), chain(*draws, given), executor, figures=figures)
    portraits = (portrait for portrait, _ in done)
    first = next(portraits)
    comparisons = [
        Comparison(first, tuple(islice(portraits, len(tasks))), model)
        for model, tasks in zip(models, draws, strict=True)
    ]
    groups = _by_size(portraits) if by_size else [list(portraits)]
    comparisons += [Comparison(first, tuple(group)) for group in groups if group]
    if not comparisons:
        raise ParameterError("there is nothing to compare with: give a network or a model")
    return comparisons


def _several(other: Other) -> Iterable[NetworkLike]:
    """A graph is iterable too, over its nodes, so only these kinds count as several."""
    return other if isinstance(other, list | tuple | Iterator) else [other]


def _by_size(portraits: Iterable[Portrait]) -> Iterable[list[Portrait]]:
    groups: dict[int, list[Portrait]] = {}
    for portrait in portraits:
        size = next((size for size in groups if is_same_size(size, portrait.nodes)), portrait.nodes)
        groups.setdefault(size, []).append(portrait)
    return groups.values()
