from decimal import Decimal
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from formal.certify import InputError
from formal.certify.findings import Finding, Requirement
from formal.certify.terms import docstring, rounded
from formal.certify.words import Line, percent

FINDINGS = [
    Finding.of(metric="fpr", group=group, versus=versus, estimate=None, lower=lower, upper=upper)
    for group, versus, lower, upper in [
        (None, None, "0.1", "0.2"),
        ("a", None, "0.1", "0.3"),
        ("b", None, "0", "0.25"),
        ("b", "a", "-0.3", "0.05"),
        (None, "baseline", "0", None),
    ]
]


@given(st.fractions(-5, 5), st.integers(0, 12))
def test_rounding_is_outward(value, places):
    low, high = (Fraction(rounded(value, places, up=up)) for up in (False, True))
    assert low <= value <= high <= low + Fraction(1, 10**places)


@given(st.fractions(-2, 2), st.fractions(0, 1), st.sampled_from(["share", "points", "number"]))
def test_a_printed_interval_holds_the_certified_one(lower, width, unit):
    _, text = Line("", "", None, lower, lower + width, unit, (Fraction(0),)).cells()
    ends = [Fraction(each.strip("% points")) for each in text.split(" to ")]
    scale = 1 if unit == "number" else 100
    assert ends[0] <= lower * scale <= (lower + width) * scale <= ends[-1]


def test_an_end_near_zero_is_printed_on_its_own_side():
    line = Line("", "", None, Decimal("0.00004"), Decimal("0.2"), "points", (Decimal(0),))
    assert line.cells()[1] == "+0.004 to +20 points"


def test_a_percentage_is_not_rounded():
    assert percent(Decimal(f"0.{'9' * 40}")) == f"99.{'9' * 38}%"


def test_a_long_number_is_not_cut_in_two():
    assert "7" * 150 in docstring(f"It is {'7' * 150}.")


@pytest.mark.parametrize(
    ("text", "verdicts"),
    [
        ("fpr<=0.2", [True]),
        ("FPR < 20%", [False]),
        ("fpr>=0.1", [True]),
        ("fpr[*]<=0.25", [False, True]),
        ("fpr[b]>0", [False]),
        ("gap(fpr)<=0.05", [True]),
        ("|gap(fpr[b])|<=0.05", [False]),
        ("|gap(fpr)|<=0.3", [True]),
        ("gain(fpr)>=0", [True]),
        ("gain(fpr)<=5", [False]),
        ("fpr[c]<=1", []),
    ],
)
def test_a_requirement_is_shown_only_by_the_whole_interval(text, verdicts):
    requirement = Requirement.of(text)
    assert list(map(requirement.shown_by, requirement.among(FINDINGS))) == verdicts


@pytest.mark.parametrize("text", ["recall", "recall=0.6", "gap(recall>=1", "|gap(f1)|>0", "f1>x"])
def test_what_is_no_requirement(text):
    with pytest.raises(InputError):
        Requirement.of(text)
