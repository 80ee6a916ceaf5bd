"""The Lean text of the kinds whose checkers tally the rows with a small margin."""

from collections.abc import Sequence

from formal.certify.columns import BLOCK_ROWS, blocks_of, lean_formats, lean_table
from formal.certify.scoring import Scorer, lean_model, tally
from formal.data.linear import Affine


def lean_tallies(
    folder: str, rule: Affine, scorer: Scorer, hint: str, tallies: Sequence[tuple[list[int], int]]
) -> str:
    """Declares `model`, `hint`, `table` and `summaries`, for the kind in that Lean folder.

    `hint` has the fields of its `Hint` after the scorer. `tallies` has the clearances and the reach
    of each tally in its `summary`.
    """
    columns, bits = scorer.sample.columns, scorer.bits(BLOCK_ROWS)
    blocks = blocks_of(columns, bits)

    def value(rows: range) -> str:
        found = (tally(each[rows.start : rows.stop], reach) for each, reach in tallies)
        return f"({', '.join(f'⟨{count}, {total}⟩' for count, total in found)})"

    kind = " × ".join(["Tally"] * len(tallies))
    parts = [
        lean_formats(columns),
        lean_model(rule),
        scorer.lean("scorer", bits, blocks),
        f"noncomputable def hint : {folder}.Hint := ⟨scorer, {hint}⟩",
        f"noncomputable abbrev summary := {folder}.summary hint",
        lean_table(columns, blocks, kind, list(map(value, blocks))),
    ]
    return "\n\n".join(parts)
