"""A comparison in words: its table and its verdict."""

from __future__ import annotations

import statistics
import textwrap
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from kithnet.comparison.criteria import CRITERIA, DISTANCES, PAPER, SECTIONS
from kithnet.models import MODELS
from kithnet.tables import MATCH, MISS, UNDEFINED, Table
from kithnet.wording import count

if TYPE_CHECKING:
    from kithnet.comparison.result import Comparison, Row

_MOST_LISTED = 4
_MARKS = {True: MATCH, False: MISS, None: ""}


def headline(comparison: Comparison) -> str:
    word = "Faithful" if comparison.faithful else "Not faithful"
    if comparison.same_size:
        return word
    ratios = [other.nodes / comparison.real.nodes for other in comparison.others]
    ends = dict.fromkeys(f"{float(f'{ratio:.3g}'):,g}" for ratio in (min(ratios), max(ratios)))
    return f"{word} at {' to '.join(ends)} times the size"


def explanation(comparison: Comparison) -> str:
    text = f"{_reasons(comparison)} {_tally(comparison)}"
    if comparison.model and comparison.unreached:
        missed = listed(map(label, comparison.unreached), "or")
        text += (
            f" As fitted, the {comparison.model.kind} model cannot reach its target for {missed}."
        )
    return text


def others_name(comparison: Comparison) -> str:
    """Such as `5 replica samples`, `other.csv` or `3 other networks`."""
    names, number = {other.origin.name for other in comparison.others}, len(comparison.others)
    if comparison.is_synthetic:
        kind = names.pop() if len(names) == 1 and names <= MODELS.keys() else "synthetic"
        return count(number, f"{kind} sample")
    return f"{number:,} other networks" if number > 1 else names.pop() or "another network"


def table(comparison: Comparison) -> Table:
    rows: list[Sequence[str]] = []
    for heading, section in SECTIONS.items():
        rows += [[heading], *(_cells(comparison[criterion.name]) for criterion in section)]
    other = "Synthetic" if comparison.is_synthetic else "Other"
    real = comparison.real.origin.name or "The real network"
    return Table(
        title=f"{real} against {others_name(comparison)}",
        header=["Measure", "Real", other, "Off by", "Limit", ""],
        rows=rows,
        align="<>>>><",
        footnotes=_footnotes(comparison),
    )


def label(measure: str) -> str:
    """A measure's name as it stands inside a sentence."""
    text = CRITERIA[measure].label
    return text[0].lower() + text[1:]


def listed(items: Iterable[str], last_word: str = "and") -> str:
    *most, last = items
    return f"{', '.join(most)} {last_word} {last}" if most else last


def wrapped(paragraph: str) -> str:
    return textwrap.fill(paragraph, 80, break_on_hyphens=False)


def _reasons(comparison: Comparison) -> str:
    passing, total = sum(comparison.each_faithful), len(comparison.others)
    failed = [
        f"{check.label} is {check.difference[1:]} too "
        f"{'high' if check.difference[0] == '+' else 'low'} (the limit is {check.limit})"
        for check in comparison.checks
        if not check.passed
    ]
    if failed:
        return f"{listed(failed).capitalize()}."
    if not comparison.faithful:
        return f"The mean is within every limit, but {total - passing:,} of the {total:,} are not."
    limits = listed(f"{check.label} within {check.limit}" for check in comparison.checks)
    each = "" if passing == total else f", on average and in {passing:,} of the {total:,}"
    return f"{limits.replace('within', 'is within', 1).capitalize()} of the real network's{each}."


def _tally(comparison: Comparison) -> str:
    judged = [row for row in comparison.rows.values() if row.matched is not None]
    missed = [label(row.measure) for row in judged if not row.matched]
    which = "measures" if comparison.same_size else "measures that do not depend on size"
    if not missed:
        return f"All {len(judged)} {which} match."
    tally = f"Of {len(judged)} {which}, {len(judged) - len(missed)} match"
    if comparison.same_size:
        paper = sum(comparison[criterion.name].matched is True for criterion in SECTIONS[PAPER])
        tally += f", among them {'all' if paper == 6 else paper or 'none'} of the paper's six"
    if len(missed) > _MOST_LISTED:
        return f"{tally}."
    return f"{tally}; {listed(missed)} {'do' if len(missed) > 1 else 'does'} not."


def _cells(row: Row) -> list[str]:
    criterion, difference, limit = CRITERIA[row.measure], "", ""
    if row.real is not None and row.mean is not None and row.matched is not None:
        difference = criterion.limit.difference_text(row.real, row.mean)
        limit = criterion.limit.text(row.real)
    real, other = _numbers(row)
    real = "" if row.measure in DISTANCES else real
    return [criterion.label, real, other, difference, limit, _MARKS[row.matched]]


def _numbers(row: Row) -> tuple[str, str]:
    """Both sides to the same decimal place, so that they can be read against each other."""
    numbers = [value for value in (row.real, *row.values) if value is not None]
    size = statistics.fmean(map(abs, numbers)) if numbers else 0
    if all(isinstance(number, int) for number in numbers):
        own, places = 0, int(bool(row.spread) and size < 1000)
    else:
        own = places = 2 if size >= 10 else 4 if 0 < size < 0.01 else 3
    real = UNDEFINED if row.real is None else f"{row.real:z,.{own}f}"
    other = UNDEFINED if row.mean is None else f"{row.mean:z,.{places}f}"
    return real, f"{other} ± {row.spread:,.{places}f}" if row.spread else other


def _passes(comparison: Comparison, condition: str) -> bool:
    return any(check.passed for check in comparison.checks if check.label == condition)


def _footnotes(comparison: Comparison) -> list[str]:
    real, others, notes = comparison.real, comparison.others, []
    if len(others) > 1:
        notes.append(f"Values are the mean ± standard deviation over {len(others):,} networks.")
    notes.append("Outbreak size is the share reached when each tie transmits with chance T.")
    if comparison["clustering"].matched is False and _passes(comparison, "clustering"):
        notes.append("Clustering misses the limit here, but is within the verdict's wider one.")
    if not comparison.same_size:
        notes.append("The sizes differ, so what changes with size is shown but not judged.")
    for name, criterion in CRITERIA.items():
        lacking = [other.undefined[name] for other in others if name in other.undefined]
        places = ["the real network"] * (name in real.undefined)
        places += [f"{len(lacking):,} of {len(others):,} compared"] * bool(lacking)
        if places:
            reason = real.undefined.get(name) or lacking[0]
            notes.append(f"{criterion.label} is {UNDEFINED} in {listed(places)}: {reason}.")
    shortfalls = comparison.shortfalls
    if len(shortfalls) > _MOST_LISTED + 1:
        shortfalls[_MOST_LISTED:] = [f"There are {len(shortfalls) - _MOST_LISTED:,} more such."]
    return notes + shortfalls
