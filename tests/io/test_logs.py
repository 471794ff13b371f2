"""Message logs: recipients, addresses, and the options that choose among messages."""

from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st
from reading import notes, read_text, ties

import kithnet as kn


@pytest.mark.parametrize(
    "cell",
    [
        "bo@x.org, cy@x.org",
        "BO@X.org;Cy@x.org;",
        "bo@x.org cy@x.org",
        "bo@x.org|cy@x.org",
        "Bo <bo@x.org>,\n\tCy Dam <cy@x.org>",
        '"Li, Bo" <bo@x.org>, "Dam; Cy" <cy@x.org>',
        "Li, Bo <bo@x.org>; Dam, Cy <cy@x.org>",
        "Li, Bo <bo@x.org>, Dam, Cy <cy@x.org>",
        "bo@x.org, Cy <cy@x.org>",
        '"bo@old.org" <bo@x.org>, <cy@x.org>, bo@x.org',
        "bo@x.org (Li, Bo), mailto:cy@x.org",
        "'bo@x.org'; Cy [mailto:cy@x.org]",
        "['Bo@x.org', 'cy@x.org']",
        '["bo@x.org","cy@x.org"]',
    ],
)
@pytest.mark.parametrize("header", ["From,To", "source,target"])
def test_address_lists(header, cell):
    quoted = cell.replace('"', '""')
    network = read_text(f'{header}\nAda Moss <Ada@x.org>,"{quoted}"\ncy@x.org,ada@X.org\n')
    assert ties(network) == "ada@x.org-bo@x.org ada@x.org-cy@x.org"


@pytest.mark.parametrize(
    ("rows", "options", "expected"),
    [
        ("a,b;c", {}, "a-b a-c"),
        ("a,b | c", {}, "a-b a-c"),
        ('1,"2,3"', {}, "1-2 1-3"),
        ('1,"[2, 3]"\n4,[]', {}, "1-2 1-3"),
        ('1,"{2,3}"\n4,{}\n2,{3}', {}, "1-2 1-3 2-3"),
        ("""a,"('b', 'c')"\nb,"{'d'}\"""", {}, "a-b a-c b-d"),
        ('a,"c(""b"", ""c"")"', {}, "a-b a-c"),
        ("frozenset({'a'}),frozenset({'b'})", {}, "a-b"),
        ('a,"[b, c]"\nb,[a]\nc,[deleted]', {}, "[deleted]-c a-b a-c"),
        ('a,"{B@x.org, c@x.org}"', {}, "a-b@x.org a-c@x.org"),
        ("+1 (555) 010-1234,a\n+15550101234,b", {}, "+15550101234-a +15550101234-b"),
        ("+45 1234 5678,a\n+4512345678,b", {}, "+4512345678-a +4512345678-b"),
        ("/O=X/CN=ADA,b\nc,/o=X/cn=ada", {}, "/o=x/cn=ada-b /o=x/cn=ada-c"),
        ("a@x.org,b@x.org\nb@x.org,c@x.org\nd@x.org,NULL", {}, "a@x.org-b@x.org b@x.org-c@x.org"),
        ('a,"b, c"\nb,a', {}, "a-b a-c"),
        ('a,"b, c"', {}, "a-b, c"),
        ('a,"b, c"', {"split": ","}, "a-b a-c"),
        ("a,b c", {"split": " "}, "a-b a-c"),
        ("a,b;c", {"split": "none"}, "a-b;c"),
        ('a,"Li, Bo; Dam, Cy"', {}, "Dam, Cy-a Li, Bo-a"),
        ('"Li, Bo","Dam, Cy"\nCy,"Li, Bo"', {}, "Cy-Li, Bo Dam, Cy-Li, Bo"),
        ('"Li, Bo",a\na,"b, c"\nb,c', {}, "Li, Bo-a a-b a-c b-c"),
        ("a,Bo; c@x.org", {}, "Bo-a a-c@x.org"),
        ("@Ada,@ada", {}, "@Ada-@ada"),
        ("O'Neil@x.org,b\no'neil@x.org,c", {}, "b-o'neil@x.org c-o'neil@x.org"),
    ],
)
def test_lists_of_names(rows, options, expected):
    assert ties(read_text(f"sender,recipients\n{rows}\n", **options)) == expected


def test_an_edge_list_keeps_marks_inside_names():
    assert ties(read_text('source,target\na,b;c\na,"d, e"\na,f|g\n')) == "a-b;c a-d, e a-f|g"


def test_copies_count_when_asked_for():
    log = "from,to,cc\na,b,c;b\nb,,d\n"
    assert ties(read_text(log)) == "a-b"
    assert "--target 2,cc" in notes(read_text(log))
    assert ties(read_text(log, target="to,cc")) == "a-b a-c b-d"
    with pytest.raises(kn.InputError, match="--min-messages 2 leaves no edge"):
        read_text(log, target=["to", "cc"], min_messages=2)


@given(st.lists(st.tuples(*[st.sampled_from("abcd")] * 2)), st.booleans(), st.integers(1, 3))
def test_mutual_and_min_messages_against_counting(messages, mutual, least):
    messages += [("x", "y"), ("y", "x")] * 3
    sent = Counter(messages)
    combine = min if mutual else sum
    expected = {
        "-".join(sorted((u, v)))
        for u, v in sent
        if u != v and combine((sent[u, v], sent[v, u])) >= least
    }
    text = "from,to\n" + "\n".join(map(",".join, messages))
    found = set(ties(read_text(text, mutual=mutual, min_messages=least)).split())
    alone = (
        {u for u, _ in sent} - set("".join(expected)) if (mutual, least) == (False, 1) else set()
    )
    assert found == expected | alone


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"mutual": True}, "--mutual leaves no edge"),
        ({"min_messages": 5}, "--min-messages 5 leaves no edge"),
        ({"where": "n > 7", "mutual": True}, "--where leaves no edge"),
    ],
)
def test_no_edge_left_names_the_option(options, cause):
    with pytest.raises(kn.InputError, match=cause):
        read_text("from,to,n\na,b,1\nb,c,2\n", **options)


def column(*values, where, **options):
    """Which of the values match, as a string of their positions."""
    rows = "".join(f'hub;{position};"{value}"\n' for position, value in enumerate(values))
    network = read_text(
        "From;To;My value\n" + rows, where=where.replace("X", '"my value"'), **options
    )
    return "".join(network.labels[:-1])


@pytest.mark.parametrize(
    "dates",
    [
        ("2024-01-31", "2024-02-01", "2024-12-13"),
        ("2024-01-31T23:59:59", "2024-02-01 00:00:00.5", "2024-12-13T10:00Z"),
        ("2024-02-01T00:30:00+01:00", "2024-01-31T23:30:00-0100", "2024-12-13 10:00 UTC"),
        ("31/01/2024", "01/02/2024", "13/12/2024"),
        ("1/31/24 11:59 PM", "2/1/24 12:00 AM", "12/13/24 1:00 pm"),
        ("1.1.2024", "1.2.2024", "1.12.2024"),
        ("2024/01/31", "2024/2/1", "2024/12/13"),
        ("31 Jan 2024", "1-Feb-24", "December 13th, 2024"),
        ("Wed, 31 Jan 2024 10:00:00 -0800 (PST)", "Thu, 1 Feb 2024 10:00:00 GMT", "Dec 1 2024"),
        ("20240131", "20240201", "20241213"),
        ("45322.9", "45323", "45639"),
        ("1706745599", "1706745600", "1734048000"),
        ("1706745599000", "1706745600000", "1734048000000"),
    ],
)
def test_dates_in_any_spelling(dates):
    assert column(*dates, where="X >= '2024-02-01'") == "12"
    assert column(*dates, where="X BETWEEN DATE '2024-01-01' AND '2024-03-01 12:00'") == "01"


@pytest.mark.parametrize(
    ("values", "where", "expected"),
    [
        (("9", "10", "100"), "X > 9", "12"),
        (("9", "10", "100"), "9 < X", "12"),
        (("9", "10", "100"), "X > '9'", "12"),
        (("9", "10", "100"), "X % 10 = 0 AND NOT X IN (100, 3)", "1"),
        (("9,5", "1.200,5", "-3"), "X > 9", "01"),
        (("9.5", "1,200.5", "1e-3"), "X > 9", "01"),
        (("1", "", "n/a", "#DIV/0!"), "X > 0", "0"),
        (("1", "", "NA"), "X IS NULL", "12"),
        (("TRUE", "false"), "X = 0", "1"),
        (("1", "0"), "X = false", "1"),
        (("True", "False"), "NOT X", "1"),
        (("007", "7"), "X = '007'", "0"),
        (("it's", "select"), "X IN ('it''s', 'from')", "0"),
        (("Re: hi", "hi"), "lower(X) LIKE 're:%'", "0"),
        (("2023-05-01", "2024-05-01"), "extract(year FROM X) = 2024", "1"),
        (("2023-05-01", "2024-05-01"), "X LIKE '2024%'", "1"),
        (("2023-05-01", "2024-05-01"), "X >= '2024-01'", "1"),
        (("2024-01-02 10:00", "2024-01-03 9:00"), "CAST(X AS DATE) = '2024-01-02'", "0"),
        (("12", "2.500"), "CAST(REPLACE(X, '.', '') AS INT) > 99", "1"),
        (("9:30", "10:15"), "X >= '10:00'", "1"),
        (("1/2/2024 9:30", "1/3/2024 18:15"), "X >= '17:00'", "1"),
        (("#general", "#N/A"), "X IS NOT NULL AND to = 0", "0"),
        (("a", "b"), "to = 1 AND from = 'hub'", "1"),
        (("a", "b"), "CAST(to AS INT) < 1", "0"),
        (("a", "b"), "CASE WHEN X = 'a' THEN true ELSE false END", "0"),
    ],
)
def test_conditions(values, where, expected):
    assert column(*values, where=where) == expected


def test_days_and_months_are_never_guessed():
    dates, where = ("01/02/2024", "02/01/2024"), "X >= '2024-02-01'"
    with pytest.raises(kn.InputError, match=r"line 2 has '01/02/2024'.*--day-first"):
        column(*dates, where=where)
    assert column(*dates, where=where, day_first=True) == "0"
    assert column(*dates, where=where, day_first=False) == "1"


@pytest.mark.parametrize(
    ("values", "where", "cause"),
    [
        (("1", "about 2"), "X > 0", "line 3 has 'about 2', which is not a number"),
        (("12", "2,500"), "X > 5", "thousands or decimals"),
        (("12", "2.500"), "X > 5", "thousands or decimals"),
        (("2024-01-01", "soon"), "X > '2020-01-01'", "line 3 has 'soon', which is not a date"),
        (("5", "6"), "X > '2020-01-01'", "not a date"),
        (("1", "2"), "size > 1", "'size', which is not a column"),
        (("1", "2"), "X >", "fails"),
        (("1", "2"), "X + 1", "not a condition"),
        (("1", "2"), "X = 'a", "quote is not closed"),
        (("1", "2"), "to < 5", "the ends are text"),
        (("1", "2"), "X = 1" + " + 1" * 5000, "operators"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_conditions_that_cannot_be_judged(values, where, cause):
    with pytest.raises(kn.KithnetError, match=cause):
        column(*values, where=where)


@pytest.mark.parametrize("query", ["SELECT n FROM read_csv('{}')", "FROM \"read_csv\"('{}')"])
def test_a_condition_reads_no_other_file(tmp_path, query):
    (other := tmp_path / "other.csv").write_text("n\n1\n")
    with pytest.raises(kn.ParameterError, match="not a query"):
        read_text("from,to,n\na,b,1\n", where=f"n IN ({query.format(other)})")


def test_a_condition_sees_people_and_not_spellings():
    log = 'from,to\nAda <ADA@x.org>,"bo@x.org, cy@x.org"\ndi@x.org,bo@x.org\n'
    network = read_text(log, where="from = 'Ada@x.org' AND to != 'cy@x.org'")
    assert ties(network) == "ada@x.org-bo@x.org"


def test_columns_without_a_header_have_numbers():
    assert ties(read_text("1 2 5\n2 3 50\n", where="column_3 > 9")) == "2-3"
