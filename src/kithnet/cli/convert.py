"""kithnet convert"""

from kithnet.cli.options import Output
from kithnet.cli.output import note
from kithnet.cli.reading import InputFile, Reading, read_network, write_network
from kithnet.io.safe import check_outputs
from kithnet.wording import count


def command(
    file: InputFile, /, output: Output, *, to: str | None = None, reading: Reading | None = None
) -> None:
    """Write a network in another format.

    Example: kithnet convert messages.csv friends.graphml --mutual

    Parameters
    ----------
    file
        The network or message log to read, or - for standard input.
    output
        The file to write: .csv, .tsv, .parquet, .graphml, .gml, .gexf, .net or .mtx,
        perhaps followed by .gz; or - for standard output.
    to
        The format to write, where the output's name does not tell.
    """
    from kithnet.io.writer import output_format

    check_outputs([output], [file])
    output_format(output, to)
    network = read_network(file, reading)
    write_network(network, output, to)
    nodes, edges = count(network.node_count, "node"), count(network.edge_count, "edge")
    note(f"Wrote {nodes} and {edges} to {output}")
