"""Checks of Lean's interval arithmetic against mpmath."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from typing import TYPE_CHECKING, Any

import mpmath
import numpy as np

from formal.lean.terms import listed
from formal.sanity.check import Check, Context, Paper, Trial, equal

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_MP = mpmath.MPContext()
_MP.prec = 4000
_ORACLE_ERROR = _MP.ldexp(1, -1800)
_BITS = (8, 64, 300)

_UNARY: dict[str, Callable[[Any], Any]] = {
    "neg": lambda x: -x,
    "inv": lambda x: 1 / x,
    "abs": abs,
    "sqrt": lambda x: _MP.sqrt(max(x, 0)),
    "exp": _MP.exp,
    "log": _MP.log,
}
_BINARY: dict[str, Callable[[Any, Any], Any]] = {
    "add": lambda x, y: x + y,
    "sub": lambda x, y: x - y,
    "mul": lambda x, y: x * y,
    "div": lambda x, y: x / y,
    "min": min,
    "max": max,
}


@dataclass(frozen=True)
class _Term:
    """A Lean expression, and its value by mpmath."""

    lean: str
    value: Any

    def apply(self, name: str) -> "_Term":
        return _Term(f"(.{name} {self.lean})", _UNARY[name](self.value))


def _number(value: Fraction) -> _Term:
    top, bottom = value.as_integer_ratio()
    return _Term(f"(.rat (mkRat ({top}) {bottom}))", _MP.mpf(top) / bottom)


def _random_term(context: Context, depth: int) -> _Term:
    if depth == 0:
        return _number(Fraction(context.integer(-999, 999), context.integer(1, 200)))
    left = _random_term(context, depth - 1)
    name = str(context.rng.choice([*_UNARY, *_BINARY, "pow"]))
    if name == "pow":
        n = context.integer(0, 7)
        return _Term(f"(.pow {left.lean} {n})", left.value**n)
    if name in _BINARY:
        right = _random_term(context, depth - 1)
        if name == "div" and right.value == 0:
            return left
        return _Term(f"(.{name} {left.lean} {right.lean})", _BINARY[name](left.value, right.value))
    undefined = {"log": left.value <= 0, "inv": left.value == 0, "exp": abs(left.value) > 500}
    return left if undefined.get(name) else left.apply(name)


def _functions(context: Context) -> list[_Term]:
    """exp, log and sqrt at single points, some of them extreme."""
    random = [Fraction(context.integer(1, 10**9), 10**7) for _ in range(context.costly_trials)]
    positive = [*map(Fraction, ["1e-100", "0.999999", "1", "2", "1023", "1024", "1e100"]), *random]
    exponents = [*map(Fraction, ["-700", "-1e-30", "0", "1", "16", "700"]), *random]
    return [
        *(_number(x).apply("exp") for x in exponents),
        *(_number(x).apply(name) for x in positive for name in ("log", "sqrt")),
    ]


def _enclosures(context: Context, terms: list[_Term], bits: int) -> Iterator[tuple[_Term, Any]]:
    """Each term with the two ends that Lean computes for it, or with `None`."""
    found = context.session.evaluate(
        f"({listed(term.lean for term in terms)} : List Formal.Interval.Expr).map fun e => "
        f"(e.enclose {bits}).map fun I => [I.lo.value Rat, I.hi.value Rat]"
    )
    for term, ends in zip(terms, found, strict=True):
        yield term, ends and [_MP.mpf(end.numerator) / end.denominator for end in ends]


def _holds(context: Context, *, shrink: bool = False) -> Iterator[Trial]:
    random = 0 if shrink else 2 * context.costly_trials
    terms = [*_functions(context), *(_random_term(context, 3) for _ in range(random))]
    for bits in _BITS[:1] if shrink else _BITS:
        for term, ends in _enclosures(context, terms, bits):
            if ends:
                low, high = ends[0], (ends[0] + ends[1]) / 2 if shrink else ends[1]
                room = min(term.value - low, high - term.value) / max(1, abs(term.value))
                yield equal(int(room >= -_ORACLE_ERROR), 1, term=term.lean, bits=bits)


def _narrow(context: Context) -> Iterator[Trial]:
    terms = _functions(context)
    for bits in _BITS:
        for term, ends in _enclosures(context, terms, bits):
            scale = max(1, abs(term.value)) if term.lean.startswith("(.log") else term.value
            units = (ends[1] - ends[0]) / scale * 2**bits if ends else _MP.inf
            yield Trial(float(16 - units), {"term": term.lean, "bits": bits})


def plot_reduction(figure: "Figure", rng: np.random.Generator) -> str:
    """How many terms of the series a precision needs, with and without range reduction."""
    axes, terms = figure.subplots(), range(1, 21)
    for powers in range(4):
        y = _MP.mpf(16) ** -powers
        bits = [-_MP.log(2 * 16**powers * y**n / _MP.factorial(n), 2) for n in terms]
        axes.plot(terms, [*map(float, bits)], label=f"k = {powers}")
    axes.set(xlabel="terms of the series", ylabel="correct bits")
    axes.legend()
    return (
        "The bits of $e$ that the series gives, when it is summed at $16^{-k}$ and the sixteenth "
        "power is then taken $k$ times."
    )


PAPER = Paper(
    "Formal.Interval",
    ["Formal.Foundation.Interval.Expr"],
    [
        Check("theorem", "enclose_sound", "Enclosures hold mpmath's value", _holds),
        Check("definition", "enclose_sound", "Enclosures lose at most four bits", _narrow),
        Check("control", "enclose_sound", "Half of each enclosure", partial(_holds, shrink=True)),
    ],
    plot=plot_reduction,
    folder="Foundation.Interval",
)
