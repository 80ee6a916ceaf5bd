"""The real library, through the commands that a user runs."""

import json
import re
from html import unescape
from pathlib import Path
from urllib.parse import unquote

import pytest

from formal.audit import audit
from formal.audit.lock import compare, read_lock
from formal.lean import library_root
from formal.report.plots import PLOTS
from formal.report.site import write_site
from formal.sanity import DEFAULT_SEED, DEFAULT_TRIALS, PAPERS
from formal.verify import verify_library

pytestmark = pytest.mark.library


def test_verify_passes(verified):
    result, folder = verified
    assert result.returncode == 0, result.stdout + result.stderr
    assert re.search(r"^Sorries +0$", result.stdout, re.MULTILINE)
    assert str(folder / "index.html") in result.stdout


def test_every_result_is_locked_and_nothing_is_replayed_twice(formal, verified):
    report = json.loads(formal("audit", library_root(), "--json").stdout)
    assert report["verdict"] == "clean"
    assert (report["lock"]["changes"], report["lock"]["unlocked"]) == ([], [])
    assert report["replayed_count"] == 0


def test_every_statement_and_definition_reads_back(formal, verified):
    report = json.loads(formal("audit", library_root(), "--json").stdout)
    # Some decision procedures have `▸` on a proof, which is not printed. Their type fixes them.
    derived = re.compile(r"\.instDecidable\w+(\.decEq)?$")
    assert [name for name in report["lock"]["inexact"] if not derived.search(name)] == []


def test_the_released_lock_holds_but_for_the_definitions_that_moved(verified):
    statements = audit(library_root()).graph.inspection.statements
    comparison = compare(read_lock(Path(__file__).parent / "audit" / "released"), statements)
    moved = re.compile("ExpFamily|gaussianDivergence|WithProbability")
    assert comparison.entry_count > 500
    for each in comparison.changes:
        if each.change == "gone":
            assert moved.search(each.name)
        else:
            assert each.diff.startswith("It reads the same"), each.name
            assert moved.search(statements[each.name].text), each.name


def test_a_second_run_repeats_nothing(verified, tmp_path, monkeypatch):
    for name in ("verify.verdict.run_checks", "audit.together.ask", "report.site.draw"):
        monkeypatch.setattr(f"formal.{name}", lambda *_, **__: pytest.fail("It was repeated."))
    again = verify_library(DEFAULT_SEED, DEFAULT_TRIALS)
    assert again.passed
    write_site(again, tmp_path)

    monkeypatch.setattr("formal.verify.verdict.run_checks", lambda *_, **__: [])
    monkeypatch.setattr("formal.audit.cache.Cache.put", lambda *_: None)
    assert not verify_library(DEFAULT_SEED + 1, DEFAULT_TRIALS).passed


def test_every_plot_and_every_check_has_its_page(verified):
    _, folder = verified
    plots = {path.stem.removeprefix("Formal.") for path in folder.glob("Formal.*.svg")}
    assert plots == {name + form for name in PLOTS for form in ("", ".narrow")}
    assert [
        each.name for each in PAPERS if not (folder / f"Formal.{each.name}.html").exists()
    ] == []


def test_the_first_screen_shows_every_paper(verified, page):
    page.goto((verified[1] / "index.html").as_uri())
    boxes = [title.bounding_box() for title in page.locator(".tallies").all()]
    assert len(boxes) >= 7
    assert max(box["y"] + box["height"] for box in boxes) < page.viewport_size["height"]


def test_every_link_leads_somewhere_and_every_formula_is_typeset(verified):
    targets, links = set(), set()
    for path in verified[1].iterdir():
        targets.add(path.name)
        if path.suffix == ".html":
            text = path.read_text(encoding="utf-8")
            assert re.findall(r'class="(?:untypeset|fault)">.*', text) == [], path.name
            targets |= {f"{path.name}#{unescape(at)}" for at in re.findall(r' id="([^"]*)"', text)}
            for link in set(re.findall(r'(?:href|src)="(?!https?:|data:)([^"]*)"', text)):
                links.add(unquote(unescape(path.name + link if link[0] == "#" else link)))
    assert len(links) > 1000
    assert links - targets == set()


def test_a_reader_finds_a_lemma_a_condition_and_a_departure(verified, page):
    page.goto(f"{(verified[1] / 'search.html').as_uri()}?q=exp+add")
    first = page.locator("#hits article").first.inner_text()
    assert "Formal.exp_add" in first
    assert "import Formal.Foundation." in first

    page.get_by_role("searchbox").fill("worstRisk")
    page.locator("#hits a").first.click()
    assert "⨆ Q ∈ ball κ ε" in page.locator("article:target pre").inner_text()

    page.get_by_role("link", name="Formal", exact=True).click()
    page.locator(".paper").first.get_by_role("link", name="Theorem 5").click()
    assert "Departure in ExpFamily" in page.locator("article:target").inner_text()


@pytest.mark.parametrize("width", [400, 1366])
def test_the_main_pages_fit_the_window(verified, page, width):
    page.set_viewport_size({"width": width, "height": 768})
    for name in ("index", "corrections", "tactics", "certificates", "Formal.QuasiNewton"):
        page.goto((verified[1] / f"{name}.html").as_uri())
        assert page.evaluate("[...document.images].every(image => image.naturalWidth > 0)")
        assert page.evaluate("document.documentElement.scrollWidth <= window.innerWidth"), name
    assert page.locator(".graph text").first.bounding_box()["height"] >= 12


def test_the_example_in_the_session_manual(verified):
    manual = (library_root() / "docs" / "session.md").read_text(encoding="utf-8")
    (example,) = re.findall(r"```python\n(.*?)```", manual, re.DOTALL)
    variables = {}
    exec(example, variables)
    assert not variables["result"].ok
