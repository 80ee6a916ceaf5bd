"""The count and the total of each arm's rewards, as `best-arm` reads them."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from decimal import MAX_PREC, Decimal, localcontext
from fractions import Fraction
from typing import Annotated, Self

from pydantic import Field, StrictStr, model_validator

from formal.certify.families import Arms
from formal.certify.options import Confidence, Option
from formal.certify.source import Source
from formal.data.errors import InputError, listing, shown
from formal.data.record import Number, Whole

MAX_ARMS = 100
MAX_COUNT = 10**15
"""Also the limit of a Poisson total."""

INSTEAD = "For any bounded reward, use `formal certify experiment` with --range."


class TallyOptions(Arms):
    """The family, the confidence, and perhaps what was seen of each arm."""

    totals: Annotated[
        list[Number] | None,
        Option(
            "LIST",
            "Each arm's total reward, such as 120,180.",
            "--successes",
            split=True,
            summary=True,
        ),
    ] = None
    counts: Annotated[
        list[Whole] | None,
        Option(
            "LIST", "Each arm's trials, such as 1000,1000.", "--trials", split=True, summary=True
        ),
    ] = None
    confidence: Confidence


class Tallies(TallyOptions):
    """What was seen of each arm. It has labels if rows were given."""

    totals: Annotated[list[Number], Field(max_length=MAX_ARMS)]
    counts: Annotated[list[Whole], Field(max_length=MAX_ARMS)]
    labels: list[StrictStr] | None = None

    @model_validator(mode="after")
    def _possible(self) -> Self:
        arms = len(self.counts)
        if arms != len(self.totals):
            raise InputError(f"{len(self.totals)} totals for {arms} counts of trials")
        if arms < 2:
            raise InputError(f"at least two arms are needed, not {arms}")
        if self.labels is not None and not len(self.labels) == len({*self.labels}) == arms:
            raise InputError("each arm needs one label of its own")
        for arm, (count, total) in enumerate(zip(self.counts, self.totals, strict=True)):
            if not 0 <= count <= MAX_COUNT:
                cause = f"must have from 0 to 1e15 trials, not {shown(count)}"
                raise InputError(f"{self.name(arm)} {cause}")
            if cause := self._impossible(count, total):
                found = f"the total {shown(total)} in {count} trials"
                raise InputError(f"{self.name(arm)} has {found}, but {cause}")
        return self

    def _impossible(self, count: int, total: Decimal) -> str:
        if count == 0:
            return "no trials total 0" if total else ""
        if not self.law.can_total(count, total):
            return f"each {self.family} reward is {self.law.rewards}"
        if self.family == "poisson" and total > MAX_COUNT:
            return "a poisson total is at most 1e15"
        return "an exponential total is positive" * (self.family == "exponential" and not total)

    def name(self, arm: int) -> str:
        """An arm, for a claim or a message."""
        return f"arm {arm if self.labels is None else repr(self.labels[arm])}"

    def averages(self) -> list[Fraction]:
        """The average rewards, with 0 for an arm that was not drawn."""
        return [Fraction(x) / max(n, 1) for n, x in zip(self.counts, self.totals, strict=True)]


def tally(options: TallyOptions, source: Source) -> Mapping[str, object]:
    """From the arm and the reward of each trial. The arms are put in the order of their labels."""
    (labels,), (values,) = source.labels("arm"), source.numbers("reward")
    names, law, column = sorted(set(labels)), options.law, source.columns["reward"]
    if not 2 <= len(names) <= MAX_ARMS:
        raise InputError(
            f"From 2 to {MAX_ARMS} arms are needed, and the column "
            f"{shown(source.columns['arm'].name)} has {len(names)}: {listing(names)}."
        )
    rewards = defaultdict[str, dict[Decimal, int]](dict)
    for (name, value), times in Counter(zip(labels, values, strict=True)).items():
        if not law.can_total(1, reward := Decimal(value)):
            cause = f"{law.name} rewards are {law.rewards}, not {shown(value)}. {INSTEAD}"
            raise column.refuse(column.cells[values.index(value)], cause)
        rewards[name][reward] = times
    arms = [rewards[name] for name in names]
    if options.family != "bernoulli":
        from formal.certify.kinds.best_arm.plausible import contradiction

        if wrong := contradiction(law, arms):
            raise InputError(f"The rows contradict the {law.name} family: {wrong}. {INSTEAD}")
    with localcontext(prec=MAX_PREC):
        totals = [sum(reward * times for reward, times in arm.items()) for arm in arms]
    return {"labels": names, "counts": [sum(arm.values()) for arm in arms], "totals": totals}
