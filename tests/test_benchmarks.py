import os
import subprocess
import sys
from pathlib import Path


def test_every_suite_runs_at_a_tiny_size_without_the_public_data(tmp_path):
    done = subprocess.run(
        [sys.executable, "-m", "benchmarks", "--tiny"],
        cwd=Path(__file__).parents[1],
        env=os.environ | {"KITHNET_DATA": str(tmp_path)},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    rows = done.stdout.splitlines()
    assert all(row.count("|") == 5 for row in rows)
    for work in ("Grow", "Exact L", "Replica", "Read", "SIR ensemble", "`kithnet --help`"):
        assert any(row.startswith(f"| {work}") for row in rows)
