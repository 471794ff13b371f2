"""Strategies and public data that several test modules share."""

import pytest
from hypothesis import strategies as st

from benchmarks.public import PUBLIC
from kithnet.network import Network

needs_public_data = pytest.mark.skipif(not PUBLIC.is_dir(), reason="the public data is absent")


@st.composite
def networks(draw, max_nodes=25, min_edges=0):
    """Any small simple network, isolated nodes included."""
    nodes = draw(st.integers(2, max_nodes))
    pair = st.tuples(st.integers(0, nodes - 1), st.integers(1, nodes - 1))
    pairs = draw(st.lists(pair, min_size=min_edges, max_size=4 * nodes))
    return Network.from_edges([(u, (u + step) % nodes) for u, step in pairs], nodes=nodes)
