"""Columns of numbers and of labels, from a CSV file or from Python."""

import csv
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from io import StringIO
from itertools import islice
from pathlib import Path

import numpy as np
from scipy.sparse import issparse

from formal.certify.errors import InputError, shown
from formal.certify.files import read_text
from formal.certify.numbers import DECIMAL, canonical

MAX_CELLS = 5_000_000
"""In the columns that are used."""

_DELIMITERS = ",;\t|"
_TITLE_LINES = 50
_MISSING = {"", "nan", "na", "n/a", "#n/a", "<na>", "nat", "null"}
_TRUTH = {"true": "1", "false": "0"}
_SPACED = re.compile(r"[+-]?[1-9][0-9]{0,2}([ \xa0\u202f'])[0-9]{3}(\1[0-9]{3})*([.,][0-9]+)?")
# A number whose thousands may be set apart by the key, with the other sign as its decimal mark.
_GROUPED = {
    ",": re.compile(r"[+-]?[1-9][0-9]{0,2}(,[0-9]{3})+(\.[0-9]+)?"),
    ".": re.compile(r"[+-]?[1-9][0-9]{0,2}(\.[0-9]{3})+(,[0-9]+)?"),
}


def folded(name: str) -> str:
    """A name, less its case and the space around it."""
    return unicodedata.normalize("NFC", name).strip().casefold()


@dataclass(frozen=True)
class Column:
    """The cells of one column, as text."""

    name: str
    """Folded, unless another column's name differs from it in case alone."""
    cells: Sequence[str]
    rows: Sequence[int]
    """The number of each cell's row: its line in a file, or its position from 0."""
    delimiter: str = ","

    def refuse(self, cell: str, cause: str) -> InputError:
        """The error for the first cell with this text."""
        row = self.rows[self.cells.index(cell)]
        return InputError(f"row {row}, column {shown(self.name)}: {cause}")

    def labels(self) -> list[str]:
        """The cells as labels: `1`, `1.0` and `True` are one label."""
        names = {}
        for cell in dict.fromkeys(self.cells):
            if folded(cell) in _MISSING:
                raise self.refuse(cell, f"the label is missing: the cell is {shown(cell)}")
            names[cell] = label(cell)
        return [names[cell] for cell in self.cells]


def label(value: object) -> str:
    """The one spelling of a label."""
    text = unicodedata.normalize("NFC", str(value)).strip()
    numeral = re.sub(r",0{1,2}$", "", text.replace("\N{MINUS SIGN}", "-"))
    return canonical(numeral) if DECIMAL.fullmatch(numeral) else _TRUTH.get(text.casefold(), text)


def numbers(columns: Sequence[Column]) -> list[list[str]]:
    """The canonical decimals of each column. All have the same decimal mark."""
    mark = _decimal_mark(columns)
    separator = "." if mark == "," else ","

    def read(column: Column, cell: str) -> str:
        text = cell.strip()
        if spaced := _SPACED.fullmatch(text):
            text = text.replace(spaced[1], "")
        try:
            if separator in text and not _GROUPED[separator].fullmatch(text):
                raise InputError(f"{shown(cell)} is not a number with the decimal mark {mark!r}")
            return canonical(text.replace(separator, "").replace(mark, "."))
        except InputError as error:
            if truth := _TRUTH.get(text.casefold()):
                return truth
            raise column.refuse(cell, str(error) if text else "the cell is empty") from None

    return [[read(column, cell) for cell in column.cells] for column in columns]


def _decimal_mark(columns: Sequence[Column]) -> str:
    """The first cell that can be read in one way only decides. `1,234` cannot."""
    doubtful = None
    for column in columns:
        for cell in column.cells:
            for sign, other in (".,", ",."):
                if sign in cell and (grouped := _GROUPED[sign].fullmatch(cell.strip())):
                    if grouped[2] or cell.count(sign) > 1:
                        return other
                    doubtful = doubtful or (column, cell, sign)
                elif sign in cell and other not in cell:
                    return sign
    if doubtful is None:
        return "."
    column, cell, sign = doubtful
    if (sign == ",") == (column.delimiter == ";"):  # semicolons go with decimal commas
        return sign
    raise column.refuse(
        cell,
        f"{shown(cell)} is ambiguous: {sign!r} may mark decimals or thousands. Save the file with "
        "commas between the cells, decimal points and no thousands separators.",
    )


def find(names: Sequence[str], wanted: str) -> int:
    """The position of a column: that of this very name, or else of it in another case."""
    exact = [i for i, name in enumerate(names) if name.strip() == wanted.strip()]
    found = exact or [i for i, name in enumerate(names) if folded(name) == folded(wanted)]
    if len(found) > 1:
        raise InputError(f"{len(found)} columns are named {shown(wanted)}. Rename all but one.")
    if not found:
        raise InputError(f"There is no column {shown(wanted)}. The columns are {listing(names)}.")
    return found[0]


def listing(names: Sequence[str]) -> str:
    """The first few names, for a message."""
    return ", ".join(map(shown, names[:12])) + (", ..." if len(names) > 12 else "")


def _recorded(names: Sequence[str]) -> list[str]:
    counts = Counter(map(folded, names))
    return [folded(name) if counts[folded(name)] == 1 else name.strip() for name in names]


def read_columns(path: Path, wanted: Sequence[str], *, others: bool = False) -> list[Column]:
    """The wanted columns of a CSV file, then with `others` every other one that has a name."""
    text = read_text(path)
    try:
        delimiter, line, header = _header(text, wanted)
        places = [find(header, name) for name in wanted]
        if len(set(places)) < len(places):
            raise InputError(f"The same column is given twice: {listing(wanted)}.")
        if others:
            places += [i for i, name in enumerate(header) if name.strip() and i not in places]
        rows, cells = _body(text, delimiter, line, header, places)
        if any(
            DECIMAL.fullmatch(header[i].strip()) or header[i] in each
            for i, each in zip(places, cells, strict=True)
        ):
            _require_no_rows_above(text, delimiter, line, header)
    except (csv.Error, InputError) as error:
        raise InputError(f"{path}: {error}") from None
    names = _recorded(header)
    return [Column(names[i], each, rows, delimiter) for i, each in zip(places, cells, strict=True)]


def _records(text: str, delimiter: str, *, strict: bool) -> Iterator[tuple[int, list[str]]]:
    """The rows that are not blank, each with its line."""
    lines = StringIO(text, newline="")
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)
    try:
        yield from ((reader.line_num, row) for row in reader if any(map(str.strip, row)))
    except csv.Error as error:
        raise InputError(f"row {reader.line_num} is not valid CSV: {error}") from None


def _header(text: str, wanted: Sequence[str]) -> tuple[str, int, list[str]]:
    """The delimiter, the line and the cells of the first row that names the most wanted columns."""
    names = set(map(folded, wanted))
    top = "".join(islice(StringIO(text[:5_000_000], newline=""), _TITLE_LINES))
    candidates = [
        (len(names & set(map(folded, row))), sum(bool(c.strip()) for c in row), -line, mark, row)
        for mark in _DELIMITERS
        for line, row in _records(top, mark, strict=False)
    ]
    if not candidates:
        raise InputError("The file is empty.")
    *_, line, delimiter, row = max(candidates)
    return delimiter, -line, row


def _body(
    text: str, delimiter: str, start: int, header: list[str], places: list[int]
) -> tuple[list[int], list[list[str]]]:
    width = max(i for i, name in enumerate(header) if name.strip()) + 1
    rows: list[int] = []
    cells: list[list[str]] = [[] for _ in places]
    for line, row in _records(text, delimiter, strict=True):
        if line <= start:
            continue
        if len(row) < width or any(map(str.strip, row[width:])):
            raise InputError(f"row {line} has {len(row)} cells, and the header has {width}.")
        if row == header:
            raise InputError(f"row {line} repeats the header. Remove it.")
        rows.append(line)
        within_limit(len(rows) * len(places))
        for column, place in zip(cells, places, strict=True):
            column.append(row[place])
    if not rows:
        raise InputError("There is no row below the header.")
    return rows, cells


def _require_no_rows_above(text: str, delimiter: str, start: int, header: list[str]) -> None:
    """A header that looks like data may be data, and then the rows above it would be lost."""
    line, first = next(
        each for each in _records(text, delimiter, strict=True) if len(each[1]) >= len(header)
    )
    if line < start:
        raise InputError(
            f"Row {start} has the wanted names, but looks like data under the header in row "
            f"{line}: {listing(first)}."
        )


def within_limit(cells: int) -> None:
    """Refuse data with too many cells."""
    if cells > MAX_CELLS:
        raise InputError(f"The data are past the limit of {MAX_CELLS:,} cells.")


def column_of(name: str, values: Iterable[object]) -> Column:
    """A list, an array, a series or an iterator as a column."""
    if isinstance(values, str | bytes | Mapping) or not isinstance(values, Iterable):
        raise InputError(f"{name} must be a sequence of values, not {type(values).__name__}.")
    if np.ma.is_masked(values):
        raise InputError(f"{name} has masked entries. Remove those rows, or fill them.")
    if hasattr(values, "shape"):  # a series' own iterator would widen float32 to float64
        array = np.asarray(values)
        if array.ndim == 0 or array.size != len(array):
            raise InputError(f"{name} must be one column, but has the shape {array.shape}.")
        values = array.ravel()
    cells = ["" if value is None else str(value) for value in islice(values, MAX_CELLS + 1)]
    within_limit(len(cells))
    if not cells:
        raise InputError(f"{name} is empty.")
    return Column(name, cells, range(len(cells)))


def columns_of(table: object) -> tuple[list[Column], bool]:
    """The columns of a data frame, a matrix or a list of rows, and whether they have names."""
    within_limit(int(np.prod(getattr(table, "shape", 0))))
    if (keys := getattr(table, "columns", None)) is not None:
        names = _recorded([str(key) for key in keys])
        columns = [column_of(name, table[key]) for name, key in zip(names, keys, strict=True)]  # type: ignore[index]
        return columns, all(isinstance(key, str) for key in keys)
    if np.ma.is_masked(table):
        raise InputError("x has masked entries. Remove those rows, or fill them.")
    if issparse(table):
        table = table.toarray()  # type: ignore[attr-defined]
    array = np.asarray(table, dtype=None if hasattr(table, "shape") else object)
    if array.ndim != 2:
        raise InputError("x must be a table, with one sample a row and all rows of one length.")
    return [column_of(str(j), each) for j, each in enumerate(array.T)], False
