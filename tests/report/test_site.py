import shutil
from dataclasses import replace

import pytest

from formal.audit import audit
from formal.report import Verification, write_site
from formal.report.dependencies import dependencies
from formal.sanity import Outcome

FILES = {
    "Demo/Paper/Defs.lean": """namespace Paper
/-- Twice $n$. -/
def double (n : Nat) : Nat := n + n
def Even (n : Nat) : Prop := ∃ k, n = double k
""",
    "Demo/Paper/Step.lean": """import Demo.Paper.Defs
theorem Paper.step (n : Nat) : Even n → Even (n + 2) :=
  fun ⟨k, h⟩ => ⟨k + 1, by unfold double at *; omega⟩
""",
    "Demo/Paper/Results.lean": """import Demo.Paper.Step
/-! # On <i>even</i> numbers

Citation. -/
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
""",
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
    assert all(fact in facts for fact in (clean.lean_version, "seed 7", "4 of 4 modules"))

    page.get_by_role("link", name="✓ Lemma 1").click()
    card = page.locator("article:target")
    claim, statement = card.locator(".claim"), card.locator("pre")
    assert statement.inner_text() == "theorem add_two {n : Nat} (h : Even n) : Even (n + 2)"
    assert claim.bounding_box()["x"] + claim.bounding_box()["width"] < statement.bounding_box()["x"]
    above, below = (part.bounding_box() for part in claim.locator("mfrac > *").all())
    assert above["y"] < below["y"]
    assert card.locator("td").all_inner_texts() == ["✓ parity", "theorem", "50", "0", "0.25"]
    assert card.get_by_role("link", name="zero_even").is_visible()

    card.locator("summary").click()
    card.get_by_role("link", name="double").click()
    assert "n + n" in page.locator("article:target pre").inner_text()


def test_text_from_lean_stays_text(clean, show, page):
    show(clean)
    page.get_by_role("link", name="On <i>even</i> numbers").click()
    assert page.locator("script, b, i").count() == 0
    assert "<script>" in page.locator(".departure").inner_text()
    assert "«<b>tag»" in page.locator(".graph text").all_text_contents()


def test_the_graph_follows_the_proofs(clean):
    (paper,) = Verification(clean, [], 0, 1).papers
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


def test_a_library_that_does_not_compile(edited, show, page):
    assert not show(edited("Demo/Paper/Step.lean", "omega", "rfl"), []).passed
    assert "Demo/Paper/Step.lean:3" in page.locator(".problems").inner_text()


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
