"""A column of cells, and how one is found by its name."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from numbers import Integral, Number

from formal.data.errors import InputError, listing, shown
from formal.data.files import Numeral

MAX_CELLS = 10_000_000
"""In the columns that are used."""


@dataclass(frozen=True)
class Column:
    """The cells of one column, as text. A null is the empty text."""

    name: str
    cells: Sequence[str]
    rows: Sequence[int]
    """The number of each cell's row: its line in a file, or its position from 0."""
    delimiter: str = ","

    def refuse(self, cell: str, cause: str) -> InputError:
        """The error for the first cell with this text."""
        row = self.rows[self.cells.index(cell)]
        return InputError(f"row {row}, column {shown(self.name)}: {cause}")


def cell(value: object) -> str:
    """A stored value as a cell. A float is the decimal that it prints as."""
    if isinstance(value, Numeral):
        return value
    if isinstance(value, Number) and not isinstance(value, Integral):
        return Numeral(value)
    if isinstance(value, bytes):
        return value.decode(errors="backslashreplace")
    return "" if value is None else str(value)


def folded(name: str) -> str:
    """A name, less its case and the space around it."""
    return unicodedata.normalize("NFC", name).strip().casefold()


def find(names: Sequence[str], wanted: str) -> int:
    """The position of a column: that of this very name, or else of it in another case."""
    exact = [i for i, name in enumerate(names) if name.strip() == wanted.strip()]
    found = exact or [i for i, name in enumerate(names) if folded(name) == folded(wanted)]
    # LightGBM saves the name of a column with an underscore for each space.
    found = found or [i for i, name in enumerate(names) if name.replace(" ", "_") == wanted]
    if len(found) > 1:
        raise InputError(f"{len(found)} columns are named {shown(wanted)}. Rename all but one.")
    if not found:
        raise InputError(f"There is no column {shown(wanted)}. The columns are {listing(names)}.")
    return found[0]


def places(names: Sequence[str], wanted: Sequence[str], others: bool) -> list[int]:
    """The positions of the wanted columns, then with `others` of the rest, less a saved index."""
    found = [find(names, name) for name in wanted]
    index = ("", "Unnamed: 0", "__index_level_0__")
    rest = [i for i, name in enumerate(names) if name.strip() not in index and i not in found]
    return found + rest * others


def within_limit(cells: int) -> None:
    """Refuse data with too many cells."""
    if cells > MAX_CELLS:
        raise InputError(f"The data are past the limit of {MAX_CELLS:,} cells.")
