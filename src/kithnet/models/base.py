"""What every model has in common: sampling at any size, and saving."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from concurrent.futures import Executor
from dataclasses import dataclass, field
from typing import ClassVar, Self

import msgspec

from kithnet.checks import MAX_NODES, check_count, check_number
from kithnet.errors import OutputError, ParameterError
from kithnet.io.safe import PathLike, whole_file
from kithnet.measures.survey import DEFINITIONS
from kithnet.models.targets import Reached, Targets
from kithnet.network import Network
from kithnet.runtime import progress
from kithnet.runtime.parallel import map_tasks
from kithnet.runtime.streams import child_seed, resolve_seed
from kithnet.tables import Table, format_number
from kithnet.version import __version__

FILE_FORMAT = "kithnet-model"
FILE_VERSION = 1
MAX_FILE_BYTES = 1 << 30
MAX_SAMPLES = 100_000


@dataclass(frozen=True)
class Provenance:
    """How a model was made. It holds no folder, no person's name and no `--where` text."""

    method: str = "given"
    """`fit`, `design`, or `given` for a model built from its parameters."""
    seed: int | None = None
    options: dict[str, str | int | float | bool] = field(default_factory=dict)
    kithnet: str = __version__


@dataclass(frozen=True, kw_only=True)
class Model(ABC):
    """A recipe for synthetic networks. Its fields are what a model file holds.

    A subclass checks its fields in `__post_init__`, which also guards files that are loaded.
    """

    kind: ClassVar[str]

    nodes: int
    edges: int
    provenance: Provenance = field(default_factory=Provenance)
    reached: tuple[Reached, ...] = ()
    """The measures that the model aimed at, each beside what its samples give."""

    @classmethod
    @abstractmethod
    def fit(cls, network: Network, seed: int) -> Self:
        """The model of this kind that best imitates `network`."""

    @classmethod
    @abstractmethod
    def design(cls, targets: Targets, seed: int) -> Self:
        """The model of this kind that comes closest to `targets`."""

    @abstractmethod
    def draw(self, nodes: int, seed: int) -> Network:
        """One network of `nodes` nodes, with its seed in its origin. Users call `sample`."""

    @abstractmethod
    def summary(self) -> str:
        """One line that tells a person what the model holds."""

    def sample(
        self, *, nodes: float | None = None, scale: float | None = None, seed: int | None = None
    ) -> Network:
        """Draw a network of the model's own size, of `nodes` nodes, or `scale` times as large."""
        return self.draw(self.size(nodes=nodes, scale=scale), resolve_seed(seed))

    def samples(
        self,
        count: int,
        *,
        nodes: float | None = None,
        scale: float | None = None,
        seed: int | None = None,
        executor: Executor | None = None,
    ) -> Iterator[Network]:
        """Draw `count` networks in parallel. The first is the one that `sample` draws."""
        size = self.size(nodes=nodes, scale=scale)
        tasks = [(size, each) for each in sample_seeds(resolve_seed(seed), count)]

        def drawn() -> Iterator[Network]:
            with progress.track("Sampling", count) as advance:
                for network in map_tasks(_draw, self, tasks, executor):
                    advance(1)
                    yield network

        return drawn()

    def size(self, *, nodes: float | None = None, scale: float | None = None) -> int:
        """The number of nodes that `sample` gives for these arguments."""
        check_request(nodes=nodes, scale=scale)
        if scale is None:
            return self.nodes if nodes is None else int(nodes)
        size = scale * self.nodes
        if not 1.5 <= size <= MAX_NODES:
            raise ParameterError(
                f"scale {scale:g} gives {size:,.0f} nodes, and a sample has 2 to {MAX_NODES:,}"
            )
        return round(size)

    def save(self, path: PathLike) -> None:
        """Write the model as JSON, which `kithnet.load` opens in this and any later release."""
        header = {"format": FILE_FORMAT, "version": FILE_VERSION, "model": self.kind}
        entries = (
            b'  "%s": %s' % (key.encode(), msgspec.json.encode(value))
            for key, value in (header | msgspec.to_builtins(self)).items()
        )
        text = b"{\n" + b",\n".join(entries) + b"\n}\n"
        if len(text) > MAX_FILE_BYTES:
            raise OutputError(f"{path} would be over the limit of 1 GiB for a model file")
        with whole_file(path) as draft:
            draft.write_bytes(text)

    def overview(self) -> dict[str, object]:
        """The model's plain settings and what it reaches, ready for JSON."""
        settings = {k: v for k, v in vars(self).items() if isinstance(v, int | float)}
        reached = [vars(aim) | {"met": aim.met} for aim in self.reached]
        return {"model": self.kind, **settings, "seed": self.provenance.seed, "reached": reached}

    def table(self) -> Table:
        """What the model is, and each of its targets beside what its samples give."""
        rows = [
            (
                DEFINITIONS[aim.measure].label,
                format_number(aim.target),
                format_number(aim.value),
                "yes" if aim.met else "NO",
            )
            for aim in self.reached
        ]
        missed = [DEFINITIONS[aim.measure].label for aim in self.reached if not aim.met]
        return Table(
            title=self.summary(),
            header=("Measure", "Target", "Samples", "Within 5%"),
            rows=rows,
            footnotes=[f"The model does not reach: {'; '.join(missed)}."] if missed else [],
        )

    def __str__(self) -> str:
        return str(self.table()) if self.reached else self.summary()

    def _repr_html_(self) -> str | None:
        return self.table()._repr_html_() if self.reached else None

    def __repr__(self) -> str:
        return f"<{self.summary()}>"


def check_request(count: float = 1, nodes: float | None = None, scale: float | None = None) -> None:
    """Refuse samples that no model could draw, before time goes into fitting or loading one."""
    check_count("count", count, 1, MAX_SAMPLES)
    if nodes is not None and scale is not None:
        raise ParameterError("give either nodes or scale, not both")
    if nodes is not None:
        check_count("nodes", nodes, 2, MAX_NODES)
    if scale is not None:
        check_number("scale", scale, above=True)


def sample_seeds(root: int, count: int) -> list[int]:
    """The seed of each of `count` samples. The first is `root` itself."""
    check_request(count)
    return [root] + [child_seed(root, index) for index in range(1, int(count))]


def _draw(model: Model, task: tuple[int, int]) -> Network:
    return model.draw(*task)
