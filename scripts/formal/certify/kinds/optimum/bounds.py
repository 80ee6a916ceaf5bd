"""The two ends of the gap, in the kernel's own arithmetic (`Formal/Certificate/Optimum`)."""

import math
from dataclasses import dataclass
from decimal import Context
from fractions import Fraction
from functools import cached_property
from operator import mul
from typing import Self

from formal.certify.columns import lean_integer, lean_natural
from formal.certify.scoring import Sample, Scorer
from formal.data.linear import Affine

BLOCK_ROWS = 512
ONE = 2**160
TOLERANCE = Fraction(1, 2**54)
"""Of the loss of a row."""

_SCORE_ERROR = Fraction(1, 2**112)
_DIGITS = Context(prec=60)


def decay(unit: int, size: int) -> int:
    """`exp(-size / unit)` in units of 1 / `ONE`, exactly as Lean's `decay` has it."""
    two = unit << 37
    value = (max(0, two - size) << 160) // (two + size)
    for _ in range(9):
        value = value**16 >> 2400
    return value


@dataclass(frozen=True)
class Losses:
    """The losses of a model on the rows."""

    rule: Affine
    scorer: Scorer

    @classmethod
    def of(cls, sample: Sample, rule: Affine) -> Self:
        """Nothing is computed for the rows until it is asked for."""
        return cls(rule, Scorer.within(sample, rule, _SCORE_ERROR))

    @cached_property
    def decays(self) -> list[int]:
        """At the size of each margin."""
        return [decay(self.scorer.unit, abs(margin)) for margin in self.scorer.margins]

    def block(self, rows: range) -> tuple[int, int, int]:
        """Lean's `losses`."""
        product = math.prod(ONE + self.decays[i] for i in rows)
        exponent = product.bit_length() - 81
        return product >> exponent, exponent, sum(max(0, -self.scorer.margins[i]) for i in rows)

    @cached_property
    def soft(self) -> Fraction:
        """The mean of `log(1 + exp(-|margin|))`, to about 24 places."""
        count = len(self.decays)
        starts = range(0, count, BLOCK_ROWS)
        parts = [self.block(range(i, min(i + BLOCK_ROWS, count))) for i in starts]
        logs = sum(Fraction(_DIGITS.ln(mantissa)) for mantissa, _, _ in parts)
        twos = sum(exponent for _, exponent, _ in parts) - 160 * count
        return (logs + twos * Fraction(_DIGITS.ln(2))) / count

    def objective(self, l2: Fraction) -> tuple[Fraction, Fraction]:
        """Lean's `objectiveAtLeast` and `objectiveAtMost`."""
        margins, unit = self.scorer.margins, self.scorer.unit
        wrong = Fraction(-sum(each for each in margins if each < 0), unit * len(margins))
        estimate = self.soft + wrong + l2 / 2 * sum(w * w for w in self.rule.weights)
        slack = Fraction(self.scorer.slack, unit)
        return estimate - slack, estimate + slack + TOLERANCE

    def lean(self, rows: range) -> str:
        """A term of type `Optimum.Losses`."""
        return "⟨{}, {}, {}⟩".format(*self.block(rows))


@dataclass(frozen=True)
class Lines:
    """A line below the loss of each row, with the slope that a rival gives it."""

    rival: Losses
    tails: list[int]
    shares: tuple[int, int, int]
    """Lean's `Balance`."""
    signed: list[int]
    """The weight of each row, with the sign of its label."""

    @classmethod
    def of(cls, rival: Losses, *, balanced: bool) -> Self:
        """If `balanced`, the weights of the two classes cancel."""
        labels = rival.scorer.sample.labels.digits
        tails = [ONE * each // (ONE + each) for each in rival.decays]
        slopes = [
            t if m >= 0 else ONE - t for t, m in zip(tails, rival.scorer.margins, strict=True)
        ]
        excess = sum(s if y else -s for s, y in zip(slopes, labels, strict=True))
        keep, positive, negative = 1, 0, 0
        if balanced and excess:
            keep = labels.count(int(excess < 0))
            positive, negative = max(0, -excess), max(0, excess)
        signed = [
            keep * s + positive if y else -keep * s - negative
            for s, y in zip(slopes, labels, strict=True)
        ]
        return cls(rival, tails, (keep, positive, negative), signed)

    @property
    def total(self) -> int:
        """The weight that stands for a slope of 1."""
        keep, positive, negative = self.shares
        return keep * ONE + positive + negative

    def block(self, rows: range) -> tuple[int, int, list[int]]:
        """Lean's `lines`."""
        part, scorer = slice(rows.start, rows.stop), self.rival.scorer
        signed = self.signed[part]
        tilt = sum(map(mul, self.tails[part], map(abs, scorer.margins[part])))
        digits = [sum(map(mul, signed, each.digits[part])) for each in scorer.sample.features]
        return tilt, sum(signed), digits

    @cached_property
    def means(self) -> tuple[Fraction, Fraction, list[Fraction]]:
        """The mean tilt, the mean signed slope, and that of the slope times each scaled feature."""
        rule, scorer, count = self.rival.rule, self.rival.scorer, len(self.signed)
        tilt, balance, digits = self.block(range(count))
        terms = zip(scorer.sample.features, rule.centers, rule.factors, digits, strict=True)
        features = [
            ((column.value(0) - center) * balance + Fraction(total, 10**column.places)) * factor
            for column, center, factor, total in terms
        ]
        whole = self.total * count
        mean_tilt = Fraction(tilt, ONE * scorer.unit * count)
        return mean_tilt, Fraction(balance, whole), [each / whole for each in features]

    def dual(self, l2: Fraction) -> Fraction:
        """Lean's `dual`: no rival has a smaller objective."""
        tilt, _, features = self.means
        height = Fraction(self.shares[0] * ONE, self.total) * (self.rival.soft + tilt - TOLERANCE)
        return height - sum(each * each for each in features) / (2 * l2)

    def bits(self) -> int:
        """What a lane needs for the rival's scores and for the dot products."""
        scorer = self.rival.scorer
        widest = max(column.width for column in scorer.sample.features)
        return max(scorer.bits(BLOCK_ROWS), widest + ((BLOCK_ROWS + 1) * self.total).bit_length())

    def lean(self, rows: range, bits: int) -> str:
        """A term of type `Optimum.Lines`, where the lanes of the rows have that many bits."""
        (tilt, balance, digits), offset = self.block(rows), 2 << bits
        lanes = sum(offset + each << j * (bits + 36) for j, each in enumerate(digits))
        data = lanes.to_bytes(lanes.bit_length() // 8 + 1, "little")
        return f"⟨{tilt}, {lean_integer(balance)}, {offset}, {lean_natural(data)}⟩"
