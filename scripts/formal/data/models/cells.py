"""A model's columns as it reads them: numbers or categories, of which some may be missing."""

import re
from collections.abc import Sequence
from dataclasses import replace

from formal.data.column import Column, within_limit
from formal.data.decimals import CANONICAL
from formal.data.errors import InputError, listing, shown
from formal.data.labels import key
from formal.data.models.classifier import Classifier, Input
from formal.data.numbers import numbers

_MISSING = re.compile(r"|(?i:-?nan|#?n/?a|<na>|null)|None|\\N")


def cells_of(model: Classifier, columns: Sequence[Column], mark: str | None) -> list[list[str]]:
    """Each of the model's columns in one spelling. A cell that is missing or not used is empty.

    `columns` has all of them or, if the model has names, those that it uses.
    """
    used = model.used
    if len(columns) == model.width:
        given = {j: columns[j] for j in used}
    elif model.features and len(columns) == len(used):
        given = dict(zip(used, columns, strict=True))
    else:
        raise InputError(
            f"The model has {model.width} columns, and the data have {len(columns)} others: "
            f"{listing([each.name for each in columns])}. Give just the model's, in its order."
        )
    within_limit(len(columns[0].cells) * max(model.width, len(model.inputs)))
    inputs: dict[int, list[Input]] = {j: [] for j in used}
    for each in model.inputs:
        inputs[each.column].append(each)
    numeric = [j for j in used if any(map(_is_numeric, inputs[j]))]
    found = dict(zip(numeric, _numbers([given[j] for j in numeric], mark), strict=True))
    for j in used:
        if j not in found:
            found[j] = _categories(given[j], inputs[j])
        for each in inputs[j]:
            _require_accepted(each, given[j], found[j])
    empty = [""] * len(columns[0].cells)
    return [found.get(j, empty) for j in range(model.width)]


def values_of(source: Input, cells: list[str]) -> list[str]:
    """The decimal that the model gets for each of those cells, or the empty text."""
    if source.categories is None:
        return cells
    codes = {key(each): str(k) for k, each in enumerate(source.categories)} | {"": ""}
    other = str(len(source.categories))
    return [codes.get(each, other) for each in cells]


def _is_numeric(source: Input) -> bool:
    known = source.categories
    return known is None or (bool(known) and all(CANONICAL.fullmatch(key(each)) for each in known))


def _numbers(columns: Sequence[Column], mark: str | None) -> list[list[str]]:
    absent = [
        {cell for cell in {*each.cells} if _MISSING.fullmatch(cell.strip())} for each in columns
    ]
    filled = [
        replace(column, cells=["0" if cell in gaps else cell for cell in column.cells])
        for column, gaps in zip(columns, absent, strict=True)
    ]
    return [
        ["" if cell in gaps else value for cell, value in zip(column.cells, values, strict=True)]
        for column, gaps, values in zip(columns, absent, numbers(filled, mark), strict=True)
    ]


def _categories(column: Column, inputs: Sequence[Input]) -> list[str]:
    """A text such as `None` is a category if the model has it, and is otherwise missing."""
    exact = {category for each in inputs for category in each.categories or ()}
    known = {key(category): category for category in exact}
    keys = {cell: key(cell) for cell in dict.fromkeys(column.cells)}
    for cell, name in keys.items():
        if name in known and cell not in exact and not CANONICAL.fullmatch(name):
            raise column.refuse(
                cell,
                f"the model spells this category {known[name]!r}, and would take {cell!r} for "
                "another. Spell it as the model does.",
            )
    spelt = {a: "" if b not in known and _MISSING.fullmatch(b) else b for a, b in keys.items()}
    if known and (present := {*spelt.values()} - {""}) and present.isdisjoint(known):
        raise InputError(
            f"The column {shown(column.name)} holds {listing(sorted(present))}, and none of the "
            f"model's categories, {listing(sorted(known))}."
        )
    return [spelt[cell] for cell in column.cells]


def _require_accepted(source: Input, column: Column, cells: list[str]) -> None:
    known = {key(each) for each in source.categories or ()}
    for cell in dict.fromkeys(cells) if source.closed or source.complete else ():
        if not cell:
            cause = "the value is missing, and the model takes no missing value here."
            refused = source.complete
        elif source.categories is None:
            cause = f"the model takes this column for the codes of categories, and {cell} is none."
            refused = source.closed and not cell.removeprefix("-").isdigit()
        else:
            cause = f"{shown(cell)} is none of the model's categories, and it takes no others."
            refused = source.closed and cell not in known
        if refused:
            raise column.refuse(column.cells[cells.index(cell)], cause)
