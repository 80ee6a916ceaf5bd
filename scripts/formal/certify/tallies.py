"""The count and the total of each arm's rewards, as `best-arm` reads them."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from decimal import MAX_PREC, Decimal, localcontext
from fractions import Fraction
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import Field, StrictStr, model_validator
from scipy.special import chdtri

from formal.certify.certificate import Record
from formal.certify.errors import InputError, shown
from formal.certify.numbers import Number, Positive, Probability, Whole, number
from formal.certify.table import Column, column_of, folded, listing, numbers, read_columns

MAX_ARMS = 100
MAX_COUNT = 10**15
"""Also the limit of a Poisson total."""

_REWARDS = {
    "bernoulli": "0 or 1",
    "poisson": "a whole number of at least 0",
    "exponential": "at least 0",
}


class Tallies(Record):
    """What was seen of each arm. The labels and the columns are there if rows were given."""

    family: Literal["bernoulli", "gaussian", "poisson", "exponential"]
    sigma: Positive | None = None
    confidence: Probability
    counts: Annotated[list[Whole], Field(max_length=MAX_ARMS)]
    totals: Annotated[list[Number], Field(max_length=MAX_ARMS)]
    labels: list[StrictStr] | None = None
    arm: str | None = None
    reward: str | None = None

    @model_validator(mode="after")
    def _possible(self) -> Self:
        if (self.sigma is None) == (self.family == "gaussian"):
            raise InputError("sigma goes with the gaussian family, and with no other")
        if len(self.counts) != len(self.totals):
            raise InputError(f"{len(self.totals)} totals for {len(self.counts)} counts of trials")
        if len(self.counts) < 2:
            raise InputError(f"at least two arms are needed, not {len(self.counts)}")
        if self.labels is not None and not len(self.labels) == len({*self.labels}) == len(
            self.counts
        ):
            raise InputError("each arm needs one label of its own")
        for arm, (count, total) in enumerate(zip(self.counts, self.totals, strict=True)):
            if not 0 <= count <= MAX_COUNT:
                raise InputError(
                    f"{self.name(arm)} must have from 0 to 1e15 trials, not {shown(count)}"
                )
            if cause := _impossible(self.family, count, Fraction(total)):
                raise InputError(
                    f"{self.name(arm)} has the total {shown(total)} in {count} trials, but {cause}"
                )
        return self

    def name(self, arm: int) -> str:
        """An arm, for people."""
        return f"arm {arm if self.labels is None else repr(self.labels[arm])}"

    def averages(self) -> list[Fraction]:
        """The average rewards, with 0 for an arm that was not drawn."""
        return [Fraction(x) / max(n, 1) for n, x in zip(self.counts, self.totals, strict=True)]


def _impossible(family: str, count: int, total: Fraction) -> str | None:
    if count == 0:
        return "no trials total 0" if total else None
    if family == "bernoulli" and not (0 <= total <= count and total.denominator == 1):
        return "successes are a whole number from 0 to the trials"
    if family == "poisson" and not (0 <= total <= MAX_COUNT and total.denominator == 1):
        return "a poisson total is a whole number from 0 to 1e15"
    if family == "exponential" and total <= 0:
        return "an exponential total is positive"
    return None


def _tallies(family: str, sigma: object = None, **fields: object) -> Tallies:
    sigma = 1 if sigma is None and family == "gaussian" else sigma
    return Tallies.of(family=family, sigma=sigma, **fields)


def from_counts(
    successes: Iterable[object], trials: Iterable[object], family: str, **settings: object
) -> Tallies:
    """From each arm's total and count."""
    totals, counts = column_of("successes", successes).cells, column_of("trials", trials).cells
    return _tallies(folded(str(family)), counts=counts, totals=totals, **settings)


def from_rows(arms: Column, rewards: Column, family: str, **settings: object) -> Tallies:
    """From the arm and the reward of each trial. The arms are put in the order of their labels."""
    family, labels, (values,) = folded(str(family)), arms.labels(), numbers([rewards])
    if len(labels) != len(values):
        raise InputError(f"There are {len(labels)} arms and {len(values)} rewards.")
    counts = Counter(labels)
    names = sorted(counts)
    if not 2 <= len(names) <= MAX_ARMS:
        raise InputError(
            f"From 2 to {MAX_ARMS} arms are needed, and the column {shown(arms.name)} has "
            f"{len(names)}: {listing(names)}."
        )
    spellings = Counter(map(folded, names))
    if clashing := [name for name in names if spellings[folded(name)] > 1]:
        raise InputError(
            f"The arms {listing(clashing)} differ in case alone, so they may be one arm. "
            "Spell them alike, or rename them."
        )
    totals: defaultdict[str, Decimal] = defaultdict(Decimal)
    with localcontext(prec=MAX_PREC):
        for (name, value), times in Counter(zip(labels, values, strict=True)).items():
            if not _is_reward(family, reward := Decimal(value)):
                raise rewards.refuse(
                    rewards.cells[values.index(value)],
                    f"{family} rewards are {_REWARDS[family]}, not {shown(value)}. "
                    "Is the family right?",
                )
            totals[name] += times * reward
    if family == "gaussian" and settings.get("sigma") is None:
        _require_unit_spread(labels, values, {name: totals[name] / counts[name] for name in names})
    return _tallies(
        family,
        counts=[counts[name] for name in names],
        totals=[number(f"the total of arm {shown(name)}", totals[name]) for name in names],
        labels=names,
        **settings,
    )


def _require_unit_spread(labels: list[str], values: list[str], means: dict[str, Decimal]) -> None:
    """Too small a sigma voids the guarantee, so the default is refused where it is plainly so."""
    squares = sum((Decimal(x) - means[name]) ** 2 for name, x in zip(labels, values, strict=True))
    freedom = len(labels) - len(means)
    if freedom and float(squares) > chdtri(freedom, 1e-9):
        raise InputError(
            f"The rewards have a standard deviation near {(Decimal(squares) / freedom).sqrt():.3g}"
            ", and sigma is 1 by default. Give sigma, their known standard deviation."
        )


def _is_reward(family: str, reward: Decimal) -> bool:
    if family == "bernoulli":
        return reward in (0, 1)
    if family == "poisson":
        return reward >= 0 and reward == int(reward)
    return family != "exponential" or reward >= 0


def from_file(path: Path, arm: str, reward: str, family: str, **settings: object) -> Tallies:
    """From a CSV file with a row for each trial."""
    arms, rewards = read_columns(path, [arm, reward])
    return from_rows(arms, rewards, family, arm=arms.name, reward=rewards.name, **settings)
