import json

import pytest
from typer.testing import CliRunner

from formal.certify.kinds.risk import RiskInputs, search
from formal.cli import app

pytestmark = pytest.mark.library
LABEL, PREDICTION = "<script>document.title='markup'</script>", "**$x$** <img src=x> {{ 1 + 1 }}"


@pytest.fixture
def check(tmp_path):
    inputs = RiskInputs.of(errors=3, total=30, confidence=0.95, label=LABEL, prediction=PREDICTION)

    def run(html, **changes):
        (tmp_path / "c.json").write_text(json.dumps(search(inputs).to_json() | changes))
        arguments = ["check", str(tmp_path / "c.json"), "--html", str(tmp_path / html)]
        return CliRunner().invoke(app, arguments).exit_code

    return run


def test_the_page_says_what_was_checked_and_keeps_names_as_text(check, tmp_path, page):
    assert check("c.html", claim="It is never wrong.") == 0
    assert {path.name for path in tmp_path.iterdir()} == {"c.json", "c.html"}
    page.goto((tmp_path / "c.html").as_uri())
    assert "from 3 errors in 30 examples" in page.locator(".seal").inner_text()
    assert "independent draws" in page.locator(".assumes").inner_text()
    assert {LABEL, PREDICTION} <= set(page.locator("bdi").all_inner_texts())
    assert "never wrong" not in page.content()
    assert page.locator("script, img, math, strong").count() == 0


def test_a_rejected_certificate_gets_no_page(check, tmp_path):
    assert check("c.html", upper="0.11") == 1
    assert not (tmp_path / "c.html").exists()


def test_the_page_does_not_replace_the_certificate(check, tmp_path):
    assert check("c.json") == 2
    assert json.loads((tmp_path / "c.json").read_text())["kind"] == "risk"
