"""The package's shape: what it exports, and which way its imports run."""

import ast
import subprocess
import sys
from pathlib import Path

import pytest

import kithnet as kn

PACKAGE = Path(kn.__file__).parent
FLOORS = [  # each imports only from those below it
    {"__main__"},
    {"cli"},
    {"replication"},
    {"report"},
    {"comparison"},
    {"sweeps", "spreading"},
    {"models"},
    {"measures", "output_folder"},
    {"io"},
    {"network"},
    {"rows"},
    {"union_find"},
    {"runtime"},
    {"checks"},
    {"__init__", "arrays", "errors", "tables", "version", "wording"},
]
DEPTH = {part: depth for depth, floor in enumerate(FLOORS) for part in floor}
PARTS = sorted({path.relative_to(PACKAGE).parts[0] for path in PACKAGE.rglob("*.py")})


def imported_modules(file):
    """Imports inside functions and for type checking count too."""
    for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


@pytest.mark.parametrize("name", PARTS)
def test_imports_run_one_way(name):
    part, path = name.removesuffix(".py"), PACKAGE / name
    assert part in DEPTH, "give the new module a floor"
    for file in path.rglob("*.py") if path.is_dir() else [path]:
        for module in imported_modules(file):
            package, other, *_ = [*module.split("."), "__init__"]
            if package == "kithnet" and other != part:
                assert DEPTH.get(other, -1) > DEPTH[part], f"{file.name} imports {module}"


def test_every_public_name_loads_and_is_documented():
    assert {"read", "Network", "Model", "ReplicaModel", "Runs", "KithnetError"} <= set(dir(kn))
    for name in kn.__all__:
        value = getattr(kn, name)
        assert not callable(value) or value.__doc__, name


def test_no_module_hides_a_public_name():
    assert not {name.removesuffix(".py") for name in PARTS} & set(kn.__all__)


def test_importing_loads_no_heavy_library():
    code = "import sys, kithnet; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
