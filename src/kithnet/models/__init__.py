"""Models of networks: fit one, design one from numbers, or load one from its file."""

from dataclasses import replace
from pathlib import Path
from pkgutil import resolve_name

import msgspec

from kithnet.checks import check_choice
from kithnet.errors import InputError, ParameterError
from kithnet.io.safe import PathLike
from kithnet.models.base import FILE_FORMAT, FILE_VERSION, MAX_FILE_BYTES, Model, Provenance
from kithnet.models.targets import Targets, check_size
from kithnet.network import NetworkLike, as_network
from kithnet.runtime.streams import resolve_seed

MODELS = {
    "replica": "kithnet.models.replica:ReplicaModel",
    "growth": "kithnet.models.growth:GrowthModel",
}


def fit(network: NetworkLike, *, model: str = "replica", seed: int | None = None) -> Model:
    """Fit a model to a network: the faithful `replica`, or the paper's two-dial `growth`."""
    kind, source, seed = _model_class(model), as_network(network), resolve_seed(seed)
    if source.edge_count == 0:
        raise ParameterError("a model cannot be fitted to a network with no edges")
    return replace(kind.fit(source, seed), provenance=Provenance("fit", seed))


def design(
    nodes: float,
    edges: float,
    *,
    path_length: float | None = None,
    clustering: float | None = None,
    condensed_clustering: float | None = None,
    leaf_share: float | None = None,
    tail_index: float | None = None,
    s_metric: float | None = None,
    model: str = "replica",
    seed: int | None = None,
) -> Model:
    """Build a model of connected networks from a size and any of the paper's six measures.

    Contradictory targets raise a `ParameterError`. The model's `reached` sets each target beside
    what its samples give.
    """
    kind, seed = _model_class(model), resolve_seed(seed)
    nodes, edges = check_size(nodes, edges)
    targets = Targets(
        nodes=nodes,
        edges=edges,
        path_length=path_length,
        clustering=clustering,
        condensed_clustering=condensed_clustering,
        leaf_share=leaf_share,
        tail_index=tail_index,
        s_metric=s_metric,
    )
    return replace(kind.design(targets, seed), provenance=Provenance("design", seed))


def load(path: PathLike) -> Model:
    """Open a model file that this or any earlier release saved."""
    try:
        if Path(path).stat().st_size > MAX_FILE_BYTES:
            raise InputError(f"{path} is over the limit of 1 GiB for a model file")
        text = Path(path).read_text(encoding="utf-8-sig")
        document = msgspec.json.decode(text)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from error
    except (UnicodeError, msgspec.DecodeError, RecursionError) as error:
        raise InputError(
            f"{path} is damaged or is not a model file, such as `kithnet fit` makes: {error}"
        ) from error
    if not isinstance(document, dict) or document.get("format") != FILE_FORMAT:
        raise InputError(f"{path} is not a model file; `kithnet fit` makes one from a network")
    version = document.get("version")
    if isinstance(version, int) and version > FILE_VERSION:
        raise InputError(
            f"{path} has format version {version}, and this kithnet reads up to {FILE_VERSION}: "
            "it is from a newer release, so upgrade kithnet"
        )
    try:
        if version != FILE_VERSION:
            raise ParameterError(f"its format version is {version!r}")
        return msgspec.convert(document, _model_class(str(document.get("model"))))
    except (msgspec.ValidationError, ParameterError) as error:
        raise InputError(f"{path} is damaged: {error}") from error


def is_model_file(path: PathLike) -> bool:
    """Whether a file says near its start that it is a model, as opposed to a network."""
    if not Path(path).is_file():
        return False
    with Path(path).open("rb") as file:
        return f'"{FILE_FORMAT}"'.encode() in file.read(1024)


def _model_class(name: str) -> type[Model]:
    kind: type[Model] = resolve_name(MODELS[check_choice("model", name, MODELS)])
    return kind
