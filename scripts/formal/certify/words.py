"""What a result is told with: its status, the lines of its table, and its assumptions."""

import math
import re
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import Literal

from formal.certify.terms import rounded
from formal.data.decimals import Exact, exact

Status = Literal["shown", "undecided", "unmet", "empty"]
"""A finding is shown, nothing is decided yet, a requirement is not met, or a bound says nothing."""

Value = Decimal | Fraction


@dataclass(frozen=True)
class Assumption:
    """What the claim needs of the world, which no program can check."""

    text: str
    gloss: str
    """The same in everyday words, or how it commonly fails. The file does not store it."""


INDEPENDENT = Assumption(
    "The rows are independent draws from the distribution that you care about.",
    "They are a fair sample of the cases to come, and no user or event counts twice.",
)


def fixed_beforehand(what: str) -> Assumption:
    """That `what`, such as "The model and the options", did not depend on the rows."""
    return Assumption(
        f"{what} were fixed without seeing these rows.",
        "Nothing was trained, tuned or picked on these rows, or changed after seeing the result.",
    )


@dataclass(frozen=True)
class Line:
    """One row of a result's table and plot. An end that is None is not bounded, or not claimed."""

    section: str
    """Lines of one section share a heading and an axis."""
    name: str
    estimate: Value | None = None
    lower: Value | None = None
    upper: Value | None = None
    unit: Literal["share", "points", "number"] = "share"
    """A share is shown as a percentage, and a difference of shares in percentage points."""
    marks: tuple[Value, ...] = ()
    """What the interval is judged against, such as zero or a requirement."""
    verdict: str = ""
    status: Status = "shown"

    @property
    def is_bounded(self) -> bool:
        """Whether anything is proved of it."""
        return self.lower is not None or self.upper is not None

    def cells(self) -> tuple[str, str]:
        """The estimate, and the interval rounded outward."""
        estimate = "" if self.estimate is None else self.text(self.estimate)
        lower = None if self.lower is None else self.text(self.lower, up=False)
        upper = None if self.upper is None else self.text(self.upper, up=True)
        if lower is None or upper is None:
            return estimate, f"at least {lower}" if lower else f"at most {upper}" if upper else ""
        return estimate, lower if lower == upper else f"{lower.removesuffix(' points')} to {upper}"

    def text(self, value: Value, *, up: bool | None = None) -> str:
        """A value in the line's unit, rounded in a direction or else to the nearest."""
        places = self._places()
        scaled = Fraction(value) * (1 if self.unit == "number" else 100)
        number = rounded(round(scaled, places) if up is None else scaled, places, up=bool(up))
        digits = f"{number:,f}" if "e" not in str(number) else str(number)
        if self.unit == "points":
            return f"{'+' if number > 0 else ''}{digits} points"
        return digits if self.unit == "number" else f"{digits}%"

    def _places(self) -> int:
        """Enough to show the width, and on which side of each mark an end lies."""
        scale = 1 if self.unit == "number" else 100
        ends = [Fraction(each) * scale for each in (self.lower, self.upper) if each is not None]
        size = max(map(abs, ends or [Fraction(self.estimate or 0) * scale]))
        gaps = [abs(end - Fraction(mark) * scale) * 10 for end in ends for mark in self.marks]
        gaps += [size / 10, (ends[-1] - ends[0]) if ends else size]
        least = max(min(filter(None, gaps), default=Fraction(1)), size / 10**7) or Fraction(1)
        places = 1 - math.floor(math.log10(least.numerator) - math.log10(least.denominator))
        return max(places, 1 if scale == 100 else 0 if size < 10**15 else places)


def share(value: Value, *, up: bool | None = None) -> str:
    """One share as a percentage of two or three digits."""
    return Line("", "", value).text(value, up=up)


def percent(value: Decimal) -> str:
    """A probability as an exact percentage."""
    sign, digits, exponent = value.as_tuple()
    return f"{Decimal((sign, digits, int(exponent) + 2)):f}%"


def named(label: str) -> str:
    """A user's label in a sentence. Unless it is one plain word, it is quoted and escaped."""
    return label if re.fullmatch(r"[\w.+-]{1,30}", label) else repr(label)


def estimate_of(value: Fraction | None) -> Exact | None:
    """A sample's own value of a metric, to twelve significant digits."""
    return None if value is None else exact(f"{Decimal(value.numerator) / value.denominator:.12g}")


def rate_status(upper: Decimal) -> Status:
    """A bound of 1 on a rate says nothing."""
    return "empty" if upper >= 1 else "shown"


def weak_bound(upper: Decimal) -> list[str]:
    """The note for an upper bound on an error rate that says little or nothing."""
    if upper >= 1:
        return ["The upper bound says nothing, since no error rate is above 1."]
    return ["The upper bound is no better than the 0.5 of a coin toss."] * (2 * upper >= 1)


STATUS_WORDS: dict[Status, str] = {
    "shown": "Certified, under the assumptions below",
    "undecided": "Undecided",
    "unmet": "Requirement not met",
    "empty": "No information: the bound rules nothing out",
}
