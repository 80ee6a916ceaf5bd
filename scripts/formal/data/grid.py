"""The columns under the header of a grid of cells, with no row lost and none invented."""

import re
from collections.abc import Collection, Iterable, Sequence
from itertools import islice

from formal.data.column import Column, folded, places, within_limit
from formal.data.decimals import DECIMAL
from formal.data.errors import InputError, listing, shown
from formal.data.labels import likeness, settle

Row = tuple[int, list[str]]
"""The number of a line, and its cells."""

_TITLE_LINES = 50
_TOTAL = re.compile(r"(?i:(sub-?|\S+ )?(totals?|totaal|totale)|gesamt(ergebnis)?):?")
_SUMMARY = re.compile(r"(?i:total .*|sum|summe|all|overall|mean|average):?")


def header_of(rows: Iterable[Row], wanted: Sequence[str]) -> tuple[tuple[int, bool], Row]:
    """The first row that names the most wanted columns, after a measure of how well it fits."""
    names = set(map(folded, wanted))
    fits = [
        ((len(names & {*map(folded, row)}), len(_filled(row)) > 1), (line, row))
        for line, row in islice(rows, _TITLE_LINES)
        if _filled(row)
    ]
    return max(fits, key=lambda fit: fit[0], default=((0, False), (0, [])))


def columns_of(
    rows: Iterable[Row], header: Row, wanted: Sequence[str], others: bool, literal: Collection[str]
) -> list[Column]:
    """The wanted columns, then with `others` the rest. Blank rows and a title are passed over."""
    start, names = header
    if not names:
        raise InputError("It is empty.")
    used = places(names, wanted, others)
    known, needed = set(map(folded, _filled(names))), {folded(names[i]) for i in used}
    width = max(i for i, name in enumerate(names) if name.strip()) + 1
    above, lines, firsts = list[Row](), list[int](), list[str]()
    cells: list[list[str]] = [[] for _ in used]
    for line, row in rows:
        first = next(filter(None, map(str.strip, row)), "")
        if line < start and len(_filled(row)) >= len(_filled(names)):
            above.append((line, row))
        if line <= start or not first:
            continue
        if lines and width == 1 and line > lines[-1] + 1:
            raise InputError(f"row {line - 1} is empty, which in one column is a missing value.")
        probes = first, row[min(used[0], len(row) - 1)]
        if not known.isdisjoint(map(folded, probes)) and needed <= {*map(folded, row)}:
            raise InputError(f"row {line} is a second header. Remove it, if its columns are alike.")
        if len(row) < width or _filled(row[width:]):
            cause = f"row {line} has {len(row)} cells, and the header has {width}."
            raise InputError(f"{cause} If --delimiter does not mend that, mend the row.")
        lines.append(line)
        firsts.append(first[:40])
        within_limit(len(lines) * len(used))
        for column, place in zip(cells, used, strict=True):
            column.append(row[place])
    if not lines:
        raise InputError("There is no row below the header.")
    columns = [Column(names[i].strip(), each, lines) for i, each in zip(used, cells, strict=True)]
    for line, row in above:
        if any(like_data([each[i] for i in used], columns) for each in (row, names)):
            raise InputError(
                f"Row {start} has the wanted names, but row {line} above it may be data or the "
                f"real header: {listing(row)}. Remove the rows above the header."
            )
    for first in dict.fromkeys(firsts):
        last = first in firsts[-3:] and _SUMMARY.fullmatch(first) and firsts.count(first) == 1
        if (last or _TOTAL.fullmatch(first)) and first not in literal:
            cause = f"row {lines[firsts.index(first)]} may be a row of totals: {shown(first)}."
            raise InputError(f"{cause} Remove it. {settle(first)}")
    return columns


def like_data(cells: Sequence[str], columns: Sequence[Column]) -> bool:
    """Whether each cell is a number or occurs in its column."""
    return all(
        DECIMAL.fullmatch(likeness(cell)) or cell in column.cells
        for cell, column in zip(cells, columns, strict=True)
    )


def _filled(row: Sequence[str]) -> list[str]:
    return [cell for cell in row if cell.strip()]
