"""The real library, through the commands that a user runs."""

import json
import re
from urllib.parse import unquote

import pytest

from formal.lean import library_root
from formal.report.plots import PLOTS
from formal.sanity import PAPERS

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


def test_every_paper_has_its_plot(verified):
    _, folder = verified
    papers = {path.stem.removeprefix("Formal.") for path in folder.glob("Formal.*.html")}
    assert {paper.namespace for paper in PAPERS} & papers <= PLOTS.keys() <= papers


def test_the_first_screen_shows_every_paper(verified, page):
    page.goto((verified[1] / "index.html").as_uri())
    tops = [title.bounding_box()["y"] for title in page.locator(".tallies").all()]
    assert len(tops) >= len(PLOTS)
    assert max(tops) < page.viewport_size["height"]


def test_every_page_is_whole(verified, page):
    targets, links = set(), set()
    for path in verified[1].glob("*.html"):
        page.goto(path.as_uri())
        assert page.locator(".untypeset").all_text_contents() == []
        assert page.evaluate("[...document.images].every(image => image.naturalWidth > 0)")
        assert page.evaluate("document.documentElement.scrollWidth <= window.innerWidth")
        anchors = page.eval_on_selector_all("[id]", "all => all.map(each => each.id)")
        targets |= {unquote(page.url), *(f"{unquote(page.url)}#{anchor}" for anchor in anchors)}
        addresses = page.evaluate("[...document.links].map(link => link.href)")
        links |= {unquote(address) for address in addresses if str(address).startswith("file:")}
    assert links
    assert links - targets == set()


def test_the_example_in_the_session_manual(verified):
    manual = (library_root() / "docs" / "session.md").read_text(encoding="utf-8")
    (example,) = re.findall(r"```python\n(.*?)```", manual, re.DOTALL)
    variables = {}
    exec(example, variables)
    assert not variables["result"].ok
