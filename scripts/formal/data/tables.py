"""The columns of a file: delimited text, a workbook, Parquet or JSON Lines."""

import csv
from collections.abc import Iterator, Sequence
from dataclasses import replace
from io import BytesIO, TextIOWrapper
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator

from formal.data.column import Column, cell, places, within_limit
from formal.data.errors import InputError, listing
from formal.data.files import MAX_BYTES, parse_json, read_bytes, text_of
from formal.data.grid import Row, columns_of, header_of, like_data
from formal.data.record import Record


class Reading(Record):
    """What settles the doubts about a table. None of it is needed for an ordinary one."""

    delimiter: Annotated[
        Literal[",", ";", "\t", "|", " "] | None,
        BeforeValidator(lambda mark: "\t" if mark in ("tab", r"\t") else mark),
    ] = None
    decimal: Literal[".", ","] | None = None
    quotes: bool | None = None
    """Whether quote marks enclose cells, or are plain text."""
    sheet: str | None = None
    literal: list[str] = []  # noqa: RUF012
    """Cells to take as they stand, though they look like nulls, totals or slips."""


def read_table(path: Path, wanted: Sequence[str], others: bool, how: Reading) -> list[Column]:
    """The wanted columns of a file, then with `others` every other one that has a name."""
    contents = read_bytes(path)
    try:
        if contents.startswith(b"PAR1") and contents.endswith(b"PAR1"):
            return _parquet(contents, wanted, others)
        if contents.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
            return _workbook(contents, wanted, others, how)
        text = text_of(contents)
        if text.readline().lstrip().startswith("{"):
            return _json_lines(text, wanted, others)
        return _delimited(text, wanted, others, how)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def _lines(text: TextIOWrapper) -> Iterator[str]:
    """From the start. Files that were joined have a byte order mark at each joint."""
    text.seek(0)
    return (line.removeprefix("\ufeff") for line in text)


def _delimited(
    text: TextIOWrapper, wanted: Sequence[str], others: bool, how: Reading
) -> list[Column]:
    csv.field_size_limit(MAX_BYTES)
    quote = None if how.quotes is False else '"'
    spanning: list[Row] = []

    def rows(mark: str, strict: bool) -> Iterator[Row]:
        reader = csv.reader(
            _lines(text), delimiter=mark, quotechar=quote, skipinitialspace=True, strict=strict
        )
        line = 1
        try:
            for row in reader:
                if strict and reader.line_num > line:
                    joined = mark.join(row).splitlines()[1:]
                    spanning.extend((line, each.split(mark)) for each in joined)
                yield line, row
                line = reader.line_num + 1
        except csv.Error as error:
            cause = f"row {line} is not valid CSV: {error}."
            raise InputError(f"{cause} If quote marks are plain text, give --no-quotes.") from None

    found = {mark: header_of(rows(mark, False), wanted) for mark in how.delimiter or ",;\t|"}
    mark = max(found, key=lambda mark: found[mark][0])
    fit, header = found[mark]
    rivals = [each for each, (other, row) in found.items() if other == fit and row != header]
    if rivals and fit[0]:
        raise InputError(
            f"Its cells may be parted by {listing([mark, *rivals])}. Give --delimiter."
        )
    columns = columns_of(rows(mark, True), header, wanted, others, how.literal)
    used = places(header[1], wanted, others)
    for line, row in spanning * (how.quotes is None):
        whole = len(row) == len(header[1])
        if whole and (mark in "\t|" or like_data([row[i] for i in used], columns)):
            raise InputError(
                f"A quote mark in row {line} joins it to lines that look like rows of their own. "
                "Give --no-quotes if quote marks are plain text, or --quotes if they enclose cells."
            )
    return [replace(column, delimiter=mark) for column in columns]


def _workbook(contents: bytes, wanted: Sequence[str], others: bool, how: Reading) -> list[Column]:
    from python_calamine import CalamineError, CalamineWorkbook, CellError

    def text(value: object) -> str:
        if isinstance(value, float) and value.is_integer() and abs(value) < 1e15:
            return str(int(value))  # a workbook has no integers, and shows these without a point
        return value.value if isinstance(value, CellError) else cell(value)

    def rows(name: str) -> Iterator[Row]:
        sheet = book.get_sheet_by_name(name, load_merged_cells=False)
        within_limit(sheet.total_height * sheet.total_width // 10)
        cells: list[list[Any]] = sheet.to_python(False, preserve_errors=True)
        for line, row in enumerate(cells, 1):
            yield line, list(map(text, row))

    try:
        book = CalamineWorkbook.from_filelike(BytesIO(contents))
        names = [how.sheet] if how.sheet else book.sheet_names
        found = {name: header_of(rows(name), wanted) for name in names}
        name = max(found, key=lambda name: found[name][0])
        rivals = [each for each in found if found[each][0][0] == found[name][0][0] > 0]
        if len(rivals) > 1:
            raise InputError(f"The sheets {listing(rivals)} all have such columns. Give --sheet.")
        return columns_of(rows(name), found[name][1], wanted, others, how.literal)
    except CalamineError as error:
        raise InputError(f"It cannot be read as a workbook: {error}") from None


def _parquet(contents: bytes, wanted: Sequence[str], others: bool) -> list[Column]:
    from arro3.core import DataType
    from arro3.io import read_parquet

    try:
        batches = read_parquet(BytesIO(contents))
        names = batches.schema.names
        used = places(names, wanted, others)
        cells: list[list[str]] = [[] for _ in used]
        for batch in batches:
            within_limit((len(cells[0]) + batch.num_rows) * len(used))
            for column, array in zip(cells, map(batch.column, used), strict=True):
                narrow = DataType.is_floating(array.type) and not array.null_count
                column += map(cell, array.to_numpy() if narrow else array.to_pylist())
    except (InputError, KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # the library panics on a damaged file, which is no `Exception`
        raise InputError(f"It cannot be read as Parquet: {error}") from None
    return [Column(names[i], each, range(len(each))) for i, each in zip(used, cells, strict=True)]


def _json_lines(text: TextIOWrapper, wanted: Sequence[str], others: bool) -> list[Column]:
    names, lines, cells = list[str](), list[int](), list[list[str]]()
    for line, content in enumerate(_lines(text), 1):
        if not content.strip():
            continue
        try:
            if not isinstance(record := parse_json(content), dict):
                raise InputError("It is not a JSON object.")
            names = names or [[*record][i] for i in places([*record], wanted, others)]
            if any(isinstance(record.get(name), list | dict) for name in names):
                raise InputError("A wanted field holds a list or an object.")
        except InputError as error:
            raise InputError(f"row {line}: {error}") from None
        lines.append(line)
        cells.append([cell(record.get(name)) for name in names])
        within_limit(len(lines) * len(names))
    return [Column(*each, lines) for each in zip(names, zip(*cells, strict=True), strict=True)]
