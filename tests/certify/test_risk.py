from fractions import Fraction

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from scipy.stats import beta

from formal import certify
from formal.certify import InputError

NULLS = [
    pa.array(["a", None]),
    pa.chunked_array([pa.array(["a", None]).dictionary_encode()]),
    pl.Series([True, None]),
    pd.Series(["a", None], dtype="category"),
    pd.array([1, None]),
    pd.to_datetime(["2020-01-01", None]),
]
pytestmark = pytest.mark.usefixtures("no_kernel")


@pytest.mark.parametrize("confidence", ["0.5", "0.95", "0.999999"])
@pytest.mark.parametrize(
    ("errors", "total"), [(0, 1), (1, 1), (0, 50), (50, 50), (5, 155), (3, 10**6), (9000, 10**5)]
)
def test_the_ends_are_just_outside_clopper_pearson(errors, total, confidence):
    found = certify.risk(errors=errors, total=total, confidence=confidence)
    tail = float(1 - Fraction(confidence)) / 2
    low = beta.ppf(tail, errors, total - errors + 1) if errors else 0
    high = beta.isf(tail, errors + 1, total - errors) if errors < total else 1
    assert -1e-11 <= low - float(found.lower) < 1e-6
    assert -1e-11 <= float(found.upper) - high < 1e-6


@pytest.mark.library
@pytest.mark.parametrize(
    ("errors", "total", "confidence"),
    [(0, 1, "0.5"), (7, 7, "0.95"), (20_000, 10**6, "0.99"), (3, 40, f"0.{'9' * 60}")],
)
def test_the_kernel_accepts_what_the_search_finds(judge, errors, total, confidence):
    found = certify.risk(errors=errors, total=total, confidence=confidence)
    assert judge(found.to_json()) == 0


@pytest.mark.parametrize(
    "convert",
    [list, iter, np.float32, pd.Series, pl.Series, pa.array, lambda x: pa.chunked_array([x])],
)
def test_any_sequence_of_labels_gives_one_digest(convert):
    found = certify.risk([True, False, True, True], convert([1.0, 0.0, 0.0, 1.0]))
    assert (found.inputs.errors, found.inputs.total) == (1, 4)
    assert found.data.classes["prediction"] == ["False", "True"]
    assert found.data.sha256 == certify.risk(["1", "1", "1", "0"], ["0", "1", "1", "0"]).data.sha256


def test_values_that_each_row_has_to_itself_are_not_listed():
    salaries = [50_000 + 137 * i for i in range(60)]
    found = certify.risk(salaries, salaries)
    assert "50137" not in found.text() + str(found)


def test_rare_and_odd_labels_are_counted():
    assert certify.risk([0, 1, 1], [0, 2, 1]).inputs.errors == 1
    assert certify.risk([0, 0], [1, 1]).inputs.errors == 2
    assert certify.risk(["NA", "EU"], ["NA", "NA"], literal=["NA"]).inputs.errors == 1
    assert certify.risk(pd.Series([0, 1], [7, 3]), pd.Series([0, 1])).inputs.errors == 0


@pytest.mark.parametrize(
    ("labels", "predictions", "cause"),
    [
        ([0, 1], [0.2, 0.9], "not scores"),
        ([0, 1], ["0,2", "1"], "not scores"),
        ([0, 1], ["20%", "1"], "not scores"),
        ([0, 1, 1, 1], [0, 35, 80, 100], "not scores"),
        ([0, 1], [-1, 1], "coded as the labels"),
        ([1, 2, 3], [0, 1, 2], "coded as the labels"),
        (["a", "b"], [0, 1], "coded as the labels"),
        (["a", "truth", "b"], ["a", "guess", "b"], "second header"),
        (["a", "truth", "b"] * 2, ["a", "guess", "b"] * 2, "second header"),
        (["Yes", "no"], ["yes", "no"], "one label or two"),
        ([">50K.", "x"], [">50K", "x"], "one label or two"),
        (["ｄｏｇ", "x"], ["dog\u200b", "x"], "one label or two"),
        (["1.1", "1.2"], ["1.10", "1.2"], "one label or two"),
        ([0, None], [0, 1], "row 1, column '<label>'"),
        ([0, 1], [0, np.nan], "row 1, column '<prediction>'"),
        *((nulls, nulls, "missing") for nulls in NULLS),
        (pd.Series([0, 1]), pd.Series([0, 1])[::-1], "different orders"),
        ([0, 1], [0], "2 for label, 1 for prediction"),
        ({0, 1}, [0, 1], "sequence"),
        ([], [], "no rows"),
        (np.eye(2), [0, 1], "one column"),
        (np.ma.array([0, 1], mask=[0, 1]), [0, 1], "masked"),
    ],
)
def test_unusable_labels(labels, predictions, cause):
    with pytest.raises(InputError, match=cause):
        certify.risk(labels, predictions)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--errors 5 --total 3", "errors must be"),
        ("--errors 0 --total 0", "total must be"),
        ("--errors 1 --total 999999999999", "past the limit"),
        (f"--errors 50000000 --total 100000000 --confidence 0.{'9' * 100}", "confidence"),
        ("--errors 1 --total 9 --confidence 0.05", "at least 0.5"),
        ("--errors 1 --total 9 --label y", "needs FILE"),
        ("--errors 1 --total 9 --confidence 95", "such as 0.95"),
        ("--errors 1 --total 9 --confidence 1e999999999", "past the limit"),
        ("--errors 1", "--errors and --total"),
        ("a.csv --label a --prediction b --out a.csv", "would replace"),
    ],
)
def test_unusable_arguments(command, arguments, cause):
    result = command(f"certify risk {arguments}")
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr
