"""The options of an experiment, and the sums of each arm's rewards."""

from fractions import Fraction
from typing import Annotated, Literal, Self

from pydantic import Field, StrictBool, StrictStr, model_validator

from formal.certify.bounded import can_give, require_range
from formal.certify.findings import Require
from formal.certify.options import Confidence, Option
from formal.certify.staircase import MAX_CONFIDENCE, MAX_TRIALS
from formal.data.errors import InputError, shown
from formal.data.labels import key
from formal.data.record import Number, Positive, Record, Whole
from formal.numerics.bounded_mean import Moments
from formal.numerics.experiment.planning import MAX_COUNT
from formal.numerics.experiment.rule import Rule
from formal.numerics.experiment.split import refutes_split

MAX_ARMS = 20


class Design(Record):
    """What the user fixed beforehand, and perhaps each arm's counts."""

    successes: Annotated[
        list[Whole] | None,
        Option(
            "LIST",
            "Each arm's successes, such as 120,180. The first arm is the control.",
            split=True,
            summary=True,
        ),
    ] = None
    trials: Annotated[
        list[Whole] | None,
        Option("LIST", "Each arm's trials, such as 1000,1000.", split=True, summary=True),
    ] = None
    control: Annotated[
        StrictStr | None, Option("LABEL", "The arm of FILE that the others are compared with.")
    ] = None
    variants: Annotated[
        list[StrictStr] | None,
        Option("LIST", "The labels of all the arms, if one may have no row yet.", split=True),
        Field(max_length=MAX_ARMS),
    ] = None
    range: Annotated[
        list[Number] | None,
        Option("LO,HI", "The least and the greatest reward, unless each is 0 or 1.", split=True),
    ] = None
    clip: Annotated[
        StrictBool, Option(None, "Count a reward outside the range as the nearer end.")
    ] = False
    per_unit: Annotated[
        Literal["max", "sum"] | None,
        Option("max|sum", "How the rows of one --unit make its reward, where they may differ."),
    ] = None
    planned: Annotated[
        Whole | None, Option("N", "The total number of rows intended. It only tunes the width.")
    ] = None
    once: Annotated[
        StrictBool, Option(None, "The size was fixed beforehand, and this is the only look.")
    ] = False
    margin: Annotated[
        Positive | None, Option("M", "A difference within plus or minus M counts as equivalent.")
    ] = None
    split: Annotated[
        list[Positive] | None,
        Option(
            "LIST",
            "The intended shares, such as 50,50, with the control's first. Refuses other counts.",
            split=True,
        ),
    ] = None
    confidence: Confidence
    require: Require

    @model_validator(mode="after")
    def _coherent(self) -> Self:
        require_range(self.range, self.clip, "reward")
        if self.once and self.planned is not None:
            raise InputError("--once reads the test at its final size, so leave out --planned")
        if self.planned is not None and not 1 <= self.planned <= MAX_COUNT:
            raise InputError(f"--planned must be from 1 to 1e12, not {shown(self.planned)}")
        if Fraction(self.confidence) > MAX_CONFIDENCE:
            raise InputError(f"the confidence must be at most {float(MAX_CONFIDENCE)}")
        if self.margin and not self.range and self.margin >= 1:
            raise InputError("--margin is a difference of rates: for one point, give 0.01")
        return self


class Rewards(Record):
    """What the rows show of one arm."""

    label: StrictStr
    count: Whole
    total: Number
    squares: Number


class Observed(Design):
    """The design, with the arms of a file or else with counts. The control comes first."""

    arms: list[Rewards] | None = None

    @model_validator(mode="after")
    def _possible(self) -> Self:
        if self.arms is None:
            self._require_counts_alone()
        elif self.successes is not None or self.trials is not None:
            raise InputError("there are both counts and the sums of rows")
        rewards = self.rewards()
        if not 2 <= len(rewards) <= MAX_ARMS:
            raise InputError(f"from 2 to {MAX_ARMS} arms are needed, not {len(rewards)}")
        labels = [key(arm.label) for arm in rewards]
        if len(set(labels)) < len(labels):
            raise InputError("each arm needs a label of its own")
        if self.arms and key(self.control or "") != labels[0]:
            raise InputError("the first arm must be the control")
        if self.variants is not None and sorted(map(key, self.variants)) != sorted(labels):
            raise InputError("the variants must be the arms, each named once")
        for arm in rewards:
            if cause := self._impossible(arm):
                raise InputError(f"arm {shown(arm.label)} {cause}")
        self._require_split(rewards)
        return self

    def _require_counts_alone(self) -> None:
        for name in ("control", "variants", "range", "per_unit"):
            if getattr(self, name) is not None:
                flag = f"--{name.replace('_', '-')}"
                raise InputError(f"{flag} is for the rows of a FILE, not for counts")
        if len(self.successes or ()) != len(self.trials or ()):
            raise InputError("--successes and --trials must each have one number for each arm")

    def _impossible(self, arm: Rewards) -> str:
        n, total, squares = arm.count, Fraction(arm.total), Fraction(arm.squares)
        if not 0 <= n <= (most := MAX_TRIALS if self.once else MAX_COUNT):
            return f"must have from 0 to {most:,} trials, not {shown(n)}"
        if self.range is None:
            fits = 0 <= total == squares <= n and total.denominator == 1
            return "" if fits else f"cannot have {shown(arm.total)} successes in {n} trials"
        low, high = map(Fraction, self.range)
        fits = can_give(low, high, n, total, squares)
        return "" if fits else "has sums that no rewards in the range can give"

    def _require_split(self, rewards: list[Rewards]) -> None:
        if self.split is None:
            return
        if len(self.split) != len(rewards):
            raise InputError(
                f"--split has {len(self.split)} shares, and there are {len(rewards)} arms. "
                "If an arm has no row yet, list them all with --variants."
            )
        whole = sum(map(Fraction, self.split))
        shares = [max(float(Fraction(share) / whole), 1e-300) for share in self.split]
        if refutes_split([arm.count for arm in rewards], shares):
            rows = sum(arm.count for arm in rewards)
            found = "; ".join(
                f"{shown(arm.label)} has {arm.count:,}, not about {rows * share:,.0f}"
                for arm, share in zip(rewards, shares, strict=True)
            )
            raise InputError(
                f"The intended split could hardly have given these counts: {found}. Rows were "
                "probably lost or repeated in one arm, which biases every comparison."
            )

    def rewards(self) -> list[Rewards]:
        """Of each arm. Arms that were given by counts are labelled by their positions."""
        if self.arms is not None:
            return self.arms
        counts = enumerate(zip(self.trials or (), self.successes or (), strict=True))
        return [Rewards.of(label=str(i), count=n, total=x, squares=x) for i, (n, x) in counts]

    def labels(self) -> list[str]:
        """Of each arm."""
        return [arm.label for arm in self.rewards()]

    def moments(self) -> list[Moments]:
        """Of each arm."""
        return [Moments(a.count, Fraction(a.total), Fraction(a.squares)) for a in self.rewards()]

    def rule(self) -> Rule:
        """The rule that the design calls for."""
        bounds = (Fraction(self.range[0]), Fraction(self.range[1])) if self.range else None
        counts = [arm.count for arm in self.rewards()]
        return Rule.of(counts, Fraction(self.confidence), bounds, self.planned, self.once)
