import pytest

from formal.report.plots import PLOTS, plot
from formal.report.typeset import formula, markdown
from formal.verify.docstring import Docstring


def test_the_parts_of_a_docstring():
    doc = Docstring.parse(
        "**Theorem 5** (weights). A claim.\n\nMore.\n\nDeparture: one\nline on.\n\n"
        "Witness: `first`,\n`Other.second`. "
    )
    assert doc == Docstring(
        "Theorem 5",
        "**Theorem 5** (weights). A claim.\n\nMore.",
        ["one\nline on."],
        ["first", "Other.second"],
    )


def test_a_witness_without_backticks_is_not_dropped():
    assert Docstring.parse("A claim.\n\nWitness: first").witnesses == ["first"]


def test_formulas_are_typeset_inline_and_displayed():
    page = markdown("Let $a_1 * b_1 < c$. Then\n$$\\frac{a}{b}$$\nholds.")
    assert page.count("<math") == 2
    assert page.count('class="display"') == 1
    assert "<mo>&lt;</mo>" in page
    assert "<mfrac>" in page


@pytest.mark.parametrize("latex", [r"\nosuchcommand x", r"\left( x", "x^"])
def test_what_cannot_be_typeset_is_marked(latex):
    assert formula(latex) == f'<code class="untypeset">{latex}</code>'


@pytest.mark.parametrize(
    "text", ["<b>x</b>", "`<b>x</b>`", r"$\text{<b>x</b>}$", r"$\bad{<b>}$", r"$\text{&lt;b>}$"]
)
def test_text_stays_text(text):
    assert "&lt;b&gt;" in markdown(text)
    assert "<b>" not in markdown(text)


@pytest.mark.parametrize(("latex", "shown"), [(r"\mathbb E", "𝔼"), (r"\mathbb{1}", "𝟙")])
def test_letters_in_other_fonts_are_characters(latex, shown):
    assert shown in formula(latex)


def test_sized_delimiters_and_a_space_at_the_end_of_a_line():
    assert "\\" not in formula("\\Big\\{ a,\\\n \\big\\| b \\big\\rangle \\Big\\}")


def test_a_formula_is_no_link():
    assert "href" not in formula(r"\href{elsewhere.html}{x}")


@pytest.mark.filterwarnings("error:constrained_layout")
@pytest.mark.parametrize("paper", PLOTS)
def test_a_plot_depends_on_the_seed_alone(paper):
    picture = plot(paper, 1)
    assert picture == plot(paper, 1)
    assert "<svg" in picture.svg
    assert "untypeset" not in markdown(picture.caption)
