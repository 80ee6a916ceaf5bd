"""The examples in the manual run, and its links lead somewhere."""

import doctest
import re
import shlex
import shutil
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
    "page",
    [
        pytest.param(page, id=page.name, marks=[pytest.mark.library] * ("certify" in text))
        for page in PAGES
        if re.search(r"^>>> |^\$ formal", text := page.read_text("utf-8"), re.MULTILINE)
    ],
)
def test_python_and_command_examples(page, formal, tmp_path, monkeypatch):
    """Runs a page's Python, then its commands in the same folder. `...` stands for any text."""
    monkeypatch.chdir(tmp_path)
    results = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert results.failed == 0
    text = page.read_text("utf-8")
    commands = re.findall(r"^\$ formal ((?:.*\\\n)*.*)\n((?:(?!\$ |```).*\n)*)", text, re.MULTILINE)
    assert results.attempted + len(commands) > 0
    for line, shown in commands:
        arguments = shlex.split(line.replace("\\\n", " "))
        if arguments[0] == "audit":  # the manual's example project is one of the test cases
            shutil.copytree(ROOT / "tests/audit/cases/inherited_across_modules", arguments[1])
        printed = formal(*arguments).stdout
        pattern = ".*".join(re.escape(" ".join(part.split())) for part in shown.split("..."))
        assert re.fullmatch(pattern, " ".join(printed.split())), printed


@pytest.mark.library
@pytest.mark.parametrize("block", LEAN_EXAMPLES)
def test_lean_examples(block):
    imports = re.compile(r"^import (\S+)$", re.MULTILINE)
    with Session(imports=imports.findall(block)) as lean:
        result = lean.check(imports.sub("", block))
    assert result.ok, result.messages
    printed = {m.line: m.text.strip() for m in result.messages if m.severity == "info"}
    for number, line in enumerate(block.splitlines(), 1):
        if line.startswith("#eval"):
            assert re.sub(r"^\((.*) : Rat\)", r"\1", printed[number]) == line.partition("-- ")[2]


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


def test_the_index_of_corrections_is_that_of_the_docstrings():
    index = (ROOT / "docs/corrections.md").read_text("utf-8")
    refutation = re.compile(r"^Repair: `(\w+)`.*?-/\ntheorem (\w+)", re.DOTALL | re.MULTILINE)
    stated = {
        (counterexample, str(path.relative_to(ROOT)), repair)
        for path in (ROOT / "Formal").rglob("*.lean")
        for repair, counterexample in refutation.findall(path.read_text("utf-8"))
    }
    assert set(re.findall(r"\[`(\w+)`\]\(\.\./(\S+)\) \| `(\w+)`", index)) == stated != set()
