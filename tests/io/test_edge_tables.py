"""The same small networks, as people save or type them."""

import csv
import io
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from reading import notes, read_text, ties

import kithnet as kn
from kithnet.io.tabular.cells import unquote
from kithnet.io.tabular.grid import Grid
from kithnet.io.tabular.scanning import Dialect

NAMES = {
    "carriage returns": "from,to\rada,bo\rbo,cy\r",
    "mixed line ends": "from,to\r\nada,bo\rbo,cy",
    "pipes": "Source|Target\nada|bo\nbo|cy\n",
    "spaces around cells": " From , To \n ada , bo\nbo ,  cy \n",
    "a space before a quote": 'from, to, note\nada, "bo", "a, b"\nbo, "cy", x\n',
    "no-break and zero-width spaces": "from,to\nada,bo\xa0\n\u200bbo,cy\n",
    "trailing separators": "from;to;\nada;bo;\nbo;cy;;;\n;;\n",
    "a sep line": "sep=;\nfrom;to\nada;bo\nbo;cy\n",
    "titles": "Mail, March\nFrom,2024-03-01,To,2024-03-31\n\nfrom,to\nada,bo\nbo,cy\n",
    "a title above tabs": "Our friends\n\nada\tbo\nbo\tcy\n",
    "a title above spaces": "Friends of March\n\nada bo\nbo cy\n",
    "a total": "from,to,n\nada,bo,1\nbo,cy,2\nTotal,,3\n",
    "a counted total": "from,to\nada,bo\nbo,cy\nTotal,2\n",
    "psql": " sender | recipient\n--------+----------\n ada    | bo\n bo     | cy\n(2 rows)\n",
    "Markdown": "| from | to |\n|---|:---:|\n| ada | bo |\n| bo | cy |\n",
    "a code fence": "```csv\nada,bo\nbo,cy\n```\n",
    "a remark below": "from to\nada bo\nbo cy\nExported on Monday\n",
    "units": "from,to\n(name),(name)\nada,bo\nbo,cy\n",
    "two files joined": "from,to\nada,bo\n\ufefffrom,to\nbo,cy\n",
    "comments": '# it"s a list\n% too\nada bo\n  # later\nbo cy # old\n',
    "a commented header": "# time, sender, recipient\n1,ada,bo\n2,bo,cy\n",
    "a column called #": "#,to,from\n1,ada,bo\n2,bo,cy\n",
    "rows commented out": "ada,bo\n#ada,cy\n#di,cy\n#di,bo\nbo,cy\n",
    "failed look-ups": "from,to\nada,bo\nbo,cy\ncy,#N/A\nada,undisclosed-recipients:;\n",
    "arrows": "ada -> bo\nbo -> cy\n",
    "channels": "channel,from,to\n#general,ada,bo\n#random,bo,cy\n",
    "stray quotes between tabs": 'from\tto\ttext\nada\tbo\t"hi\nbo\tcy\tbye"\ncy\tbo\t"so\n',
    "a long quote between tabs": 'from\tto\ttext\nada\tbo\t"hi\ndi\ted"\nbo\tcy\tx\n',
    "short rows": "from,to,note\nada,bo\nbo,cy,hello\n",
    "commas in the last column": "from,to,note\nada,bo,x\nbo,cy,y\nada,bo,so, then\n",
    "optional weights": "ada bo\nbo cy 2.5\n",
    "tabs and spaces": "ada bo\nbo\tcy\nbo \t ada\n",
    "networkx's attributes": "ada bo {'w': 1, 'x': 2}\nbo cy {'w': 2, 'x': 3}\n",
    "R's row names": '"from" "to"\n"1" "ada" "bo"\n"2" "bo" "cy"\n',
    "R without quotes": "from\tto\n1\tada\tbo\n2\tbo\tcy\n",
    "R's missing values": '"from","to"\n"ada","bo"\n"bo","cy"\n"di",NA\n',
    "pandas printed": "  source target  w\n0  ada  bo  1\n1  bo  cy  1\n2  cy  bo  1\n",
    "SQL Server": "sender recipient\n------ ---\nada    bo\nbo     cy\n\n(2 rows affected)\n\n"
    "Completion time: 2024-01-01T10:00:00\n",
    "any noun after the role": "post,target_forum,source_forum\nx,ada,bo\ny,bo,cy\n",
    "R's CSV": '"","V1","V2"\n"1","ada","bo"\n"2","bo","cy"\n',
    "pandas without names": ",0,1\n0,ada,bo\n1,bo,cy\n",
    "text above numbers": "mentor,mentee,year\nada,bo,2020\nbo,cy,2021\n",
    "text above dates": "mentor,mentee,began\nada,bo,2020-01-01\nbo,cy,2021-01-01\n",
    "numbered columns": "when,User 1,User 2\n5,ada,bo\n6,bo,cy\n",
    "ids before names": "from_name,from_id,to_name,to_id\nA,ada,B,bo\nB,bo,C,cy\n",
    "a source that is a channel": "source,from,to\nweb,ada,bo\napp,bo,cy\n",
    "dates called from and to": "from,to,u,v\n2020-01-01,2020-02-01,ada,bo\n2021-01-01,,bo,cy\n",
    "German": "Datum;Empfänger;Absender\n1.2.2024;ada;bo\n2.2.2024;bo;cy\n",
    "Outlook": "Subject,From: (Name),From: (Address),To: (Name),To: (Address)\n"
    "x,A,ada,B,bo\ny,B,bo,C,cy\n",
}
NUMBERS = {
    "floats from pandas": "source,target\n1,2.0\n2,30.0\n4,\n",
    "floats with commas": "from;to\n1;2,0\n2;30,0\n",
    "floats from NumPy": "1.000000000000000000e+00 2.000000000000000000e+00\n2.0e+00 3.0e+01\n",
    "wide digits": "1,2\n２,30\n",
    "decimal commas": "1 2 0,5\n2 30 1,5\n",
    "a tab before the weight": "1 2\t5\n2 30\t6\n",
    "an unusual header": "mentor mentee\n1 2\n2 30\n",
    "a title": "The club in 2024\n1 2\n2 30\n",
    "a short title": "The club\n1 2 5 1700\n2 30 6 1800\n",
    "a footer": "1 2\n2 30\n2 1\nsaved by the club\n",
    "sums": "day,from,to\n1,1,2\n2,2,30\nTotal,3,32\n",
    "an unnamed weight": "source,target\n1,2,0.5\n2,30,0.7\n",
    "R's row numbers": "from to\n1 30 2\n2 2 1\n3 2 30\n4 1 2\n5 30 2\n",
    "a whole weight without a name": "source,target\n1,2,5\n2,1,7\n30,2,9\n",
    **{word: f"from,to\n1,2\n2,30\n4,{word}\n" for word in ("NULL", "NA", "NaN", "None")},
    "contacts": "t i j\n20 1 2\n40 2 30\n",
}


@pytest.mark.parametrize("text", NAMES.values(), ids=NAMES)
def test_names(text):
    assert ties(read_text(text)) == "ada-bo bo-cy"


@pytest.mark.parametrize("text", NUMBERS.values(), ids=NUMBERS)
def test_numbers(text):
    assert ties(read_text(text)) == "1-2 2-30"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a,b\nb,c\n", "a-b b-c"),
        ("u v\nv w\nw u\n", "u-v u-w v-w"),
        ("user1,user2\nuser2,user3\n", "user1-user2 user2-user3"),
        ("node1 node2\nnode3 node4\nnode4 node1\n", "node1-node2 node1-node4 node3-node4"),
        ("source,target\nsource,x\ntarget,x\n", "source-x target-x"),
        ("go,from\nfrom,to\nto,go\n", "from-go from-to go-to"),
        ("ada,bo,5\ncy,di,7\n", "ada-bo cy-di"),
        ("a,b\nb,c\n1,2\n2,3\n3,1\n", "1-2 1-3 2-3 a-b b-c"),
        ("source,target\nada,bo\n1,2\n2,3\n3,1\nNA,null\n", "1-2 1-3 2-3 NA-null ada-bo"),
        ("source,target\n1.1,1.10\n1.0,1\n", "1-1.0 1.1-1.10"),
        ("source,target\n07,7\n7.0,7\n", "07-7 7-7.0"),
        ("source,target\nBP,Shell\nTotal,Shell\n", "BP-Shell Shell-Total"),
        ("source,target\nbo,#tag\n#tag,cy\n", "#tag-bo #tag-cy"),
        ('from,to\n"1,400",2\n3,1400\n', "1400-2 1400-3"),
        ("Ada Moss   Bo\nBo         Cy van Dam\n", "Ada Moss-Bo Bo-Cy van Dam"),
        ('"Ada Moss" Bo\nBo "Cy Dam"\n', "Ada Moss-Bo Bo-Cy Dam"),
        ("Moss, Ada\tDam, Cy\nDam, Cy\tLi, Bo\n", "Dam, Cy-Li, Bo Dam, Cy-Moss, Ada"),
        ("from,to\nZoë,a\nZoe\u0308,b\n", "Zoë-a Zoë-b"),
        ('from,to\nBo "B" Li,5\'11"\n', '5\'11"-Bo "B" Li'),
        ("1 2 5\n2 3 1\n3 1 2\n", "1-2 1-3 2-3"),
        ("from,to\n1,NA\n2,null\n3,1\n", "1-3 1-NA 2-null"),
        ('from,to\n"(0, 1)","(0, 2)"\n"(0, 2)","(1, 2)"\n', "(0, 1)-(0, 2) (0, 2)-(1, 2)"),
        ("% sym positive\n1 5 6\n2 6 7\n3 7 5\n", "1-5 2-6 3-7"),
        ("".join(f"9 {n} {n % 3 + 1}\n" for n in range(1, 6)), "1-9 2-9 3-9 4-9 5-9"),
        ("graph theory {}\ntheory proof {}\n", "graph-theory proof-theory"),
        ("% bip unweighted\n1 1\n2 1\n", "left-1-right-1 left-2-right-1"),
    ],
)
def test_data_that_only_looks_like_something_else(text, expected):
    assert ties(read_text(text)) == expected


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("ada,bo\n", "--header or --no-header"),
        ("ada,bo\ncy,di\ndi,ed\n", "--header or --no-header"),
        ("12 11\n" + "".join(f"{n} {n + 1}\n" for n in range(1, 12)), "--header or --no-header"),
        ("2024-01-01,a,b\n2024-01-02,b,c\n", "--source and --target"),
        ("0.5 1 2\n0.7 2 3\n", "--source and --target"),
        ("1,ada,bo\n2,bo,cy\n", "--source and --target"),
        ("20 1 2\n40 2 3\n60 3 1\n", "--source and --target"),
        ("a likes b\nb likes c\nc hates a\n", "--source and --target"),
        ("owner,checker,signer\n1,2,3\n2,3,1\n", "--source and --target"),
        ("source,target,sender,recipient\na,b,c,d\n", "--source and --target"),
        ("Id,Label\n1,ada\n2,bo\n", "--source and --target"),
        ("a likes b\nb likes c\n", "--source and --target"),
        ("0 1 5\n1 0 3\n1 2 0\n", "--format matrix"),
        ("graph G {\na -- b;\n}\n", "Graphviz"),
        ("/* by igraph */\ngraph {\n0 -- 1;\n}\n", "Graphviz"),
        ("# a\nb 1\n# b\nc 2\nd 1\n# c\nd 3\n# d\ne 1\n", "LGL"),
        ("0 2\n1 {}\n2 {}\n1 0\n", "multiline adjacency list"),
        ("INSERT INTO t VALUES(1,2);\nINSERT INTO t VALUES(2,3);\n", "SQL"),
        ("1: 2 3\n2: 3\n", "--format adjlist"),
        ("0 1 2\n1 2\n2 3\n3\n", "--format adjlist"),
        ("from to\n2 5 6\n4 6 7\n7 7 5\n", "row number; give --source and --target"),
        ("name,friend1,friend2\nada,bo,cy\nbo,ada,cy\n", "--source and --target"),
        ("name,phone\nada,4511\nbo,4512\n", "--source and --target"),
        ("a\tpp\tb\na\tpp\tc\n", "--source and --target"),
        ("".join(f"{n},{n + 1},{n // 2}\n" for n in range(9)).replace(",1,", ",5,"), "count the"),
        ("from,to,to\na,b,c\n", "--source and --target"),
        ("1 2 3 4\n2 3\n3 4 5\n", "--format adjlist"),
        ("Ada Moss Bo\nBo Cy\nCy Di\nBo Di\n", "line 1"),
        ("from to\nAda Moss Bo Li\nCy Dam Ed Yu\n", "line 2 has too many words"),
        ("subject,from,to\nhi,a,b\nso, then,a,b\n", "line 3 has more cells"),
        ("from,to\na,b\na,b,c\n", "line 3 has more cells"),
        ('from,to\na,b\n"b,c\nc,d\n', "line 3 opens a quote"),
        ('from,to\n"a,b\nb,c\n"c,d\n', "line 2 opens a quote"),
        ("1,2\n2,3\n3;4\n", "line 3 is not separated by commas"),
        ("from,to\n1.23457E+15,1.23457E+15\n1,2\n", "lost digits"),
        ("from,to\n", "no edges"),
        ("# nothing\n\n", "no edges"),
        ("from,to\na,a\n", "no edges"),
        ("ada\nbo\n", "one cell"),
    ],
)
def test_what_is_ambiguous_or_broken_names_its_cause(text, cause):
    with pytest.raises(kn.InputError, match=cause):
        read_text(text)


@pytest.mark.parametrize(
    ("text", "options", "expected"),
    [
        ("mentor,mentee\na,b\n", {"header": True}, "a-b"),
        ("from,to\na,b\n", {"header": False}, "a-b from-to"),
        ("Title\nroom,who,whom\nr,a,b\n", {"source": "WHO", "target": "whom"}, "a-b"),
        ("# when who whom\n1 a b\n", {"source": "who", "target": "whom"}, "a-b"),
        ("x,from,to\nc,a,b\n", {"target": "x", "source": 2}, "a-c"),
        ("subject,from,to\nhi,a,b\nx,b,c,d\n", {"source": 2, "target": 3}, "a-b b-c"),
        ("from to\n2 5 6\n4 6 7\n7 7 5\n", {"source": 2, "target": 3}, "5-6 5-7 6-7"),
        ("a 1 2\nb 2 1\n", {"format": "ncol"}, "1-a 2-b"),
        ("1: 2 3\n2: 3\n", {"format": "adjlist"}, "1-2 1-3 2-3"),
        ("1 2 3\n2 3\n4\n", {"format": "adjlist"}, "1-2 1-3 2-3 4"),
        ("0 1 1\n1 0 1\n1 1 0\n", {"format": "table", "source": 1, "target": 2}, "0-1"),
    ],
)
def test_options_settle_it(text, options, expected):
    assert ties(read_text(text, **options)) == expected


@pytest.mark.parametrize(
    "options",
    [
        {"source": "who"},
        {"source": 0},
        {"target": 3},
        {"source": 1, "target": "from"},
        {"min_messages": 0},
        {"format": "word"},
        {"encoding": "klingon"},
        {"sheet": 1},
    ],
)
def test_impossible_options(options):
    with pytest.raises(kn.ParameterError, match=str([*options.values()][-1]) + "|--s"):
        read_text("from,to\na,b\n", **options)


@pytest.mark.parametrize(
    "text",
    [
        ",a,b,c\na,0,1,0\nb,1,0,2.5\nc,0,1,0\n",
        "name;a;b;c\nc;;x;\na;;x\nb;x;;x\n",
        "a b c\na 0 1 0\nb 0 0 1\nc 0 0 0\n",
        "a,b,c\n0,1,0\n1,0,1\n0,1,0\n",
        "a,0,1,0\nb,1,0,1\nc,0,1,0\n",
        "Ties\n,A,B,C,Total\na,0,1,0,1\nb,1,0,1,2\nc,0,1,0,1\nTotal,1,2,1,4\n",
    ],
)
def test_labelled_matrices(text):
    assert ties(read_text(text)) == "a-b b-c"


def test_bare_matrices():
    assert ties(read_text("0 1 0\n1 0 1\n0 1 0\n")) == "1-2 2-3"
    assert ties(read_text(",0,1,2\n0,0,1,0\n1,1,0,1\n2,0,1,0\n")) == "0-1 1-2"
    assert ties(read_text("0 1\n0 0\n", format="matrix")) == "1-2"
    for letter in "VX":  # as R names columns
        text = '"","V1","V2","V3"\n"1",0,1,0\n"2",1,0,1\n"3",0,1,0\n'.replace("V", letter)
        assert ties(read_text(text)) == "1-2 2-3"
    ring = "\n".join(",".join(str(int((u + 1) % 300 == v)) for v in range(300)) for u in range(300))
    assert set(read_text(ring).degrees) == {2}
    with pytest.raises(kn.InputError, match="square"):
        read_text(ring.rpartition("\n")[0])


@pytest.mark.parametrize(
    ("rows", "note"),
    [("a,NULL,1", "NA or NULL"), ("a,b,0", "weight 0"), ("O'Neil,O\u2019Neil,1", "1 name apart")],
)
def test_doubtful_rows_are_kept_with_a_note(rows, note):
    network = read_text(f"from,to,weight\n{rows}\n")
    assert network.edge_count == 1 and note in notes(network)


def test_numbering_does_not_depend_on_the_order_of_rows():
    rows = [f"{n},{n * 7 % 120}" for n in range(120)]
    network = read_text("\n".join(rows))
    assert network.labels.tolist() == [str(n) for n in range(120)]
    names = read_text("from,to\n" + "\n".join(f"é{row}ü" for row in rows))
    assert read_text(f"{10**20} 9\n007 10\n").labels.tolist() == ["9", "10", "007", str(10**20)]
    random.Random(1).shuffle(rows)
    assert read_text("\n".join(rows)) == network
    assert read_text("from,to\n" + "\n".join(f"é{row}ü" for row in rows)) == names


def test_many_batches_and_long_names():
    draw = random.Random(1).randrange
    pairs = [
        [f"{'long name ' * (n % 5)}{n}x" for n in (draw(9999), draw(9999))] for _ in range(70000)
    ]
    network = read_text("from,to\n" + "\n".join(map(",".join, pairs)))
    found = set(map(frozenset, network.labels[network.edges].tolist()))
    assert found == {frozenset(pair) for pair in pairs if pair[0] != pair[1]}


@given(st.lists(st.lists(st.text('ab ,"\n\r#é', min_size=1), min_size=1), min_size=1))
def test_cells_are_those_that_the_csv_module_wrote(rows):
    csv.writer(text := io.StringIO(), quoting=csv.QUOTE_ALL).writerows(rows)
    values, codes, widths, _ = Grid(text.getvalue().encode(), Dialect(",")).read_cells()
    assert [unquote(values[code]) for code in codes] == [cell for row in rows for cell in row]
    assert widths.tolist() == [len(row) for row in rows]


def test_notes_count_what_was_left_out_and_name_nobody(tmp_path):
    file = tmp_path / "private" / "log.csv"
    file.parent.mkdir()
    file.write_text("Zed's export\nQuin,Rae\nada,bo\nbo,ada\n# cy\nbo,\nbo,bo\nAda,cy\nxi,yu\n")
    network = kn.read(file, header=True, where="Quin != 'xi'", largest_component=True)
    assert network.origin.name == "log.csv"
    for private in ("Zed", "Quin", "Rae", "ada", "xi", "private"):
        assert private not in notes(network)
    for fact in (
        "1 row above the table",
        "1 comment line",
        "1 row without a source or target (line 6)",
        "1 row by --where",
        "1 row from a node to itself",
        "merged 1 row",
        "letter case",
        "2 nodes outside the largest component",
    ):
        assert fact in notes(network)
