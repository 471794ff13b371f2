"""Write a network as a table of `source,target`. A node without edges is written as `7,7`."""

import numpy as np
import polars as pl

from kithnet.arrays import Ints
from kithnet.io.draft import Draft, edge_frames
from kithnet.io.tables import write_parquet
from kithnet.io.tabular.exact import FORMULA, PARQUET_MARK, are_plain, write_exact
from kithnet.wording import count


def write_csv(draft: Draft, separator: str = ",") -> None:
    labels = draft.names()
    plain = labels is None or are_plain(labels)
    draft.write(f"source{separator}target")
    for frame in edge_frames(_rows(draft), labels):
        if plain:
            frame.write_csv(
                draft.file, separator=separator, include_header=False, quote_style="never"
            )
        else:
            write_exact(frame, draft.file, separator)
    if labels is not None and not plain and (formulas := labels.str.contains(FORMULA).sum()):
        draft.notes.append(
            f"put an apostrophe before {count(formulas, 'label')} that a spreadsheet would "
            "compute; kithnet takes it off again, and other programs keep it"
        )


def write_tsv(draft: Draft) -> None:
    write_csv(draft, "\t")


def write_edge_parquet(draft: Draft) -> None:
    labels = draft.names()
    frame = pl.concat(edge_frames(_rows(draft), labels))
    write_parquet(frame, draft.file, {PARQUET_MARK: draft.remark})


def _rows(draft: Draft) -> Ints:
    edges, alone = draft.network.edges, np.flatnonzero(draft.network.degrees == 0)
    if len(alone) == 0:
        return edges
    return np.concatenate((edges, np.column_stack((alone, alone))), dtype=np.int32)
