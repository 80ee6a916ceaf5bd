"""What a check is, and how its trials become an outcome."""

import json
import math
import zlib
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from formal.lean import Session
from formal.numerics._arguments import Array

if TYPE_CHECKING:
    from matplotlib.figure import Figure

Kind = Literal["theorem", "definition", "control"]


@dataclass(frozen=True)
class Trial:
    """One comparison. It holds when its slack is at least `-tolerance`, so never with NaN."""

    slack: float
    instance: dict[str, Any]
    tolerance: float = 0.0

    @property
    def violated(self) -> bool:
        return not self.slack >= -self.tolerance


def at_most(left: float, right: float, *, tolerance: float = 0.0, **instance: Any) -> Trial:
    """The claim `left <= right`, whose slack is the difference."""
    return Trial(float(right - left), instance | {"left": left, "right": right}, tolerance)


def equal(left: int | Fraction, right: int | Fraction, **instance: Any) -> Trial:
    """An exact identity, whose slack is 0 when it holds."""
    return Trial(float(-abs(Fraction(left) - right)), instance | {"left": left, "right": right})


def close(left: ArrayLike, right: ArrayLike, *, tolerance: float, **instance: Any) -> Trial:
    """An identity in floating point. Its slack is the tolerance less the error.

    The error is relative to the largest entry of `right`, and absolute where that is below 1.
    """
    a, b = np.asarray(left, dtype=float), np.asarray(right, dtype=float)
    error = np.abs(a - b).max() / max(1, np.abs(b).max()) if a.shape == b.shape else math.inf
    return Trial(float(tolerance - error), instance | {"left": a, "right": b})


def eighths(rng: np.random.Generator, low: float, high: float, *shape: int) -> Array:
    """Random multiples of 1/8, which floating point and `Rat` both hold exactly."""
    return rng.integers(int(8 * low), int(8 * high) + 1, shape) / 8


@dataclass(frozen=True)
class Context:
    """What a check draws on."""

    session: Session
    rng: np.random.Generator
    trials: int

    @property
    def costly_trials(self) -> int:
        """How many random instances to draw where each needs a solver, a simulation or Lean."""
        return math.ceil(self.trials / 10)

    def integer(self, low: int, high: int) -> int:
        """A random integer, both ends included."""
        return int(self.rng.integers(low, high + 1))


@dataclass(frozen=True)
class Outcome:
    """The result of one check."""

    paper: str
    name: str
    theorem: str
    kind: Kind
    trials: int
    violations: int
    slack: float | None
    """The tightest slack, or None if no trial had a finite one."""
    instance: str | None
    """The first violating instance, as JSON."""

    @property
    def passed(self) -> bool:
        """A control must be violated. Any other check must have run, and must not be."""
        if self.kind == "control":
            return self.violations > 0
        return self.trials > 0 and self.violations == 0


def _plain(value: object) -> object:
    return value.tolist() if isinstance(value, np.ndarray | np.generic) else str(value)


@dataclass(frozen=True)
class Check:
    """A claim about a Lean theorem, and the trials that test it."""

    kind: Kind
    theorem: str
    """The theorem's name within its paper's namespace."""
    name: str
    trials: Callable[[Context], Iterable[Trial]]

    def run(self, paper: str, session: Session, *, seed: int, trials: int) -> Outcome:
        # Each check has a stream of its own, so adding one changes no other.
        rng = np.random.default_rng([seed, zlib.crc32(self.name.encode())])
        results = list(self.trials(Context(session, rng, trials)))
        violations = [trial for trial in results if trial.violated]
        return Outcome(
            paper=paper,
            name=self.name,
            theorem=f"{paper}.{self.theorem}",
            kind=self.kind,
            trials=len(results),
            violations=len(violations),
            slack=min((t.slack for t in results if math.isfinite(t.slack)), default=None),
            instance=json.dumps(violations[0].instance, default=_plain) if violations else None,
        )


@dataclass(frozen=True)
class Paper:
    """All that Python holds of a paper, or of one part of it."""

    namespace: str
    imports: Sequence[str]
    """The modules whose definitions the checks evaluate."""
    checks: Sequence[Check]
    plot: "Callable[[Figure, np.random.Generator], str] | None" = None
    """Draws the report's picture on a figure, and gives its caption in Markdown."""
    folder: str = ""
    """Where its `Results.lean` is, such as `Wasserstein.Affine`, if not at the namespace."""

    @property
    def name(self) -> str:
        """Its folder below `Formal`, as a module name."""
        return self.folder or self.namespace
