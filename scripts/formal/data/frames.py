"""The columns of lists, arrays, series and data frames."""

import math
from collections.abc import Iterable, Mapping, Sequence, Set
from itertools import combinations, islice
from typing import Any

import narwhals.stable.v2 as nw
import numpy as np

from formal.data.column import MAX_CELLS, Column, cell, places, within_limit
from formal.data.errors import InputError


def column_of(name: str, values: object) -> Column:
    """A list, an array, a series or an iterator as a column."""
    if isinstance(values, str | bytes | Mapping | Set) or not isinstance(values, Iterable):
        raise InputError(f"{name} must be a sequence of values, not {type(values).__name__}.")
    series = nw.from_native(values, series_only=True, pass_through=True)
    if isinstance(series, nw.Series) and series.null_count():
        values = [None if null else x for x, null in zip(series, series.is_null(), strict=True)]
    elif hasattr(values, "__array__"):  # a series' own iterator would widen float32 to float64
        array = _array(name, values)
        if array.ndim == 0 or array.size != len(array):
            raise InputError(f"{name} must be one column, but has the shape {array.shape}.")
        values = array.ravel()
    items = list(islice(values, MAX_CELLS + 1))
    within_limit(len(items))
    if any(issubclass(kind, list | tuple | dict | np.ndarray) for kind in {*map(type, items)}):
        raise InputError(f"{name} must be one column, but its entries are not single values.")
    return Column(name, list(map(cell, items)), range(len(items)))


def frame_of(table: Any) -> "nw.DataFrame[Any] | None":
    """A pandas, polars or Arrow table whose columns have names."""
    if isinstance(table, Iterable) and not hasattr(table, "shape"):
        return None
    names = getattr(table, "column_names", getattr(table, "columns", [0]))
    if not all(isinstance(name, str) for name in names):
        return None
    if len(set(names)) < len(names):
        raise InputError("Two columns of the frame have the same name. Rename one.")
    frame: nw.DataFrame[Any] = nw.from_native(table, eager_only=True)
    return frame


def columns_of(table: object, wanted: Sequence[str], others: bool) -> list[Column]:
    """The wanted columns of a frame, then with `others` the rest. A matrix gives all, unnamed."""
    if (frame := frame_of(table)) is not None:
        names = [frame.columns[i] for i in places(frame.columns, wanted, others)]
        within_limit(len(frame) * len(names))
        return [column_of(name, frame.get_column(name).to_native()) for name in names]
    within_limit(math.prod(getattr(table, "shape", ())))
    array = _array("x", table.toarray() if hasattr(table, "toarray") else table)
    if array.ndim != 2:
        raise InputError("x must be a table, with one sample a row and all rows of one length.")
    return [column_of(str(j), each) for j, each in enumerate(array.T)]


def _array(name: str, values: object) -> np.ndarray[Any, Any]:
    if np.ma.is_masked(values):
        raise InputError(f"{name} has missing or masked entries. Remove those rows, or fill them.")
    return np.asarray(values, dtype=None if hasattr(values, "__array__") else object)


def require_one_order(arrays: Mapping[str, object]) -> None:
    """Refuse pandas objects whose indexes say that their rows do not pair by position."""
    indexes: dict[str, Any] = {k: v.index for k, v in arrays.items() if hasattr(v, "iloc")}  # type: ignore[attr-defined]
    for (first, a), (second, b) in combinations(indexes.items(), 2):
        if len(a) != len(b) or a.equals(b):
            continue
        fresh = any(list(each) == list(range(len(each))) for each in (a, b))
        if set(a) == set(b) or (not fresh and set(a) & set(b)):
            raise InputError(
                f"The indexes of {first} and {second} are in different orders. Sort both by index "
                "to pair the rows by it, or pass .to_numpy() to pair them by position."
            )
