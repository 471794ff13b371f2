"""What the tests of reading and writing share."""

import io

import kithnet as kn


def read_text(text, name="stream", **options):
    """Read text or bytes as a file of this name would be."""
    file = io.BytesIO(text.encode() if isinstance(text, str) else text)
    file.name = name
    return kn.read(file, **options)


def ties(network):
    """The edges by label, as in `a-b b-c`, followed by the nodes without any."""
    labels = network.labels
    edges = sorted("-".join(sorted(pair)) for pair in labels[network.edges].tolist())
    return " ".join([*edges, *sorted(labels[network.degrees == 0])])


def notes(network):
    return "\n".join(network.origin.notes)
