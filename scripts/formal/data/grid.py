"""The columns under the header of a grid of cells, with no row lost and none invented."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import islice

from formal.data.column import Column, folded, places, within_limit
from formal.data.decimals import DECIMAL
from formal.data.errors import InputError, listing, shown
from formal.data.labels import likeness, settle
from formal.data.numbers import is_sum

Row = tuple[int, list[str]]
"""The number of a line, and its cells."""

_TITLE_LINES = 50
_TOTAL = re.compile(r"(?i:(sub-?|grand )?total(s| result| \(.*\))?|totaal|totale|gesamt\w*):?")
_SUMMARY = re.compile(r"(?i:sum|summe|all|overall|mean|average):?")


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
    unnamed, last = list[int](), list[str]()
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
        unnamed += [len(lines)] * (not row[0].strip())
        lines.append(line)
        firsts.append(first[:40])
        last = row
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
    for row_index, text in _totals(firsts, last, unnamed, columns):
        if text not in literal:
            cause = f"row {lines[row_index]} may be a row of totals: {shown(text)}."
            raise InputError(f"{cause} Remove it. {settle(text)}")
    return columns


def _totals(
    firsts: Sequence[str], last: Sequence[str], unnamed: Sequence[int], columns: Sequence[Column]
) -> Iterator[tuple[int, str]]:
    """Rows that are named as totals, or that lack a first cell and sum the rows beside them."""
    counts, end = Counter(firsts), len(firsts)
    for first, count in counts.items():
        summary = count == 1 and first in firsts[-3:] and _SUMMARY.fullmatch(first)
        subtotal = first[-6:].casefold() == " total" and first[:-6] in counts
        if summary or subtotal or _TOTAL.fullmatch(first):
            yield firsts.index(first), first
    yield from ((end - 1, cell) for cell in last if cell.strip().casefold() == "total")
    for before, row, after in zip([-1, *unnamed], unnamed, [*unnamed[1:], end], strict=False):
        for cells in (column.cells for column in columns if 5 * len(unnamed) < end):
            if is_sum(cells[row], cells[before + 1 : row]) or is_sum(
                cells[row], cells[row + 1 : after]
            ):
                yield row, cells[row]


def like_data(cells: Sequence[str], columns: Sequence[Column]) -> bool:
    """Whether each cell is a number or occurs in its column."""
    return all(
        DECIMAL.fullmatch(likeness(cell)) or cell in column.cells
        for cell, column in zip(cells, columns, strict=True)
    )


def _filled(row: Sequence[str]) -> list[str]:
    return [cell for cell in row if cell.strip()]
