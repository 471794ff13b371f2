import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from support import networks

import kithnet as kn
from kithnet.models.replica.completing import completed


@given(networks(min_edges=1), st.integers(0, 99), st.integers(0, 30))
def test_any_partial_wiring_is_completed_to_the_guides_degrees(guide, seed, limit):
    room, pairs = guide.degrees.copy(), []
    everyone = np.column_stack(np.triu_indices(len(guide), 1))
    for pair in np.random.default_rng(seed).permutation(everyone):
        if room[pair].all():
            room[pair] -= 1
            pairs.append(pair)
    partial = kn.Network.from_edges(pairs[:-1], nodes=len(guide))
    edges = completed(partial, guide, limit)
    assert kn.Network.from_edges(edges, nodes=len(guide)).degrees.tolist() == guide.degrees.tolist()
