import numpy as np
import pytest

from kithnet.tables import Table, format_estimate, format_number


def test_columns_line_up_under_title_and_above_footnotes():
    table = Table(
        title="Ties",
        header=["Name", "Count", ""],
        rows=[["山田", "1", "ok"], ["Rare"], ["e\u0301", "1,000,000", ""]],
        align="<><",
        footnotes=["Counted twice."],
    )
    assert str(table).splitlines() == [
        "Ties",
        "",
        "Name      Count",
        "----  ---------",
        "山田          1  ok",
        "",
        "Rare",
        "e\u0301     1,000,000",
        "",
        "Counted twice.",
    ]


def test_users_text_stays_text():
    text = "<b>\x1b[2J\n"
    table = Table(title=text, header=[text, "n"], rows=[[text, "1"], [text]], footnotes=[text])
    assert "\x1b" not in str(table)
    assert str(table).count(r"<b>\x1b[2J\n") == 5
    assert table._repr_html_().count(r"&lt;b&gt;\x1b[2J\n") == 5


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (None, "undefined"),
        (float("nan"), "undefined"),
        (np.int64(2_500_000_000), "2,500,000,000"),
        (3.69249, "3.692"),
        (0.99999, "1.000"),
        (-0.0012341, "-0.001234"),
        (-0.0, "0"),
        (12345.6, "12,346"),
        (2e-7, "2e-07"),
    ],
)
def test_numbers(value, text):
    assert format_number(value) == text


def test_an_estimate_and_its_spread_end_at_the_same_place():
    assert format_estimate(3.69249, 0.04) == "3.692 ± 0.040"
    assert format_estimate(-1e-9, 0.5) == "0.0000 ± 0.5000"
    assert format_estimate(3.69249, 0) == format_estimate(3.69249, None) == "3.692"
    assert format_estimate(None, 1) == "undefined"
