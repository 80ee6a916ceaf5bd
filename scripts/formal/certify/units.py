"""`--unit`: a user or a question may have many rows, and one of them then stands for it."""

import hashlib
from collections import defaultdict
from collections.abc import Sequence
from typing import TypeVar

from formal.certify.source import Source
from formal.certify.words import INDEPENDENT, Assumption
from formal.data.labels import key

Row = TypeVar("Row", bound=tuple[str | None, ...])


def one_for_each_unit(rows: Sequence[Row], source: Source) -> tuple[Sequence[Row], int | None]:
    """A row of each unit, and the number of units whose rows differ. With no units, all and None.

    The row is drawn by the digest of the unit's label, so the order of the file does not matter.
    """
    if not source.has("unit"):
        return rows, None
    units = defaultdict(list)
    for unit, row in zip(source.identifiers("unit"), rows, strict=True):
        units[unit].append(row)
    chosen, varied = [], 0
    for unit, own in units.items():
        if len(set(own)) > 1:
            varied += 1
            own.sort(key=lambda row: [key(each or "") for each in row])
        lot = int.from_bytes(hashlib.sha256(unit.encode(errors="surrogatepass")).digest())
        chosen.append(own[lot % len(own)])
    return chosen, varied


def independence(varied: int | None) -> list[Assumption]:
    """What a claim assumes of its rows or units, given the second result of `one_for_each_unit`."""
    if varied is None:
        return [INDEPENDENT]
    units = Assumption(
        "The units are independent draws from the distribution that you care about.",
        "They are a fair sample of the users or questions to come, and each counts once.",
    )
    lot = Assumption(
        "The lot that picks one row of each unit, by a digest of its label, is fair.",
        "The units were not named, or renamed, to get a better result.",
    )
    return [units, lot] if varied else [units]


def lot_notes(varied: int | None) -> list[str]:
    """What the claim is about, where the rows of a unit differ."""
    note = (
        f"The rows differ within {varied or 0:,} of the units. One row stands for each unit, so "
        "the claim is about a row picked at random from a unit picked at random."
    )
    return [note] if varied else []
