"""Columns as exact numbers, whichever decimal mark they were written with."""

import math
import re
from collections import Counter
from collections.abc import Collection, Sequence
from contextlib import suppress
from itertools import chain

from formal.data.column import Column
from formal.data.decimals import CANONICAL, canonical
from formal.data.errors import InputError, shown
from formal.data.files import Numeral

_WORDS = {"true": "1", "yes": "1", "false": "0", "no": "0"}
_OTHER = {".": ",", ",": "."}
_SPACE = re.compile(r"(?<=[0-9])[ \xa0\u202f'’](?=[0-9]{3}(?![0-9]))")
# A number whose thousands may be set apart by the key, with the other sign as its decimal mark.
_GROUPED = {
    sign: re.compile(rf"[+−-]?[1-9][0-9]{{0,2}}([{sign}][0-9]{{3}})+([{other}][0-9]+)?\s?%?")
    for sign, other in _OTHER.items()
}


def numbers(columns: Sequence[Column], mark: str | None = None) -> list[list[str]]:
    """The canonical decimals of each column. All have the same decimal mark."""
    mark = mark or _decimal_mark(columns)
    for column in columns:
        if percent := next((cell for cell in column.cells if "%" in cell), None):
            for cell in column.cells:
                if "%" not in cell and _number(column, cell, mark) != "0":
                    raise column.refuse(cell, f"{shown(cell)} has no %, unlike {shown(percent)}.")
    return [[_number(column, cell, mark) for cell in column.cells] for column in columns]


def _number(column: Column, cell: str, mark: str) -> str:
    mark = "." if isinstance(cell, Numeral) else mark
    if mark == "." and CANONICAL.fullmatch(cell):
        return cell
    text = _SPACE.sub("", cell.strip())
    try:
        if _OTHER[mark] in text and not _GROUPED[_OTHER[mark]].fullmatch(text):
            raise InputError(f"{shown(cell)} is not a number with the decimal mark {mark!r}")
        text = text.replace(_OTHER[mark], "").replace(mark, ".")
        text = f"{text[:-1].rstrip()}e-2" if text.endswith("%") else text
        return _WORDS.get(text.casefold()) or canonical(text)
    except InputError as error:
        raise column.refuse(cell, str(error) if text else "the cell is empty") from None


def _decimal_mark(columns: Sequence[Column]) -> str:
    """The mark of the cells that can be read in one way only. `1,234` can be read in two."""
    if all(each.delimiter == "," and "," not in "".join(each.cells) for each in columns):
        return "."
    proofs, grouped, hundreds = Counter[str](), False, False
    doubts: dict[str, list[tuple[Column, str]]] = {".": [], ",": []}
    for column in columns:
        for cell in (each for each in column.cells if not isinstance(each, Numeral)):
            hundreds |= len(cell) == 3 and cell.isdigit()
            for sign, other in _OTHER.items():
                if sign in cell and _GROUPED[sign].fullmatch(cell.strip()):
                    if other in cell or cell.count(sign) > 1:
                        proofs[other], grouped = proofs[other] + 1, True
                    else:
                        doubts[sign].append((column, cell))
                elif sign in cell and other not in cell:
                    proofs[sign] += 1
    mark = max(".,", key=lambda sign: proofs[sign])
    # One stray cell must not turn the decimals of all the others into thousands.
    doubtful = doubts[_OTHER[mark]]
    if grouped or proofs[mark] > len(doubtful):
        return mark
    if not proofs and (columns[0].delimiter == ";" or hundreds):
        doubtful += doubts[mark]
    if not doubtful:
        return mark
    column, cell = doubtful[0]
    raise column.refuse(
        cell, f"{shown(cell)} may have decimals or thousands. Give --decimal . or --decimal ,"
    )


def is_sum(total: str, parts: Sequence[str]) -> bool:
    """Whether a cell is the sum of several others, in a way that is hardly chance."""
    with suppress(ValueError, OverflowError):
        whole, *terms = (float(cell.replace(",", ".")) for cell in chain([total], parts))
        # Short numbers of both signs often add up to one of their own size.
        telling = abs(whole) > max(map(abs, terms)) or (len(total) > 6 and total not in parts)
        several = len(terms) > 3 and sum(map(bool, terms)) > 2
        return telling and several and math.isclose(math.fsum(terms), whole)
    return False


def require_no_totals(
    columns: Sequence[Column], values: Sequence[Sequence[str]], literal: Collection[str]
) -> None:
    """Refuse a last row that is the sum of the rows above it, whatever it is called."""
    cell = columns[0].cells[-1]
    if all(is_sum(each[-1], each[:-1]) for each in values) and cell.strip() not in literal:
        raise InputError(
            f"row {columns[0].rows[-1]} is the sum of the rows above it. Remove it or, if it is a "
            f"row like the others, give --literal {shown(cell)}."
        )
