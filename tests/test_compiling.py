"""The cache of compiled kernels, tried in fresh processes on a copy of the package."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import kithnet

CALLEE = """
from kithnet.runtime.compiling import part

@part
def answer():
    return {}
"""
CALLER = """
from kithnet.callee import answer
from kithnet.runtime.compiling import kernel

@kernel
def ask(offset):
    return answer() + offset
"""
SCRIPT = """
from kithnet.caller import ask
from kithnet.runtime import progress
progress.display.announce = print
print(ask({}))
"""


class Install:
    def __init__(self, folder):
        self.folder, self.package = folder, folder / "kithnet"
        ignored = shutil.ignore_patterns("__pycache__")
        shutil.copytree(Path(kithnet.__file__).parent, self.package, ignore=ignored)
        (self.package / "caller.py").write_text(CALLER)
        self.set_answer(1)

    def set_answer(self, value):
        (self.package / "callee.py").write_text(CALLEE.format(value))

    def block(self, folder):
        """A file in a folder's place stops even the superuser, which permissions do not."""
        (self.folder / folder).write_text("")

    def start(self, argument=0):
        home = str(self.folder / "home")
        variables = os.environ | {"HOME": home, "XDG_CACHE_HOME": home, "NUMBA_CACHE_DIR": ""}
        command = [sys.executable, "-B", "-c", SCRIPT.format(argument)]
        return subprocess.Popen(
            command, cwd=self.folder, env=variables, stdout=subprocess.PIPE, text=True
        )

    def run(self, argument=0):
        return self.start(argument).communicate()[0].splitlines()


COMPILING = "Compiling for this machine. This happens only once."


@pytest.fixture
def install(tmp_path):
    return Install(tmp_path)


def test_it_compiles_once_until_a_callee_in_another_file_changes(install):
    assert install.run() == [COMPILING, "1"]
    assert install.run() == ["1"]
    install.set_answer(2)
    assert install.run() == [COMPILING, "2"]


def test_a_read_only_install_uses_the_users_cache_and_mends_it(install):
    install.block("kithnet/__pycache__")
    assert install.run() == [COMPILING, "1"]
    for entry in (install.folder / "home").rglob("*.nb?"):
        entry.write_bytes(b"")
    assert install.run() == [COMPILING, "1"]
    assert install.run() == ["1"]


def test_with_no_writable_folder_it_runs_and_says_how_to_keep_the_code(install):
    install.block("kithnet/__pycache__")
    install.block("home")
    advice, result = install.run()
    assert ("NUMBA_CACHE_DIR" in advice, result) == (True, "1")


def test_processes_that_compile_at_once_keep_each_others_work(install):
    processes = [install.start(argument) for argument in (0, 0, 0.5)]
    assert [process.communicate()[0].split()[-1] for process in processes] == ["1", "1", "1.5"]
    assert (install.run(0), install.run(0.5)) == (["1"], ["1.5"])
