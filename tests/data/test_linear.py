import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

from formal.data.errors import InputError
from formal.data.frames import columns_of
from formal.data.linear import read_linear

REST = {"intercept": 0, "classes": [0, 1]}


@pytest.mark.parametrize(
    "coef", [{"b": 2, "a": 1}, pd.Series({"b": 2, "a": 1}), pd.DataFrame({"b": [2], "a": [1]})]
)
def test_named_weights_go_by_name(coef):
    for listed in ({}, {"features": ["a", "b"]}):
        model = read_linear({"coef": coef} | REST | listed)
        assert dict(zip(model.features, model.coef, strict=True)) == {"a": 1, "b": 2}


@pytest.mark.parametrize("more", [{"feature_names": ["a"]}, {"threshold": 0.9}, {"coef_": [2]}])
def test_a_key_that_would_be_ignored_is_refused(more):
    with pytest.raises(InputError, match=r"unknown key|two names"):
        read_linear({"coef": [1]} | REST | more)


@pytest.mark.parametrize("frame", [pd.DataFrame, pl.DataFrame, pa.table])
def test_the_columns_of_any_frame(frame):
    found = columns_of(frame({"a": [0.5, 1.5], "B": [1, 2], "c": ["x", "y"]}), ["b", "a"], False)
    assert [(each.name, each.cells) for each in found] == [("B", ["1", "2"]), ("a", ["0.5", "1.5"])]
