"""The paper's findings, by the script that redraws them."""

import numpy as np
import pytest

import kithnet as kn
from examples import reproduce_paper as paper


@pytest.fixture(scope="module")
def curves():
    return paper.trends(runs=12, steps=2)


@pytest.fixture(scope="module")
def grid():
    return paper.table_2(runs=8)


@pytest.mark.parametrize(
    ("measure", "direction"),
    [
        ("clustering", 1),
        ("tail_index", -1),
        ("s_metric", 1),
        ("leaf_share", 1),
        ("condensed_clustering", 1),
    ],
)
def test_each_trend_holds_at_every_mean_degree(curves, measure, direction):
    lines = curves.frame.filter(measure=measure).partition_by("mean_degree")
    assert len(lines) == 6
    for line in lines:
        mean, error = line.select("mean", "standard_error").to_numpy().T
        assert (direction * np.diff(mean) > 0).all()
        assert direction * (mean[-1] - mean[0]) > 3 * np.hypot(error[0], error[-1])


@pytest.mark.parametrize(
    ("measure", "published", "slack"),
    [("leaf_share", (0.19, 0.24), 0.03), ("tail_index", (1.52, 1.68), 0.06)],
)
def test_table_2_spans_the_published_range_and_misses_the_real_network(
    grid, measure, published, slack
):
    cells = grid.frame.filter(measure=measure)
    assert (cells["mean"].min(), cells["mean"].max()) == pytest.approx(published, abs=slack)
    assert not cells["matched"].any()


def test_the_figures_show_every_cell_and_curve(grid, curves):
    assert [len(axes.texts) for axes in paper.draw_table_2(grid).axes] == [24] * 6
    assert [len(axes.lines) for axes in paper.draw_figures(curves).axes] == [2] + [6] * 5


def test_a_design_reaches_the_two_measures_that_the_paper_missed():
    model = kn.design(835, edges=2223, tail_index=1.439, leaf_share=0.339, seed=1)
    measured = kn.measure_some(model.sample(seed=1), paper.CLUB.measures)
    assert measured == pytest.approx(paper.CLUB.measures, rel=0.02)
