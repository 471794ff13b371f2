"""Encodings, archives, workbooks, frames and streams."""

import bz2
import gzip
import io
import lzma
import sys
import zipfile
from datetime import datetime

import pandas as pd
import polars as pl
import pytest
import xlsxwriter
from hypothesis import given
from hypothesis import strategies as st
from reading import notes, read_text, ties

import kithnet as kn
from kithnet.cli.reading import Reading

TEXT = "From,To\nZoë,Jürgen\nJürgen,René\n"
TIES = "Jürgen-René Jürgen-Zoë"


def zipped(content, *others):
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name in ("data/log.csv", *others):
            archive.writestr(name, content)
    return packed.getvalue()


def workbook(**sheets):
    with xlsxwriter.Workbook(file := io.BytesIO(), {"default_date_format": "d/m/yy"}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for line, row in enumerate(rows):
                sheet.write_row(line, 1, row)
    return file.getvalue()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_encodings(encoding):
    assert ties(read_text(TEXT.encode(encoding))) == TIES


@given(
    st.lists(st.sampled_from(["Éloïse", "Çelik", "€5", "℃", "Åsa", "№4", "李", "Ñ"]), min_size=1)
)
def test_short_utf8_is_never_taken_for_windows_text(names):
    network = read_text("from\tto\n" + "".join(f"{name}\tBo\n" for name in names))
    assert set(network.labels) == {*names, "Bo"}


@pytest.mark.parametrize("encoding", ["cp1251", "utf-16-le"])
def test_other_encodings_are_asked_for(encoding):
    content = "from,to\nИван,Пётр\nПётр,Анна\n".encode(encoding)
    with pytest.raises(kn.InputError, match="--encoding"):
        read_text(content)
    assert ties(read_text(content, encoding=encoding)) == "Анна-Пётр Иван-Пётр"


@pytest.mark.parametrize("pack", [gzip.compress, bz2.compress, lzma.compress, zipped])
def test_archives_whole_and_cut_short(pack):
    packed = pack(TEXT.encode())
    assert ties(read_text(packed)) == TIES
    for size in range(10, len(packed), 7):
        with pytest.raises(kn.InputError, match="cut short"):
            read_text(packed[:size])


def test_a_zip_holds_one_file_besides_litter():
    assert ties(read_text(zipped(TEXT, "__MACOSX/._log.csv", "README.txt", ".DS_Store"))) == TIES
    with pytest.raises(kn.InputError, match="2 files"):
        read_text(zipped(TEXT, "more.csv"))


@pytest.mark.parametrize("pack", [gzip.compress, zipped])
def test_archives_may_not_expand_without_limit(pack, monkeypatch):
    monkeypatch.setattr("kithnet.io.limits.ALWAYS_UNPACKED", 10_000)
    with pytest.raises(kn.InputError, match="200 times its size"):
        read_text(pack(b"1,2\n" * 10**6))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (bytes(range(256)) * 9, "binary"),
        (bytes(999), "binary"),
        (b"\x89PNG\r\n", "image"),
        (b"<!DOCTYPE html><p>Not found", "web page"),
        (b"PAR1\x15\x04 and no more", "Parquet"),
        (b"\xd0\xcf\x11\xe0 and no more", "workbook"),
    ],
    ids=range(6),
)
def test_files_that_hold_no_network(content, cause):
    with pytest.raises(kn.InputError, match=cause):
        read_text(content)


@pytest.mark.parametrize(("name", "cause"), [(".", "folder"), ("absent.csv", "No such file")])
def test_paths_that_are_no_file(cli, name, cause):
    done = cli("convert", name, "out.csv")
    assert (done.status, done.err.count("\n")) == (2, 1)
    assert cause in done.err


def test_standard_input_to_standard_output(cli, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(gzip.compress(b"2 1\n2 3\n"))))
    done = cli("convert", "-", "-")
    assert done.out == "source,target\n1,2\n2,3\n"
    assert "standard input: 3 nodes and 2 edges" in done.err


def test_a_workbook_with_titles_and_other_sheets():
    rows = [
        ["Messages"],
        [],
        ["When", "To", "From"],
        [datetime(2024, 1, 2), 1, "007"],
        [datetime(2024, 2, 1), 123456789012345, 1],
        [datetime(2024, 2, 1), None, 1],
    ]
    content = workbook(About=[["made by", "us"]], Empty=[], Ada=rows)
    network = read_text(content)
    assert ties(network) == "007-1 1-123456789012345"
    assert "sheet 3 of 3" in notes(network) and "(line 6)" in notes(network)
    assert ties(read_text(content, where="\"when\" < '2024-01-15'")) == "007-1"


def test_several_sheets_of_edges_are_asked_about():
    content = workbook(May=[["from", "to"], ["a", "b"]], June=[["from", "to"], ["c", "d"]])
    with pytest.raises(kn.InputError, match="--sheet"):
        read_text(content)
    assert ties(read_text(content, sheet="june")) == ties(read_text(content, sheet=2)) == "c-d"


COLUMNS = {
    "time": [datetime(2024, 1, day) for day in (1, 2, 3)],
    "recipient": [2.0, 3.0, None],
    "sender": [1, 2, 3],
    "read": [True, False, True],
}


@pytest.mark.parametrize("make", [pl.DataFrame, pl.LazyFrame, pd.DataFrame])
def test_frames(make):
    assert ties(kn.read(make(COLUMNS))) == "1-2 2-3"
    assert ties(kn.read(make(COLUMNS), where="time > '2024-01-01' AND NOT read")) == "2-3"
    assert ties(kn.read(make({"mentor": ["#a", "NA"], "mentee": ["b", "c"]}))) == "#a-b NA-c"
    assert ties(kn.read(make({"from": ["a"], "to": [["b", "O'Neil"]]}))) == "O'Neil-a a-b"


def test_pandas_frames_with_a_meaningful_index():
    assert ties(kn.read(pd.DataFrame([[5, 6], [6, 7]]))) == "5-6 6-7"
    assert ties(kn.read(pd.DataFrame(COLUMNS).set_index("sender"))) == "1-2 2-3"
    assert ties(kn.read(pd.DataFrame([[0, 1], [1, 0]], ["a", "b"], ["a", "b"]))) == "a-b"


def test_parquet_and_json_records():
    frame = pl.DataFrame(COLUMNS).with_columns(extra=pl.struct("read"), raw=b"\xff")
    frame.write_parquet(file := io.BytesIO())
    frame = frame.drop("raw")
    for content in (file.getvalue(), frame.write_json(), frame.write_ndjson()):
        assert ties(read_text(content)) == "1-2 2-3"
        assert ties(read_text(content, where="read = true")) == "1-2"


@pytest.mark.parametrize(
    "text",
    [
        '{"source": ["a", "b"], "target": ["b", "c"]}',
        '{"to": {"0": "a", "1": "b"}, "from": {"0": "b", "1": "c"}}',
        '{"count": 1, "messages": [{"from": {"id": "b"}, "to": [{"id": "a"}, {"id": "c"}]}]}',
        '{"from": "b", "to": ["a", "c"]}',
        '{"0": {"source": "a", "target": "b"}, "1": {"source": "b", "target": "c"}}',
        '{"columns": ["id", "from", "to"], "data": [["x", "a", "b"], ["y", "b", "c"]]}',
        '[["a", "b"], ["b", "c"], ["c", "b"]]',
        '{"a": ["b"], "b": ["a", "c"]}',
        '{"a": {"b": {"weight": 2}}, "b": {"c": {}}}',
    ],
)
def test_json_of_other_shapes(text):
    assert ties(read_text(text)) == "a-b b-c"


def parquet(frame):
    frame.write_parquet(file := io.BytesIO())
    return file.getvalue()


@pytest.mark.parametrize(
    "make",
    [
        lambda: parquet(pl.select(u=pl.repeat(1, 10**6), v=2)),
        lambda: parquet(pl.select(u=pl.repeat("a" * 9000, 999), v=2)),
        lambda: parquet(pl.select(u=pl.repeat("a" * 9000, 999, dtype=pl.Categorical), v=2)),
        lambda: workbook(Log=[["a" * 9000, "b"]] * 999),
        lambda: "graph [" + "".join(f"node [ id {n} a{n} 1 ]" for n in range(2000)) + "]",
    ],
    ids=["Parquet rows", "Parquet text", "Parquet categories", "shared text", "GML keys"],
)
def test_what_is_stored_once_may_not_expand_without_limit(make, monkeypatch):
    monkeypatch.setattr("kithnet.io.limits.ALWAYS_UNPACKED", 10_000)
    with pytest.raises(kn.InputError, match="200 times its size"):
        read_text(make())


def test_ids_that_excel_has_rounded_are_refused():
    long = 1234567890123456789
    with pytest.raises(kn.InputError, match="lost digits"):
        read_text(workbook(Log=[["from", "to"], [long, 1]]))
    assert ties(read_text(workbook(Log=[["from", "to", "n"], [str(long), 1, long]]))) == f"1-{long}"


def test_a_sheet_may_not_span_without_limit():
    with xlsxwriter.Workbook(file := io.BytesIO()) as book:
        sheet = book.add_worksheet()
        sheet.write("A1", 1)
        sheet.write("XFD1048576", 1)
    with pytest.raises(kn.InputError, match="1,048,576 rows by 16,384 columns"):
        read_text(file.getvalue())


def test_recorded_options_hold_no_condition():
    recorded = Reading(mutual=True, header=False, where="sender = 'ada'").recorded()
    assert recorded == {"mutual": True, "header": False, "where": "..."}
