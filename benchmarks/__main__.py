"""Run the benchmarks and print the table of docs/benchmarks.md."""

import argparse
from importlib import import_module

SUITES = ["growth", "measures", "replica", "reading", "spreading", "commands"]

parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
parser.add_argument("suites", nargs="*", metavar="SUITE", help=f"any of {', '.join(SUITES)}")
parser.add_argument("--tiny", action="store_true", help="only check that the benchmarks work")
arguments = parser.parse_args()

print("| Work | Measured | Target | |\n|---|---|---|---|")
for suite in arguments.suites or SUITES:
    for row in import_module(f"benchmarks.{suite}").run(arguments.tiny):
        verdict = "" if row.met is None else "met" if row.met else "**missed**"
        print(f"| {row.work} | {row.measured} | {row.target} | {verdict} |", flush=True)
