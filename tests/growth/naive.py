"""The growth model as its definition reads, listing every option of every edge."""

from collections import Counter
from fractions import Fraction
from itertools import combinations

import numpy as np


def timetable(nodes, edges, founders):
    """Each edge after the starting star, as (newcomer, whether it is the first attach)."""
    total, owed = founders, Fraction(founders)
    for newcomer in range(founders + 1, nodes):
        owed += Fraction(edges - founders, nodes - founders - 1)
        due = min(int(owed), newcomer * (newcomer + 1) // 2)
        yield from ((newcomer, edge == total) for edge in range(total, due))
        total = due


def star(nodes, founders):
    matrix = np.zeros((nodes, nodes), bool)
    matrix[founders, :founders] = matrix[:founders, founders] = True
    return matrix


def options(matrix, newcomer, anchor, first, friend, hub):
    """The chances of the next edge: by node if it moves the anchor, and by pair if not."""
    degrees = matrix.sum(axis=1)
    if first:
        return degrees / degrees.sum(), np.zeros(matrix.shape)
    friends = degrees * (matrix[anchor] & ~matrix[newcomer])
    friends[newcomer] = 0
    unlinked = np.triu(~matrix, 1) & np.outer(degrees > 0, degrees > 0)
    products = unlinked * np.outer(degrees, degrees)
    to_random = (1 - friend) * (1 - hub) + (0 if friends.any() else friend)
    pairs = to_random * unlinked / unlinked.sum() + (1 - friend) * hub * products / products.sum()
    return friend * friends / max(friends.sum(), 1), pairs


def naive_grow(nodes, edges, friend, hub, founders, rng):
    """One network's adjacency matrix."""
    matrix, anchor = star(nodes, founders), None
    for newcomer, first in timetable(nodes, edges, founders):
        by_node, by_pair = options(matrix, newcomer, anchor, first, friend, hub)
        chances = np.append(by_node, by_pair).cumsum()
        choice = np.searchsorted(chances, rng.random() * chances[-1], side="right")
        if choice < nodes:
            u, v = newcomer, (anchor := choice)
        else:
            u, v = divmod(choice - nodes, nodes)
        matrix[u, v] = matrix[v, u] = True
    return matrix


def exact_distribution(nodes, edges, friend, hub, founders):
    """The probability of every numbered network, as a frozenset of its edges."""
    states = {(frozenset((leaf, founders) for leaf in range(founders)), None): 1.0}
    for newcomer, first in timetable(nodes, edges, founders):
        following = Counter()
        for (links, anchor), chance in states.items():
            matrix = np.zeros((nodes, nodes), bool)
            for u, v in links:
                matrix[u, v] = matrix[v, u] = True
            by_node, by_pair = options(matrix, newcomer, anchor, first, friend, hub)
            for node in np.flatnonzero(by_node).tolist():
                following[links | {(node, newcomer)}, node] += chance * by_node[node]
            for pair in combinations(range(nodes), 2):
                if by_pair[pair]:
                    following[links | {pair}, anchor] += chance * by_pair[pair]
        states = following
    networks = Counter()
    for (links, _), chance in states.items():
        networks[links] += chance
    return networks
