import shutil
from dataclasses import replace

import pytest

from formal.audit import audit
from formal.report.dependencies import dependencies, draw
from formal.report.site import write_site
from formal.sanity import Outcome
from formal.verify import Verification

FILES = {
    "Demo/Paper/Defs.lean": """namespace Paper
/-- Twice $n$.

Departure: the print doubles only odd numbers. -/
def double (n : Nat) : Nat := n + n
def Even (n : Nat) : Prop := ∃ k, n = double k
structure Pair where
  /-- The `double` of the half. -/
  whole : Nat
""",
    "Demo/Paper/Step.lean": """import Demo.Paper.Defs
/-- Two more than an even number. -/
theorem Paper.step (n : Nat) : Even n → Even (n + 2) :=
  fun ⟨k, h⟩ => ⟨k + 1, by unfold double at *; omega⟩
""",
    "Demo/Paper/Results.lean": """import Demo.Paper.Step
/-! # On <i>even</i> numbers

A. Author, 1971. -/
namespace Paper
/-- **Lemma 1** (two more). If $2 \\mid n$, then $$2 \\mid \\frac{2n + 4}{2}.$$

Departure: the print has <script>document.title = "markup"</script> here.

Witness: `zero_even`. -/
theorem add_two {n : Nat} (h : Even n) : Even (n + 2) := step n h
private theorem helper {n : Nat} (h : Even n) : Even (n + 4) := add_two (add_two h)
/-- **Theorem 2** (four more). -/
theorem add_four {n : Nat} (h : Even n) : Even (n + 4) := helper h
/-- **<b>Tag</b>** (text). -/
theorem «<b>tag» : "</pre><b>" ≠ "" := by decide
""",
    "Demo/Paper/Examples.lean": """import Demo.Paper.Results
/-- **Witness**. Zero is even. -/
theorem Paper.zero_even : Even 0 := ⟨0, rfl⟩
/-- **Counterexample** (Lemma 3). One is the successor of zero.

As printed: Lemma 1 says that $1 = 0$.

Repair: `add_two` adds two. -/
theorem Paper.one_ne_zero : 1 ≠ 0 := nofun
""",
    "Demo/Paper/More/Results.lean": """import Demo.Paper.Examples
/-- **Theorem 4, at last**. $$LONG = 0$$

Witness: `zero_even`. -/
theorem Paper.four_even : Even 4 := add_four zero_even
""".replace("LONG", " + ".join(f"a_{{{n}}} x^{{{n}}}" for n in range(30))),
    "docs/tactics.md": "# Tactics\n\n## parity\n\n```lean\nexample : Even 2 := by parity\n```\n",
}
CHECK = Outcome("Paper", "parity", "Paper.add_two", "theorem", 50, 0, 0.25, None)


@pytest.fixture(scope="module")
def clean(make_project):
    return audit(make_project(FILES), update_lock=True)


@pytest.fixture
def edited(clean, tmp_path):
    def edit(name, old, new):
        root = shutil.copytree(clean.root, tmp_path / "edited")
        assert old in FILES[name]
        (root / name).write_text(FILES[name].replace(old, new), encoding="utf-8")
        return audit(root)

    return edit


@pytest.fixture
def show(page, tmp_path):
    def show(result, outcomes=(CHECK,)):
        verification = Verification(result, list(outcomes), seed=7, trials=50)
        page.goto(write_site(verification, tmp_path / "a report").as_uri())
        assert page.locator(".alarm").is_visible() != verification.passed
        return verification

    return show


def test_from_the_first_screen_to_a_definition(clean, show, page):
    assert show(clean).passed
    facts = page.locator(".facts").inner_text()
    assert all(fact in facts for fact in (clean.lean_version, "seed 7", "5 of 5 modules"))

    page.get_by_role("link", name="✓ Lemma 1").click()
    card = page.locator("article:target")
    claim, statement = card.locator(".claim"), card.locator("pre")
    assert statement.inner_text() == "theorem add_two {n : Nat} (h : Even n) : Even (n + 2)"
    assert claim.bounding_box()["x"] + claim.bounding_box()["width"] < statement.bounding_box()["x"]
    above, below = (part.bounding_box() for part in claim.locator("mfrac > *").all())
    assert above["y"] < below["y"]
    assert card.locator("td").all_inner_texts() == ["✓ parity", "theorem", "50", "0", "0.25"]
    assert card.get_by_role("link", name="zero_even").is_visible()

    assert "doubles only odd numbers" in card.locator(".departure").last.inner_text()

    statement.get_by_role("link", name="Even").first.click()
    card.locator("pre").get_by_role("link", name="double").click()
    assert "n + n" in card.locator("pre").inner_text()
    card.get_by_text("Used by").click()
    users = card.locator(".users a").all_inner_texts()
    assert users == ["Paper.zero_even", "Paper.Even", "Paper.step"]
    assert page.locator("[id='Paper.Pair.whole'] + dd a").inner_text() == "double"
    card.get_by_role("link", name="source").click()
    assert page.locator(":target").inner_text() == "/-- Twice $n$."


def test_the_search_finds_lemmas_and_tactics(clean, show, page):
    show(clean)
    box, hits = page.get_by_role("searchbox"), page.locator("#hits article")
    box.fill("two more than")
    box.press("Enter")
    page.wait_for_selector("#hits article")
    for shown in ("Paper.step", "Even n → Even (n + 2)", "import Demo.Paper.Step"):
        assert shown in hits.inner_text()
    box.fill("<b>")
    assert (hits.count(), page.locator("b").count()) == (1, 0)
    box.fill("helper")
    assert page.locator("#count").inner_text() == "0 found."
    box.fill("Real.add_four")
    assert hits.get_by_role("link").all_inner_texts() == ["Paper.add_four"]
    box.fill("author")
    titles = hits.get_by_role("link").all_inner_texts()
    assert titles[:2] == ["On <i>even</i> numbers", "Paper.add_two"]
    box.fill("parity")
    hits.get_by_role("link").click()
    assert "by parity" in page.locator("main").inner_text()
    page.go_back()
    page.wait_for_selector("#hits article")
    assert (box.input_value(), hits.get_by_role("link").inner_text()) == ("parity", "parity")


def test_a_refuted_claim_has_no_tick_and_leads_to_its_counterexample(clean, show, page):
    show(clean)
    assert "Lemma 3" not in page.locator(".chips").inner_text()
    assert "✓ Lemma 1, corrected" in page.locator(".chips").inner_text()
    page.get_by_role("link", name="1 refuted").click()
    assert page.locator(".correction a").all_inner_texts() == ["add_two", "one_ne_zero"]
    assert "successor of zero" in page.locator(".correction").inner_text()
    page.get_by_role("link", name="one_ne_zero").click()
    assert page.locator("article:target .status").inner_text() == "⊘ refutes a claim"


def test_a_part_stands_under_its_paper_and_fits_a_narrow_window(clean, show, page):
    page.set_viewport_size({"width": 360, "height": 640})
    assert show(clean).passed
    assert "4 of 4 results" in page.locator(".tallies").inner_text()
    page.get_by_role("link", name="✓ Theorem 4").click()
    card = page.locator("article:target")
    assert card.locator("h3").inner_text() == "four_even"
    boxes = [each.bounding_box() for each in card.locator("math, pre").all()]
    assert all(0 <= box["x"] < box["x"] + box["width"] <= 360 for box in boxes)
    page.get_by_role("link", name="Main").click()
    assert page.locator(".graph text").first.bounding_box()["height"] >= 12


def test_text_from_lean_stays_text(clean, show, page):
    show(clean)
    page.get_by_role("link", name="On <i>even</i> numbers").click()
    assert page.locator("script, b, i").count() == 0
    assert "<script>" in page.locator(".departure").first.inner_text()
    assert "«<b>tag»" in page.locator(".graph text").all_text_contents()


def test_the_graph_follows_the_proofs(clean):
    paper, _ = Verification(clean, [], 0, 1).papers
    assert set(dependencies(clean.graph, paper).edges) == {
        ("Demo.Paper.Defs", "Demo.Paper.Step"),
        ("Demo.Paper.Step", "Paper.add_two"),
        ("Paper.add_two", "Paper.add_four"),
    }


@pytest.mark.parametrize(
    ("edit", "chip"),
    [
        (("Demo/Paper/Step.lean", "omega", "sorry"), "✗ Theorem 2: not proved"),
        (("Demo/Paper/Defs.lean", "n + n", "2 * n"), "✗ Theorem 2: statement changed"),
        (("Demo/Paper/Results.lean", "`zero_even`", "`nobody`"), "✗ Lemma 1: witness missing"),
    ],
)
def test_a_fault_shows_on_the_first_screen(edited, show, page, edit, chip):
    assert not show(edited(*edit)).passed
    page.get_by_role("link", name=chip).click()
    assert page.locator("article.bad:target").is_visible()
    assert page.locator(".alarm").bounding_box()["y"] < 100
    page.locator("article:target .place a").first.click()
    assert chip.partition(": ")[2] in page.locator("article:target .status").inner_text()
    assert page.title().startswith("NOT VERIFIED")


def test_a_library_that_does_not_compile(edited, show, page):
    assert not show(edited("Demo/Paper/Step.lean", "omega", "rfl"), []).passed
    assert "Demo/Paper/Step.lean:4" in page.locator(".problems").inner_text()
    for name in ("Corrections", "Certificates", "Modules", "Definitions", "Tactics"):
        page.get_by_role("navigation").get_by_role("link", name=name).click()
        assert page.locator(".alarm").is_visible()
        assert "✓" not in page.locator("main").inner_text()


@pytest.mark.parametrize(
    ("outcomes", "problem"),
    [
        ([replace(CHECK, violations=1, instance="n = 3")], "is violated by n = 3"),
        ([replace(CHECK, kind="control")], "rejected nothing"),
        ([replace(CHECK, theorem="Paper.absent")], "Paper.absent, which Lean does not have"),
        ([], "No sanity check ran"),
    ],
)
def test_a_fault_in_the_checks(clean, show, page, outcomes, problem):
    assert not show(clean, outcomes).passed
    assert problem in page.locator(".problems").inner_text()


def test_a_failed_check_shows_beside_its_result(clean, show, page):
    show(clean)  # its pages are kept, and must not be shown again
    show(clean, [replace(CHECK, violations=1, instance="<i>n = 3</i>")])
    page.get_by_role("link", name="✗ Lemma 1: check failed").click()
    assert "<i>n = 3</i>" in page.locator("article.bad:target").inner_text()


def test_pages_are_kept_until_something_changes(clean, edited, tmp_path, monkeypatch):
    def drawings(result, **options):
        drawn = []
        monkeypatch.setattr("formal.report.site.draw", lambda *_: drawn.append(1) or draw(*_))
        write_site(Verification(result, [CHECK], 11, 1, **options), tmp_path / "report")
        return len(drawn)

    assert (drawings(clean), drawings(clean), drawings(clean, fresh=True)) == (2, 0, 2)
    assert drawings(edited("Demo/Paper/Step.lean", "omega⟩", "omega⟩ -- a remark")) == 2
    source = tmp_path / "report" / "source.Demo.Paper.Step.html"
    assert "a remark" in source.read_text(encoding="utf-8")


def test_only_a_report_is_overwritten(clean, tmp_path):
    verification = Verification(clean, [CHECK], 0, 1)
    (tmp_path / "index.html").write_text("mine")
    with pytest.raises(FileExistsError):
        write_site(verification, tmp_path)
    assert (tmp_path / "index.html").read_text() == "mine"

    folder = write_site(verification, tmp_path / "report").parent
    (folder / "notes.txt").write_text("mine")
    write_site(replace(verification, audit=replace(clean, graph=None)), folder)
    assert (folder / "notes.txt").exists()
    assert not (folder / "Demo.Paper.html").exists()
