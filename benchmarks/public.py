"""The public networks, which are other people's work and live outside this repository."""

import csv
import os
from pathlib import Path

import kithnet as kn

PUBLIC = Path(os.environ.get("KITHNET_DATA", Path(__file__).parents[2] / "shared"))


def catalogue(scored=False):
    """The rows of `networks/expected.tsv` by name; `scored` keeps those with a peer's error."""
    table = PUBLIC / "networks" / "expected.tsv"
    if not table.exists():
        return {}
    rows = csv.DictReader(table.read_text().splitlines(), delimiter="\t")
    return {row["name"]: row for row in rows if row["best_peer"] or not scored}


def public_network(name):
    """The largest component of a catalogued network."""
    row = catalogue()[name]
    whole = kn.read(PUBLIC / "networks" / row["file"], mutual="--mutual" in row["options"])
    return whole.largest_component()
