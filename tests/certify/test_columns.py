"""Tables by columns: what a user must trust of the encoding, the limits, and the work in pieces."""

from fractions import Fraction

import numpy as np
import pytest

from formal import certify
from formal.certify import InputError, Rejected, columns, kernel
from formal.certify.columns import Digits, lean_list
from formal.data.decimals import canonical
from formal.lean import Session
from formal.lean.library import ready

MODEL = {"coef": [3, -1], "intercept": 0.5, "classes": [0, 1]}


@pytest.mark.library
def test_lean_decodes_the_cells_that_were_read():
    rng = np.random.default_rng(0)
    x = rng.normal(size=(6, 150)) * 10.0 ** np.array([[-30], [-3], [0], [0], [5], [20]])
    x[2], x[3] = x[2].round(), 7
    texts = [list(map(canonical, each)) for each in x]
    found = Digits.of_columns(texts)
    blocks = [
        f"⟨{len(rows)}, {lean_list(each.lean_number(rows) for each in found)}⟩"
        for rows in (range(140), range(140, 150))
    ]
    table = f"Table.mk {lean_list(each.lean_format() for each in found)} {lean_list(blocks)}"
    assert "join" in table
    with Session(["Formal.Certificate.Table.Defs"], opens=["Formal.Certificate"]) as lean:
        rows = lean.evaluate(f"({table}).rows")
    assert rows == [list(map(Fraction, row)) for row in zip(*texts, strict=True)]


@pytest.mark.parametrize("limit", ["MAX_BITS", "MAX_LANE_BITS"])
def test_numbers_past_a_limit_are_refused(monkeypatch, limit):
    monkeypatch.setattr(columns, limit, 1000)
    with pytest.raises(InputError, match="round the numbers"):
        certify.robustness([[1, 1e-300], [2, 1]], [0, 1], MODEL, epsilon=0.1, kappa=1)


def test_a_tiny_weight_widens_nothing(no_kernel):
    x = np.random.default_rng(0).normal(size=(50, 2))
    tiny, plain = (
        certify.robustness(x, x[:, 0] > 0, MODEL | {"coef": [1, w]}, epsilon=0.1, kappa=1).lean()
        for w in (3.141592653589793e-285, 0.3141592653589793)
    )
    bits = [int(text.partition("bits := ")[2].split()[0]) for text in (tiny, plain)]
    assert bits[0] < 1.5 * bits[1]


@pytest.mark.library
def test_every_piece_is_part_of_the_proof(no_kernel, monkeypatch):
    monkeypatch.setattr(columns, "_BLOCK_BITS", 2**9)
    x = np.random.default_rng(0).normal(size=(21, 2)).round(2)
    found = certify.robustness(x, x[:, 0] > 0, MODEL, epsilon=0.1, kappa=1)
    text, lean = found.lean(), ready(found.modules)
    last = "summary block2 = value2 := by decide +kernel"
    assert last in text
    kernel.prove(lean, text)
    with pytest.raises(Rejected, match="does not accept"):
        kernel.prove(lean, text.replace(last, last.replace("value2", "(⟨9, 9⟩, ⟨9, 9⟩)")))
    with pytest.raises(Rejected, match="sorryAx"):
        kernel.prove(lean, text.replace(last, last.replace("decide +kernel", "sorry")))
