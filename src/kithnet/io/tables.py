"""Write tables of results."""

from pathlib import Path

import polars as pl

from kithnet.io.safe import PathLike, whole_file


def write_table(frame: pl.DataFrame, path: PathLike) -> None:
    """Write CSV, TSV, Parquet or JSON, as the name ends."""
    ending = Path(path).suffix.lower()
    with whole_file(path) as draft:
        if ending == ".parquet":
            frame.write_parquet(draft)
        elif ending == ".json":
            frame.write_json(draft)
        else:
            frame.write_csv(draft, separator="\t" if ending == ".tsv" else ",")
