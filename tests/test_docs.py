"""The manual is true to the product: its commands and code run, and its links lead somewhere."""

import glob
import re
import shlex
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
FENCE = re.compile(r"^ *```(\w*)\n(.*?)^ *```$", re.MULTILINE | re.DOTALL)

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def commands(block):
    """The words of each line, as a shell would pass them."""
    for line in block.replace("\\\n", " ").splitlines():
        if words := shlex.split(line, comments=True):
            yield [each for word in words for each in sorted(glob.glob(word)) or [word]]  # noqa: PTH207


def prose(page):
    return FENCE.sub("", page.read_text(encoding="utf-8"))


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


@each_page
def test_commands_and_code_run(page, cli):
    """In order, from a folder that holds only the examples. Other fences are not run."""
    shutil.copytree(ROOT / "examples", "examples")
    text, names = page.read_text(encoding="utf-8"), {"__name__": "docs"}
    for block in FENCE.finditer(text):
        language, code = block.groups()
        assert language, f"a fence names no language: {code}"
        if language == "python":
            lines_before = "\n" * text.count("\n", 0, block.start(2))  # for tracebacks
            exec(compile(lines_before + code, page, "exec"), names)
        elif language == "sh":
            for program, *arguments in commands(code):
                assert program == "kithnet", f"fence `{program}` as console, which is not run"
                done = cli(*arguments)
                assert done.status == 0, f"{shlex.join(arguments)}\n{done.err}"


@each_page
def test_links_resolve(page):
    for link in re.findall(r"\]\((?!\w+:)([^)\s]+)\)", prose(page)):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


def test_the_readme_lists_every_page():
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in prose(PAGES[0])] == []
