"""Reading the formats made for graphs."""

import io
import json

import networkx as nx
import pytest
import scipy.io
from hypothesis import given, settings
from hypothesis import strategies as st
from reading import notes, read_text, ties

import kithnet as kn

# In each, a and b are tied both ways, b points at c, and d is alone.
DIRECTED = {
    "graphml": """<graphml><graph edgedefault="directed"><node id="a"/><node id="b"/>
        <node id="c"><graph edgedefault="directed"><node id="d"/></graph></node>
        <edge source="a" target="b" directed="false"/><edge source="b" target="c"/>
        </graph></graphml>""",
    "graphml with names": """<?xml version="1.0"?><graphml><key id="k" for="node" attr.name="name"/>
        <graph edgedefault="directed"><node id="n0"><data key="k">a</data></node>
        <node id="n1"><data key="k">b</data></node><node id="n2"><data key="k">c</data></node>
        <node id="n3"><data key="k">d</data></node><edge source="n0" target="n1"/>
        <edge source="n1" target="n0"/><edge source="n1" target="n2"/></graph></graphml>""",
    "gexf": """<gexf xmlns="http://gexf.net/1.3"><graph defaultedgetype="directed"><nodes>
        <node id="0" label="a"/><node id="1" label="b"/><node id="2" label="c"/>
        <node id="3" label="d"/></nodes><edges><edge source="0" target="1" type="mutual"/>
        <edge source="1" target="2" weight="2"/></edges></graph></gexf>""",
    "gml": """graph [ directed 1 node [ id 1 label "&#97;" ] node [ id 2 label "b" ]
        node [ id 5 label "c" ] node [ id 7 label "d" ] edge [ source 1 target 2 ]
        edge [ source 2 target 1 ] edge [ source 2 target 5 ] ]""",
    "pajek": '*Vertices 4\n1 "a"\n2 b\n3 "c"\n4 "d"\n\n*Arcs :1 "x"\n2 3 1\n% c\n*Edges\n1 2\n',
    "gml with text ids": """graph [ directed 1 node [ id "a" ] node [ id "b" ] node [ id "c" ]
        node [ id "x" label "d" ] edge [ source "a" target "b" ] edge [ source "b" target "a" ]
        edge [ source "b" target "c" label "id 5" ] ]""",
    "pajek with times": "*Vertices 4\n1 a [1-*]\n2 b\n3 c\n4 d\n*Arcs\n2 3 1 [2,5-7]\n1 2\n2 1\n",
    "dl matrix": "DL\nN=4\nFORMAT = FULLMATRIX DIAGONAL PRESENT\nROW LABELS:\na\nb\nc\nd\n"
    'COLUMN LABELS:\n"a"\nb\nc\nd\nDATA:\n0 2 0 0\n1 0 .5 0\n0 0 0 0\n0 0 0 0\n',
    "dl embedded": "dl n=4 labels embedded data:\na b c d\na 0 1 0 0\nb 1 0 1 0\n"
    "c 0 0 0 0\nd 0 0 0 0",
    "dl lists": "dl n=4, format=nodelist1\nlabels embedded\ndata:\na b\nb A c\nd\n",
    "dl edges": "dl n 4 format=edgelist1 labels: a,b,c,d data:\n1 2\n2 1\n2 3 4\n3 4 0\n",
    "json": '{"nodes": [{"id": "a"}, {"id": "b"}, {"id": "c"}, {"id": "d"}], "edges": ['
    '{"source": "a", "target": "b"}, {"source": "b", "target": "a"}, {"from": "b", "to": "c"}]}',
    "json by place": '{"nodes": [{"name": "a"}, {"name": "b"}, {"name": "c"}, {"name": "d"}],'
    '"links": [{"source": 0, "target": 1}, {"source": 1, "target": 0}, [1, 2]]}',
    "gephi": "Source,Target,Type\na,b,Undirected\nb,c,Directed\nd,d,Directed\n",
    "matrix": ",a,b,c,d\na,0,1,0,0\nb,1,0,1,0\nc,0,0,0,0\nd,0,0,0,0\n",
}
UNDIRECTED = {
    "x.graph": "% c\n4 2\n2\n1 3\n% c\n2\n\n",
    "weights.graph": "4 2 011\n9 2 5\n9 1 5 3 7\n9 2 7\n9\n",
    "x.mtx": "%%MatrixMarket matrix coordinate real symmetric\n4 4 3\n2 1 1\n3 2 .5\n4 1 0\n",
    "x.net": "*vertices 4\r*arcs\r*edgeslist\r2 1 3\r",
    "x.dl": "dl n=4 format=lowerhalf diagonal absent data:\n1\n0 1\n0 0 0\n",
    "out.x": "% sym unweighted\n% 3 4 4\n1 2\n2 3\n4 4\n",
    "x.txt": "# Undirected graph: x.txt\n1 2\n2 3\n4 4\n",
    "x.json": '{"directed": false, "nodes": [1, 2, 3, 4], "links": [[1, 2], [2, 3]]}',
    "sigma.json": '{"options": {"type": "undirected"}, "nodes": [1, 2, 3, 4], '
    '"edges": [[1, 2], [2, 3]]}',
    "x.gml": "graph [ node [ id 1 ] node [ id 2 ] node [ id 3 ] node [ id 4 ] "
    "edge [ source 1 target 2 ] edge [ source 2 target 3 ] ]",
}


@pytest.mark.parametrize("text", DIRECTED.values(), ids=DIRECTED)
def test_directed_sources(text):
    assert ties(read_text(text)) == "a-b b-c d"
    assert "dropped direction" in notes(read_text(text))
    assert ties(read_text(text, mutual=True)) == "a-b"


@pytest.mark.parametrize(("name", "text"), UNDIRECTED.items(), ids=UNDIRECTED)
def test_undirected_sources(name, text):
    assert ties(read_text(text, name)) == "1-2 2-3 4"
    with pytest.raises(kn.ParameterError, match=r"--mutual.*undirected"):
        read_text(text, name, mutual=True)


@pytest.mark.parametrize(
    "write",
    [
        nx.write_graphml,
        nx.write_gexf,
        nx.write_gml,
        nx.write_pajek,
        lambda graph, file: file.write(json.dumps(nx.node_link_data(graph)).encode()),
        lambda graph, file: file.write(json.dumps(nx.cytoscape_data(graph)).encode()),
        lambda graph, file: file.write(json.dumps(nx.adjacency_data(graph)).encode()),
    ],
)
def test_what_networkx_writes(write):
    graph = nx.Graph([("Zoë", "R&D <b>", {"weight": 2}), ("Zoë", "007", {"weight": 3})])
    graph.add_node("7")
    write(graph, file := io.BytesIO())
    assert ties(read_text(file.getvalue())) == "007-Zoë R&D <b>-Zoë 7"


@pytest.mark.parametrize("dense", [False, True])
@pytest.mark.parametrize("directed", [False, True])
def test_what_scipy_writes(dense, directed):
    matrix = nx.to_scipy_sparse_array(nx.gnm_random_graph(9, 14, seed=1, directed=directed)) * 2
    scipy.io.mmwrite(file := io.BytesIO(), matrix.toarray() if dense else matrix)
    network = read_text(file.getvalue())
    assert (network.to_scipy().toarray() == ((matrix + matrix.T).toarray() > 0)).all()
    assert "dropped the weights" in notes(network)


def test_nodes_that_share_a_name_stay_apart():
    assert ties(read_text('*Vertices 3\n1 "a"\n2 "a"\n3 "b"\n*Edges\n1 3\n2 3\n')) == "1-3 2-3"


def test_long_ids_in_gml_keep_their_digits():
    u, v = 2**60, 2**60 + 1
    text = f"graph [ node [ id {u} ] node [ id 1 label {v} ] edge [ source {u} target 1 ] ]"
    assert ties(read_text(text)) == f"{u}-{v}"


def test_xml_in_its_declared_encoding():
    text = '<?xml version="1.0" encoding="KOI8-R"?>' + DIRECTED["graphml"].replace('"a"', '"я"')
    assert ties(read_text(text.encode("koi8-r"))) == "b-c b-я d"


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("x", "*Vertices 2000000000\n*Edges\n1 2\n", "limit"),
        ("x", "dl n=99999999999 data:\n0 1\n", "limit"),
        ("x", "dl n=1000000 data:\n0 1\n", "needs 1,000,000,000,000 values"),
        ("x.graph", "2000000000 1\n2\n1\n", "limit"),
        ("x.graph", "3 2\n2\n1 3\n", "cut short"),
        ("x.graph", "1 2\n2 3\n3 1\n", "--format table"),
        ("x", "%%MatrixMarket matrix coordinate real general\n1e12 1e12 1\n1 2 1\n", "limit"),
        ("x", "%%MatrixMarket matrix coordinate real general\n3 3 9999999999\n1 2 1\n", "1 follow"),
        ("x", "%%MatrixMarket matrix coordinate real general\n3 4 1\n1 2 1\n", "square"),
        ("x", "%%MatrixMarket matrix coordinate real general\n3 3 1\n1 4 1\n", "outside"),
        ("x", '<!DOCTYPE g [<!ENTITY a "aa"><!ENTITY b "&a;&a;">]><graphml>&b;', "entities"),
        ("x", DIRECTED["gexf"][:-20], "cut short"),
        ("x", DIRECTED["gml"][:-20], "GML"),
        ("x", DIRECTED["json"][:-20], "cut short"),
        ("x", '*Vertices 2\n1 "' + "a " * 10**6 + '"\n', "limit of 250,000 bytes"),
        ("x", "graph [" + " " * 10**6 + "]", "limit of 250,000 bytes"),
        ("x", "graph [" + "a [ " * 10**4 + "]" * 10**4 + "]", "GML"),
        ("x", '{"nodes": [{"id": "a"}, {}], "links": [["a", "b"]]}', "no id"),
        ("x.tgf", "1 a\n2 b\n#\n1 2\n", "TGF"),
        ("x", "[" * 10**5, "damaged"),
        ("x", '<?xml version="1.0"?><svg/>', "neither GraphML nor GEXF"),
        ("x", "<graphml><graph/><graph/></graphml>", "several graphs"),
    ],
    ids=lambda value: value[:20],
)
def test_damaged_and_oversized_files(name, text, cause):
    with pytest.raises(kn.InputError, match=cause):
        read_text(text, name)


def test_options_for_tables_are_refused():
    with pytest.raises(kn.ParameterError, match="--where is for tables"):
        read_text(DIRECTED["gml"], where="weight > 1")


SAMPLES = [
    *(("x", text) for text in DIRECTED.values()),
    *UNDIRECTED.items(),
    ("x", 'Title\ntime,from,to\n2024-01-01,A <a@x.org>,"b@x.org; c"\n2,1.0,2\nTotal,,\n'),
    ("x", "# u v w\n1 2 0.5\n2 3\n3\t1\t7\n"),
    ("x", '[{"from": "a", "to": ["b", "c"]}, {"from": 1, "to": null}]'),
]
DEBRIS = st.sampled_from(
    [*"\n\r\t ,;|\"'#%*[]{}<>&=:-.0 19a@é\0", "", '""', "9" * 30, "1e999", "null"]
)


@settings(max_examples=600)
@given(
    st.sampled_from(SAMPLES),
    st.lists(st.tuples(st.integers(0, 400), st.integers(0, 12), DEBRIS), max_size=4),
    st.booleans(),
)
def test_mangled_text_gives_a_network_or_an_error(sample, edits, mutual):
    name, text = sample
    for position, length, debris in edits:
        position %= len(text) + 1
        text = text[:position] + debris + text[position + length :]
    try:
        network = read_text(text, name, mutual=mutual)
    except kn.KithnetError as error:
        assert "\n" not in str(error)
    else:
        assert network.edge_count > 0 and len(set(network.labels)) == network.node_count
