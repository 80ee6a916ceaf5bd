import hashlib
import json
from pathlib import Path

import pytest
from typer.testing import CliRunner

from formal import certify
from formal.cli import app

pytestmark = pytest.mark.library
STORED = Path(__file__).parents[1] / "certify" / "stored"
MARKUP = "<script>document.title='x'</script> **$x$** <img src=x> {{ 1 + 1 }}\x1b\u202e"


def run(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments))).exit_code


def test_an_undecided_test_leads_with_its_rates_and_keeps_labels_as_text(tmp_path, page):
    rewards = [1] * 12 + [0] * 88 + [1] * 18 + [0] * 82
    made = certify.best_arm([MARKUP] * 100 + ["B"] * 100, rewards)
    made.save(file := tmp_path / "c.json")
    assert run("check", file, STORED / "risk/2.json", "--html", tmp_path / "c.html") == 0
    page.set_viewport_size({"width": 390, "height": 800})
    page.goto((tmp_path / "c.html").as_uri())

    assert page.locator("h1").first.inner_text() == "No winner yet: B leads, 18% to 12%."
    colours = page.locator(".seal").evaluate_all(
        "all => all.map(e => getComputedStyle(e).background)"
    )
    assert len(set(colours)) == 2
    text = page.locator("article").first.inner_text()
    parts = [
        "No winner yet",
        "Success rate",
        "cannot check",
        "No data were compared",
        "The statistic of",
    ]
    assert sorted(parts, key=text.index) == parts
    assert repr(MARKUP) in text
    assert {"c.json", hashlib.sha256(file.read_bytes()).hexdigest(), made.data.sha256} <= set(
        page.locator("code").all_inner_texts()
    )
    assert page.locator("script, img, math, strong").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    assert page.locator("line.interval").count() == 1
    assert made.headline() in made._repr_html_()


def test_a_rejected_certificate_gets_no_page_and_no_page_replaces_its_certificate(tmp_path):
    document = json.loads((STORED / "risk/2.json").read_text()) | {"claim": "It is never wrong."}
    (file := tmp_path / "c.json").write_text(json.dumps(document))
    assert [run("check", file, "--html", tmp_path / name) for name in ("c.html", "c.json")] == [
        1,
        2,
    ]
    assert json.loads(file.read_text()) == document
    assert list(tmp_path.iterdir()) == [file]
