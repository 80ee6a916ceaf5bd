"""`--unit`: a user or a question may have many rows, and one of them then stands for it."""

import hashlib
import json
from collections import defaultdict
from collections.abc import Sequence
from typing import TypeVar

from formal.certify.source import Source
from formal.certify.words import INDEPENDENT, Assumption
from formal.data.labels import key

Row = TypeVar("Row", bound=tuple[str | None, ...])


def one_for_each_unit(rows: Sequence[Row], source: Source) -> tuple[Sequence[Row], int | None]:
    """A row of each unit, and how many units have rows that differ. With no units, all and None."""
    if not source.has("unit"):
        return rows, None
    places, varied = draw_lots(rows, source.identifiers("unit"))
    return [rows[place] for place in places], varied


def draw_lots(rows: Sequence[Row], units: Sequence[str]) -> tuple[list[int], int]:
    """The position of a row of each unit, and the number of units whose rows differ.

    The lots are seeded by a digest of all the rows, so each sample gets its own, whatever the order
    of its file. A lot by the unit's label alone would give all users of the same labels one bias.
    """
    spelt = {row: json.dumps([key(each or "") for each in row]) for row in set(rows)}
    owned = defaultdict(list)
    for place, (unit, row) in enumerate(zip(units, rows, strict=True)):
        owned[unit].append((spelt[row], place))
    seed = hashlib.sha256()
    for unit, own in sorted(owned.items()):
        own.sort()
        seed.update(json.dumps([unit, *(text for text, _ in own)]).encode())
    places = []
    for unit, own in owned.items():
        lot = hashlib.sha256(seed.digest() + unit.encode(errors="surrogatepass")).digest()
        places.append(own[int.from_bytes(lot) % len(own)][1])
    return places, sum(own[0][0] != own[-1][0] for own in owned.values())


def independence(varied: int | None) -> list[Assumption]:
    """What a claim assumes of its rows or units, given the second result of `one_for_each_unit`."""
    if varied is None:
        return [INDEPENDENT]
    units = Assumption(
        "The units are independent draws from the distribution that you care about.",
        "They are a fair sample of the users or questions to come, and each counts once.",
    )
    lot = Assumption(
        "The lot that picks one row of each unit, by a digest of the data, is a fair draw.",
        "The file was not edited and tried again until the draw came out well.",
    )
    return [units, lot] if varied else [units]


def lot_notes(varied: int | None) -> list[str]:
    """What the claim is about, where the rows of a unit differ."""
    note = (
        f"The rows differ within {varied or 0:,} of the units. One row stands for each unit, so "
        "the claim is about a row picked at random from a unit picked at random."
    )
    return [note] if varied else []
