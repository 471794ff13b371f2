"""Redraw Table 2 and Figures 2 to 7 of the paper that the growth model comes from.

    python examples/reproduce_paper.py [FOLDER]

P.-N. Hsiao, "A Social Network Model Based on Topology Vision", Complex Sciences, 2009,
doi:10.1007/978-3-642-02469-6_20. All networks here are synthetic.
"""

import argparse
from pathlib import Path

import numpy as np
import polars as pl
from matplotlib import colormaps
from matplotlib.figure import Figure

import kithnet as kn

# The paper's real network, a car club's private messages, as far as its text gives it.
CLUB = kn.Targets(nodes=835, edges=2223, tail_index=1.439, leaf_share=0.339)
LABELS = {
    "path_length": "Path length L",
    "clustering": "Clustering C",
    "condensed_clustering": "Condensed clustering C'",
    "leaf_share": "Leaf share O",
    "tail_index": "Tail index",
    "s_metric": "s-metric S",
}
# Each figure's measure, and whether the paper finds that it rises or falls with x.
TRENDS = {
    3: ("clustering", "rises"),
    4: ("tail_index", "falls"),
    5: ("s_metric", "rises"),
    6: ("leaf_share", "rises"),
    7: ("condensed_clustering", "rises"),
}


def table_2(runs=20):
    friend, hub = [0.1, 0.15, 0.2, 0.25], [0.05, 0.1, 0.15, 0.2, 0.25, 0.3]
    return kn.sweep(against=CLUB, friend=friend, hub=hub, runs=runs, seed=1)


def trends(runs=20, steps=10):
    hub = np.arange(steps + 1) / steps
    return kn.sweep(2000, mean_degree=range(4, 10), friend=0.5, hub=hub, runs=runs, seed=1)


def draw_table_2(grid):
    figure = Figure(figsize=(11, 5), layout="constrained")
    for axes, (name, label) in zip(figure.subplots(2, 3).flat, LABELS.items(), strict=True):
        cells = grid.frame.filter(measure=name).pivot("hub", index="friend", values="mean")
        means = cells.drop("friend").to_numpy()
        axes.imshow(means, cmap="Blues", aspect="auto", alpha=0.5)
        for (row, column), mean in np.ndenumerate(means):
            axes.text(column, row, f"{mean:.3f}", ha="center", va="center", fontsize=9)
        axes.set_xticks(range(means.shape[1]), cells.columns[1:])
        axes.set_yticks(range(means.shape[0]), cells["friend"])
        real = f" (real network: {CLUB.measures[name]})" if name in CLUB.measures else ""
        axes.set(title=label + real, xlabel="hub x", ylabel="friend f")
    return figure


def draw_figures(curves):
    figure = Figure(figsize=(11, 6.5), layout="constrained")
    first, *others = figure.subplots(2, 3).flat
    draw_degrees(first, kn.grow(CLUB.nodes, edges=CLUB.edges, friend=0.15, hub=0.2, seed=1))
    for axes, (number, (name, _)) in zip(others, TRENDS.items(), strict=True):
        lines = curves.frame.filter(measure=name).partition_by("mean_degree")
        colors = colormaps["viridis"](np.linspace(0, 0.9, len(lines)))
        for line, color in zip(lines, colors, strict=True):
            x, mean, error = line.select("hub", "mean", "standard_error").to_numpy().T
            axes.plot(x, mean, ".-", color=color, label=f"k = {line['mean_degree'][0]:g}")
            axes.fill_between(x, mean - 2 * error, mean + 2 * error, color=color, alpha=0.2, lw=0)
        axes.set(title=f"Figure {number}", xlabel="hub x", ylabel=LABELS[name])
    figure.legend(*others[0].get_legend_handles_labels(), loc="outside lower center", ncols=6)
    return figure


def draw_degrees(axes, network):
    degrees, counts = np.unique(network.degrees, return_counts=True)
    line = np.exp(np.polyval(np.polyfit(np.log(degrees), np.log(counts), 1), np.log(degrees)))
    axes.loglog(degrees, counts, "o", markersize=4)
    axes.loglog(degrees, line, "k--", label=f"tail index {kn.tail_index(network):.2f}")
    axes.set(title="Figure 2", xlabel="Degree", ylabel="Nodes")
    axes.legend()


def print_trends(curves):
    print("From x = 0 to x = 1, averaged over the mean degrees:")
    for number, (name, published) in TRENDS.items():
        start, end = (curves.frame.filter(measure=name, hub=x)["mean"].mean() for x in (0, 1))
        print(f"  Figure {number}, {LABELS[name]}: {start:.3f} to {end:.3f} (paper: {published})")


def print_ranges(grid):
    print("Over the cells of Table 2:")
    for name, label in LABELS.items():
        means = grid.frame.filter(measure=name)["mean"]
        print(f"  {label}: {means.min():.3f} to {means.max():.3f}")
    # The cells that the paper finds to match the real C and C' imply its O = 1 - C / C'.
    whole = grid.frame.filter(pl.col("hub") >= 0.15, measure="clustering", friend=0.15)
    condensed = grid.frame.filter(pl.col("hub") <= 0.2, measure="condensed_clustering", friend=0.2)
    implied = 1 - whole["mean"].mean() / condensed["mean"].mean()
    print(f"  Leaf share implied by the matching cells: {implied:.3f} (real: {CLUB.leaf_share})")


def print_design():
    model = kn.design(CLUB.nodes, edges=CLUB.edges, **CLUB.measures, seed=1)
    print("The replica model, designed from the real network's published numbers:")
    for reached in model.reached:
        print(f"  {LABELS[reached.measure]}: {reached.value:.3f} (real: {reached.target})")


def main(folder):
    grid, curves = table_2(), trends()
    print(grid, end="\n\n")
    print_ranges(grid)
    print_trends(curves)
    kn.write_table(grid.frame, folder / "table-2.csv")
    kn.write_table(curves.frame, folder / "figures-3-to-7.csv")
    draw_table_2(grid).savefig(folder / "table-2.png", dpi=90)
    draw_figures(curves).savefig(folder / "figures-2-to-7.png", dpi=90)
    print_design()
    print(f"Wrote the tables and figures to {folder}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", nargs="?", type=Path, default="paper", help="where to write")
    main(parser.parse_args().folder)
