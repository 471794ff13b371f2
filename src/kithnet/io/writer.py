"""Write a network to a file."""

from kithnet.errors import OutputError, ParameterError
from kithnet.io.draft import Draft
from kithnet.io.formats import named_format
from kithnet.io.graphs import gml, matrix_market, pajek, xml
from kithnet.io.safe import PathLike, ending, is_stream, whole_stream
from kithnet.io.tabular import writing
from kithnet.network import NetworkLike, as_network

_WRITERS = {
    "csv": writing.write_csv,
    "tsv": writing.write_tsv,
    "parquet": writing.write_edge_parquet,
    "graphml": xml.write_graphml,
    "gml": gml.write,
    "gexf": xml.write_gexf,
    "pajek": pajek.write,
    "mtx": matrix_market.write,
}


def write(network: NetworkLike, path: PathLike, *, format: str | None = None) -> tuple[str, ...]:
    """Write a network, whole or not at all, and return notes on what the format cannot hold.

    The name's ending chooses the format, unless `format` does: .csv, .tsv, .parquet, .graphml,
    .gml, .gexf, .net (Pajek) or .mtx (Matrix Market), each perhaps followed by .gz, .bz2 or .xz.
    `kithnet.read` gives back the same labels and edges, isolated nodes included.
    """
    network = as_network(network)
    writer = _WRITERS[output_format(path, format)]
    with whole_stream(path) as file:
        writer(draft := Draft(network, file))
    return tuple(draft.notes)


def output_format(path: PathLike, format: str | None = None) -> str:
    """The format that `write` would use. Call it to refuse a bad name before the work starts."""
    if format is not None:
        return named_format(format, tuple(_WRITERS))
    try:
        return named_format(ending(path), tuple(_WRITERS))
    except ParameterError:
        if is_stream(path):
            return "csv"
        raise OutputError(
            f"cannot tell the format of {path}: end its name with .csv, .tsv, .parquet, "
            ".graphml, .gml, .gexf, .net or .mtx"
        ) from None
