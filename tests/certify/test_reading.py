from decimal import Decimal
from fractions import Fraction

import pytest
from formal.certify.numbers import canonical, percent, rounded
from formal.certify.table import numbers, read_columns
from hypothesis import given
from hypothesis import strategies as st

from formal.certify import InputError

CLEAN = "Size,weight,kind\n1.5,-2,1\n1234.25,0.001,0\n"


@pytest.fixture
def read(tmp_path):
    def run(text):
        path = tmp_path / "data.csv"
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        labels, *features = read_columns(path, ["kind"], others=True)
        return [each.name for each in features], numbers(features), labels.labels()

    return run


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        f"\ufeff{CLEAN}",
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", ", "),
        CLEAN.replace(",", ";"),
        CLEAN.replace(",", ";").replace(".", ","),
        CLEAN.replace("\n", "\n\n,,\n"),
        CLEAN.replace("\n", ",,\n"),
        CLEAN.upper(),
        CLEAN.replace(",", ";").replace(".", ",").replace("1234", "1\xa0234"),
        f"Results, by kind\nkind\n\n{CLEAN}",
        f"sep=,\n{CLEAN}",
        ",size,weight,kind\n0,1.50,-2.0,1.0\n1,1.23425E+03,1e-3,0.0\n",
        'size,weight,kind\n"1,5",−2,TRUE\n"1.234,25","0,001",false\n',
        'size,weight,kind\n+1.5,-2,1\n"1,234.25",.001,0',
    ],
)
def test_a_file_as_people_save_it(read, text):
    assert read(text) == (["size", "weight"], [["1.5", "1234.25"], ["-2", "0.001"]], ["1", "0"])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (CLEAN.replace("-2", ""), "row 2, column 'weight': the cell is empty"),
        (CLEAN.replace("0.001", "n/a"), "row 3, column 'weight': 'n/a' is not a decimal"),
        (CLEAN.replace("-2", "inf"), "row 2, column 'weight'"),
        (CLEAN.replace("-2", "1_0"), "row 2, column 'weight'"),
        (CLEAN.replace("-2", "1e999999999"), "row 2, column 'weight'.*past the limit"),
        (CLEAN.replace("-2", "7" * 5000), "past the limit"),
        (CLEAN.replace("-2", '"2,5"'), "decimal mark"),
        (CLEAN.replace(",0\n", ",\n"), "row 3, column 'kind'"),
        (CLEAN.replace("1.5", "1,5"), "row 2 has 4 cells"),
        (CLEAN.replace("-2,", ""), "row 2 has 2 cells"),
        (CLEAN.replace("-2", '"-2'), "not valid CSV"),
        (CLEAN + CLEAN, "row 4 repeats the header"),
        (CLEAN.replace("kind", "sort"), "no column 'kind'"),
        (CLEAN.replace("weight", "kind"), "2 columns are named"),
        ('a,kind\n"1,234",1\n', "ambiguous"),
        ("a;kind\n1.234;1\n", "ambiguous"),
        ("a,kind\n", "no row"),
        ("", "empty"),
        (CLEAN.encode("utf-16"), "not UTF-8"),
    ],
    ids=lambda value: str(value)[-30:],
)
def test_a_file_that_cannot_be_used(read, text, cause):
    with pytest.raises(InputError, match=cause):
        read(text)


@pytest.mark.parametrize("wanted", [["7", "dog"], ["dog"], ["7"]])
def test_a_row_of_data_is_not_taken_for_the_header(tmp_path, wanted):
    (path := tmp_path / "data.csv").write_text("size,kind\n1,cat\n7,dog\n3,dog\n")
    with pytest.raises(InputError, match="looks like data under the header in row 1"):
        read_columns(path, wanted)


def test_a_file_past_the_limit(read, monkeypatch):
    monkeypatch.setattr("formal.certify.table.MAX_CELLS", 5)
    with pytest.raises(InputError, match="5 cells"):
        read(CLEAN)
    monkeypatch.setattr("formal.certify.files.MAX_BYTES", 5)
    with pytest.raises(InputError, match="MB"):
        read(CLEAN)


@given(st.integers(-(10**40), 10**40), st.integers(-300, 300), st.integers(0, 5))
def test_a_decimal_has_one_exact_spelling(digits, exponent, zeros):
    text = canonical(f"{digits}e{exponent}")
    assert Fraction(text) == digits * Fraction(10) ** exponent
    assert text == canonical(text) == canonical(f"{digits * 10**zeros}E{exponent - zeros}")
    assert text == canonical(f"{Decimal(text):f}")


@given(st.fractions(-5, 5), st.integers(0, 12))
def test_rounding_is_outward(value, places):
    low, high = (Fraction(rounded(value, places, up=up)) for up in (False, True))
    assert low <= value <= high <= low + Fraction(1, 10**places)


def test_a_percentage_is_not_rounded():
    assert percent(f"0.{'9' * 40}") == f"99.{'9' * 38}%"
