import csv
import gzip
import io
import json

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from formal.data.errors import InputError
from formal.data.labels import key, labels
from formal.data.numbers import numbers, require_no_totals
from formal.data.tables import Reading, read_table

CLEAN = "Size,weight,kind\n1.5,-2,1\n1234.25,0.001,0\n"


@pytest.fixture
def read(tmp_path):
    def run(text, **how):
        path, how = tmp_path / "data", Reading.of(**how)
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        kinds, *features = read_table(path, ["kind"], True, how)
        found = numbers(features, how.decimal)
        require_no_totals(features, found, how.literal)
        names = [each.name.lower() for each in features]
        return names, found, [key(each) for each in labels([kinds], how.literal)[0]]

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
        CLEAN.encode("utf-16"),
        gzip.compress(CLEAN.encode()),
        CLEAN.replace(",", ";").replace("1234", "1\xa0234").encode("cp1252"),
        "size,weight,kind\n150%,-200 %,1\n123425%,0.1%,0\n",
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
        (CLEAN + CLEAN, "row 4 is a second header"),
        (f"{CLEAN}KIND,weight,size,more\n1,2,3,4\n", "row 4 is a second header"),
        ("a,b,sort\n1,2,0\n" + CLEAN, "row 2 above it may be data"),
        (f"{CLEAN}Total,-1.999,1\n", "row 4 may be a row of totals"),
        ("a,kind\n1,x\n2,y\n3,x\n4,y\n10,Razem\n", "row 6 is the sum"),
        (CLEAN.encode("utf-8-sig") * 3, "row 4 is a second header"),
        ('"kind",a\n1,2\n'.encode("utf-16") * 2, "row 3 is a second header"),
        ("id,a,kind\n,18,x\n" + "7,3,x\n" * 6, "row 2 may be a row of totals"),
        ("id,a,kind\n" + ("7,3,x\n" * 6 + ",18,x\n") * 2, "row 8 may be a row of totals"),
        ("kind,a\nA,1\nA,2\nA Total,3\nB,1\n", "row 4 may be a row of totals"),
        ("a,kind\n1,x\n3,Total\n", "row 3 may be a row of totals"),
        ("a,kind\n1,yes\n2,-\n", "'-' marks a missing value"),
        ("a,kind\n1,café\n".encode() + "2,café\n".encode("cp1252"), "one label or two"),
        ("kind\n1\n\n0\n", "row 3 is empty"),
        ("a,kind\n5%,1\n5,0\n", "has no %"),
        (CLEAN.replace(",0\n", ",#DIV/0!\n"), "'#DIV/0!' marks a missing value"),
        (CLEAN.replace(",0\n", ",none\n"), "'none' marks a missing value"),
        (gzip.compress(CLEAN.encode())[:-9], "damaged gzip"),
        (b"PK\x03\x04 and no more", "workbook"),
        (b"PAR1 and no more PAR1", "Parquet"),
        ('{"kind": 1, "a": 2}\n{"a": 3}\n', "row 2, column 'kind'"),
        ('{"kind": 1, "a": [2]}\n', "row 1: A wanted field holds a list"),
        (CLEAN.replace("kind", "sort"), "no column 'kind'"),
        (CLEAN.replace("weight", "kind"), "2 columns are named"),
        ("a,kind\n", "no row"),
        ("", "empty"),
    ],
    ids=lambda value: str(value)[-30:],
)
def test_a_file_that_cannot_be_used(read, text, cause):
    with pytest.raises(InputError, match=cause):
        read(text)


@pytest.mark.parametrize(
    ("text", "option", "how", "values", "kinds"),
    [
        ('a,kind\n"1,234",1\n', "--decimal", {"decimal": "."}, ["1234"], ["1"]),
        ("a;kind\n1.234;1\n", "--decimal", {"decimal": ","}, ["1234"], ["1"]),
        ("a;kind\n1,200;1\n950;0\n", "--decimal", {"decimal": ","}, ["1.2", "950"], ["1", "0"]),
        ("a\tkind\n1.200\t1\n950\t0\n", "--decimal", {"decimal": "."}, ["1.2", "950"], ["1", "0"]),
        ("a;kind\n1.250;1\n1,5;0\n", "--decimal", {"decimal": ","}, ["1250", "1.5"], ["1", "0"]),
        ("kind,b;kind\n1,5;0\n", "--delimiter", {"delimiter": ";"}, ["1.5"], ["0"]),
        ('a\tkind\n1\t"x\n2\ty"\n', "--no-quotes", {"quotes": False}, ["1", "2"], ['"x', 'y"']),
        ('a\tkind\n1\t"x\n2\ty"\n', "--quotes", {"quotes": True}, ["1"], ["x\n2\ty"]),
        ("a,kind\n1,NA\n2,EU\n", "--literal 'NA'", {"literal": ["NA"]}, ["1", "2"], ["NA", "EU"]),
        (
            "a,kind\n1,1.1\n2,1.10\n",
            "--literal",
            {"literal": ["1.10"]},
            ["1", "2"],
            ["1.1", "1.10"],
        ),
        ("a,kind\n1,038\n2,38\n", "--literal", {"literal": ["38"]}, ["1", "2"], ["038", "38"]),
    ],
    ids=lambda value: str(value)[-20:],
)
def test_a_doubt_names_the_option_that_settles_it(read, text, option, how, values, kinds):
    with pytest.raises(InputError, match=option):
        read(text)
    assert read(text, **how)[1:] == ([values], kinds)


def test_stray_quote_marks_do_not_swallow_rows_and_true_ones_may_span_lines(tmp_path):
    (path := tmp_path / "t.csv").write_text('y,p,note\na,a,"so\na,b,x\nb,a,fine"\nb,b,x\n')
    with pytest.raises(InputError, match="--no-quotes"):
        read_table(path, ["y", "p"], False, Reading())
    path.write_text('y,p,note\na,a,"so\nwell, yes, fine"\nb,b,x\n')
    assert read_table(path, ["y", "p"], False, Reading())[0].cells == ["a", "b"]


@pytest.mark.parametrize("wanted", [["7", "dog"], ["7"]])
def test_a_row_of_data_is_not_taken_for_the_header(tmp_path, wanted):
    (path := tmp_path / "data.csv").write_text("size,kind\n1,cat\n7,dog\n3,dog\n")
    with pytest.raises(InputError, match="above it may be data or the real header"):
        read_table(path, wanted, False, Reading())


def test_text_that_speaks_of_totals_is_no_row_of_them(tmp_path):
    (path := tmp_path / "t.csv").write_text("text,y\nbig total,+\nTotal waste of money,-\n")
    assert labels(read_table(path, ["y"], False, Reading())) == [["+", "-"]]


def test_a_last_row_that_is_a_sum_by_chance(read):
    assert len(read("a,kind\n4,x\n-3,x\n2,x\n-2,x\n1,x\n")[2]) == 5


def workbook(**sheets):
    with pd.ExcelWriter(file := io.BytesIO(), engine="openpyxl") as writer:
        for name, frame in sheets.items():
            frame.to_excel(writer, sheet_name=name, index=False)
    return file.getvalue()


def test_the_sheets_and_errors_of_a_workbook(read):
    one, two = (pd.DataFrame({"a": [a], "kind": [1]}) for a in (1.125, 2))
    assert read(workbook(notes=pd.DataFrame({"x": ["y"]}), one=one), decimal=",")[1] == [["1.125"]]
    with pytest.raises(InputError, match="--sheet"):
        read(workbook(one=one, two=two))
    assert read(workbook(one=one, two=two), sheet="two")[1] == [["2"]]
    with pytest.raises(InputError, match="#REF!"):
        read(workbook(one=pd.DataFrame({"a": [1, "#REF!"], "kind": [1, "#REF!"]})))


def test_narrow_floats_in_parquet_are_the_decimals_that_they_print_as(read):
    frame = pd.DataFrame({"a": pd.array([0.1, 0.7], "float32"), "kind": pd.Categorical(["x", "y"])})
    assert read(frame.set_axis([5, 3]).to_parquet()) == (["a"], [["0.1", "0.7"]], ["x", "y"])


def delimited(rows, mark, encoding, ending, quoting):
    csv.writer(
        text := io.StringIO(), delimiter=mark, lineterminator=ending, quoting=quoting
    ).writerows(rows)
    return text.getvalue().encode(encoding)


WORDS = st.sampled_from(["bénin", "a,b", 'say "no"', "x;y|z", "1.10", "038", "€5", "l'été", "7"])


@settings(max_examples=25)
@given(
    st.lists(st.tuples(st.integers(-(10**7), 10**7), WORDS), min_size=1, max_size=4),
    st.sampled_from(",;\t|"),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
    st.sampled_from(["\n", "\r\n"]),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
)
def test_a_table_reads_back_however_it_was_written(
    tmp_path_factory, rows, mark, encoding, ending, quoting
):
    rows = [(cents / 100, word) for cents, word in rows]
    frame, path = pd.DataFrame(rows, columns=["a", "kind"]), tmp_path_factory.mktemp("t") / "t"
    local = [(str(a).replace(".", "," if mark == ";" else "."), word) for a, word in rows]
    text = delimited([("a", "kind"), *local], mark, encoding, ending, quoting)
    lines = "".join(json.dumps({"kind": word, "a": a}) + ending for a, word in rows).encode()
    for contents in (text, gzip.compress(text), lines, frame.to_parquet(), workbook(t=frame)):
        path.write_bytes(contents)
        values, words = read_table(path, ["a", "kind"], False, Reading())
        assert list(zip(map(float, *numbers([values])), *labels([words]), strict=True)) == rows


def test_a_file_past_the_limit(read, monkeypatch):
    monkeypatch.setattr("formal.data.column.MAX_CELLS", 5)
    with pytest.raises(InputError, match="5 cells"):
        read(CLEAN)
    monkeypatch.setattr("formal.data.files.MAX_BYTES", 100)
    for contents in (CLEAN * 3, gzip.compress(b"0" * 1000)):
        with pytest.raises(InputError, match="MB"):
            read(contents)
