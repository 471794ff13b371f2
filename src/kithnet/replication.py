"""The main job: fit a model to a real network, draw look-alikes, and see how close they are."""

from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import closing, nullcontext
from dataclasses import dataclass, field

from kithnet.comparison.result import Comparison
from kithnet.comparison.running import DEFAULT_COUNT, portray_all, sample_tasks
from kithnet.io.safe import PathLike
from kithnet.io.writer import write
from kithnet.models import fit
from kithnet.models.base import Model, check_request
from kithnet.network import Network, NetworkLike, as_network
from kithnet.output_folder import whole_folder
from kithnet.report import write_report
from kithnet.runtime.streams import resolve_seed


@dataclass(frozen=True, eq=False, repr=False)
class Replication(Comparison):
    """The result of `replicate`: a comparison, with the model that it judges."""

    model: Model = field()

    def samples(self) -> Iterator[Network]:
        """The networks that were compared. They are not kept, so this draws them again."""
        return self.model.samples(len(self.others), nodes=self.others[0].nodes, seed=self.seed)


def replicate(
    real: NetworkLike,
    output: PathLike | None = None,
    *,
    model: str | Model = "replica",
    count: int = DEFAULT_COUNT,
    nodes: int | None = None,
    scale: float | None = None,
    seed: int | None = None,
    draw_real: bool = False,
    command: str | None = None,
    executor: Executor | None = None,
) -> Replication:
    """Fit a model, draw `count` samples from it, and compare them with the real network.

    Args:
        output: A folder for `model.json`, `sample-1.csv` and so on, and `report.html`. They take
            the place of an earlier run's only once all are written.
        model: The kind of model to fit, or one that is already fitted.
        nodes, scale: The size of the samples, by default that of the real network.
        draw_real, command: As in `write_report`.
    """
    real, seed = as_network(real), resolve_seed(seed)
    check_request(count, nodes, scale)
    with nullcontext() if output is None else whole_folder(output) as draft:
        if not isinstance(model, Model):
            model = fit(real, model=model, seed=seed)
        size = model.size(nodes=nodes, scale=scale)
        tasks = sample_tasks(model, size, count, seed, returned=draft is not None)
        portraits = []
        with closing(portray_all(real, tasks, executor)) as done:
            for place, (portrait, sample) in enumerate(done):
                portraits.append(portrait)
                if draft and sample is not None:
                    write(sample, draft / f"sample-{place}.csv")
        result = Replication(portraits[0], tuple(portraits[1:]), model)
        if draft:
            model.save(draft / "model.json")
            write_report(result, draft / "report.html", command=command, draw_real=draw_real)
    return result
