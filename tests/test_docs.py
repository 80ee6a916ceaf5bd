"""The examples in the manual run, and its links lead somewhere."""

import doctest
import re
import tomllib
from pathlib import Path

import pytest

from formal.lean import Session

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
LEAN_EXAMPLES = [
    pytest.param(block, id=page.name)
    for page in PAGES
    for block in re.findall(r"```lean\n(import .*?)```", page.read_text("utf-8"), re.DOTALL)
]


@pytest.mark.parametrize(
    "page", [p for p in PAGES if ">>>" in p.read_text("utf-8")], ids=lambda p: p.name
)
def test_python_examples(page):
    results = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert results.attempted > 0
    assert results.failed == 0


@pytest.mark.library
@pytest.mark.parametrize("block", LEAN_EXAMPLES)
def test_lean_examples(block):
    imports = re.compile(r"^import (\S+)$", re.MULTILINE)
    with Session(imports=imports.findall(block)) as lean:
        result = lean.check(imports.sub("", block))
    assert result.ok, result.messages


def anchors(page):
    titles = re.findall(r"^#+ (.*)$", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", title.lower()).replace(" ", "-") for title in titles}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    for path, anchor in re.findall(r"\]\(([\w./-]*)(?:#([\w-]+))?\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists()
        assert not anchor or anchor in anchors(target)


@pytest.mark.parametrize("page", ["README.md", "docs/corrections.md"])
def test_the_tables_name_locked_results(page):
    results = tomllib.loads((ROOT / "statements.lock").read_text("utf-8"))["results"]
    rows = [line for line in (ROOT / page).read_text("utf-8").splitlines() if line.startswith("|")]
    names = set(re.findall(r"`([\w.]+_[\w.]+)`", "\n".join(rows)))
    assert names
    assert names <= {form for name in results for form in (name, name.rpartition(".")[2])}
