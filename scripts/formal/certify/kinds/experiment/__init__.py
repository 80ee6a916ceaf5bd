"""An A/B test: each arm's mean, and its lift over the control, at any number of looks or at one."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Literal, Self

from pydantic import model_validator

from formal.certify.findings import Finding, Findings, Subject
from formal.certify.kinds.experiment import text
from formal.certify.kinds.experiment.design import Design, Observed
from formal.certify.kinds.experiment.rows import sums
from formal.certify.making import make
from formal.certify.options import CONFIDENCE
from formal.certify.source import Cells, Source
from formal.certify.words import Assumption, Line, Status, estimate_of, named, percent
from formal.data.column import cell
from formal.data.decimals import NumberLike
from formal.data.errors import InputError
from formal.data.record import Whole
from formal.lean.lake import OnProgress, no_progress
from formal.numerics.experiment.planning import further_rows
from formal.numerics.experiment.search import Decision, Ends, RatioEnds, decision, search

_SMALL = 1000
"""The rows an arm below which the default tuning is loose."""


class ExperimentCertificate(Findings):
    """An A/B test: each arm's mean, and how it differs from the control's.

    By default the findings hold however often you look, and however you split the traffic.
    """

    class Options(Design):
        pass

    class Inputs(Observed, Options):
        pass

    kind: Literal["experiment"] = "experiment"
    inputs: Inputs
    decisions: dict[str, Decision]
    """What the interval for its difference says of each arm but the control."""
    estimated_rows: dict[str, Whole | None]
    """For each undecided arm, how many more rows would decide it. The kernel does not check it."""
    choices: text.Choices
    columns = ("arm", "reward")
    optional_columns = ("unit",)

    @model_validator(mode="after")
    def _well_formed(self) -> Self:
        for each in self.findings:
            absent = each.lower is None, each.upper is None
            if absent == (True, False) or (each.metric == "mean" and any(absent)):
                raise InputError(f"the {each.subject} lacks an end")
        if list(self.decisions) != self.inputs.labels()[1:]:
            raise InputError("the decisions must be those of the arms after the control")
        if any(self.decisions.get(label) != "undecided" for label in self.estimated_rows):
            raise InputError("only an undecided arm has an estimate of further rows")
        return self

    @classmethod
    def summarise(cls, options: Options, source: Source) -> Mapping[str, object]:
        return {"arms": sums(options, source)}

    @classmethod
    def search(cls, inputs: Inputs, cells: Cells) -> Mapping[str, object]:
        rule, arms, margin = inputs.rule(), inputs.moments(), _margin(inputs)
        found = search(rule, arms)
        ends: list[Ends | RatioEnds | None] = [found.control]
        ends += [end for each in found.others for end in (each.mean, each.difference, each.ratio)]
        findings = [
            Finding.of(
                **subject._asdict(),
                estimate=estimate_of(estimate),
                lower=each and text.decimal(each.lower),
                upper=None if each is None or each.upper is None else text.decimal(each.upper),
            )
            for (subject, estimate), each in zip(_estimates(inputs).items(), ends, strict=True)
        ]
        decisions = {
            label: decision(each.difference.lower, each.difference.upper, margin)
            for label, each in zip(inputs.labels()[1:], found.others, strict=True)
        }
        return {
            "findings": findings,
            "decisions": decisions,
            "estimated_rows": {
                label: further_rows(rule, arms, arm, margin, once=inputs.once)
                for arm, (label, each) in enumerate(decisions.items(), 1)
                if each == "undecided"
            },
            "choices": text.Choices.found(found),
        }

    def lean_declarations(self) -> str:
        return text.declarations(self.inputs, self.findings, self.choices)

    def estimates(self) -> Mapping[Subject, Fraction | None]:
        return _estimates(self.inputs)

    def discrepancies(self) -> list[str]:
        wrong = [
            f"the decision on {named(label)}"
            for label, each in zip(self.decisions, self.findings[2::3], strict=True)
            if self.decisions[label]
            != decision(Fraction(each.lower or 0), Fraction(each.upper or 0), _margin(self.inputs))
        ]
        return super().discrepancies() + wrong

    def claim(self) -> str:
        given = self.inputs
        when = "at this one look" if given.once else "however often the test is looked at"
        parts = [
            f"{self._quantity(each)} is "
            + (
                f"at least {each.lower}, and may be infinite"
                if each.upper is None
                else f"between {each.lower} and {each.upper}"
            )
            for each in self.findings
            if each.lower is not None
        ]
        return (
            f"With {percent(given.confidence)} confidence, all of these hold at once, {when}: "
            f"{'; '.join(parts)}. {self._reward()}"
        )

    def _quantity(self, finding: Finding) -> str:
        if finding.versus is None:
            return f"the true mean of arm {finding.group!r}"
        relation = "divided by" if finding.metric == "ratio" else "less"
        return f"that mean {relation} the true mean of arm {finding.versus!r}"

    def _reward(self) -> str:
        given = self.inputs
        part = {None: "common value", "max": "greatest", "sum": "sum"}[given.per_unit]
        rows = f" A unit counts once, and its reward is the {part} of its rows." * self._by_unit
        if given.range is None:
            return f"A reward is 0 or 1.{rows}"
        where = f"the range from {given.range[0]} to {given.range[1]}"
        if given.clip:
            return f"The means are of rewards that are clipped to {where}.{rows}"
        return f"A reward lies in {where}.{rows}"

    @property
    def _by_unit(self) -> bool:
        return self.data is not None and "unit" in self.data.columns

    def assumptions(self) -> list[Assumption]:
        given, item = self.inputs, "unit" if self._by_unit else "row"
        where = "0 or 1" if given.range is None else "in the range"
        possible = "" if given.clip else f" Every possible reward is {where}."
        tuning = ["the control"] + ["the range"] * bool(given.range)
        tuning += ["the planned size"] * (given.planned is not None)
        found = [
            Assumption(
                f"Each {item}'s reward is a fresh draw from its arm's distribution, which does not "
                f"change over time. A reward is final once it is counted.{possible}",
                "Users are assigned at random, none is counted twice, and no outcome is pending.",
            ),
            Assumption(
                f"The test has just these {len(given.labels())} arms, and none that lacks a row so "
                f"far is left out. They, {', '.join(tuning)} and the confidence were fixed before "
                f"the first {item}, and no {item} since then is left out.",
                "No variant was added or dropped, no option was changed after a look, and the data "
                "go back to the start of the test.",
            ),
        ]
        promise = Assumption(
            f"The number of {item}s was fixed beforehand, their split did not depend on the "
            "rewards, and this is the only look at the test.",
            "You did not stop because the result looked good, and will not go on if it does not.",
        )
        return found + [promise] * given.once

    def notes(self) -> list[str]:
        given, level = self.inputs, percent(self.inputs.confidence)
        notes = [self.gate(), *map(self._forecast, self.estimated_rows)]
        if "undecided" in self.decisions.values():
            notes.append(
                "Undecided does not mean equal."
                + " To show that a difference is too small to matter, give --margin."
                * (given.margin is None)
            )
            if not (given.once or given.planned or given.range) and self._largest_arm < _SMALL:
                notes.append(
                    "The default is tuned for thousands of rows an arm. For a smaller test, give "
                    "--planned from its first look on."
                )
        notes += [
            f"There is no ratio for {self._arm(each.group or '')}, since the control's mean is not "
            "shown to be positive."
            for each in self.findings
            if each.lower is None
        ]
        notes.append(
            f"The confidence belongs to the method: in at least {level} of tests of this size, "
            "every finding is right. A second look would void that."
            if given.once
            else "The confidence belongs to the method, however often you look and however you "
            f"split the traffic: in at least {level} of tests, no finding is ever wrong."
        )
        return list(filter(None, notes))

    @property
    def _largest_arm(self) -> int:
        return max(arm.count for arm in self.inputs.rewards())

    def _forecast(self, label: str) -> str:
        rows, items = self.estimated_rows[label], "units" if self._by_unit else "rows"
        if rows is None:
            return (
                f"There is no estimate of the {items} that would decide {self._arm(label)}: an "
                "arm has none, or the averages are too close."
            )
        more = f"about {rows:,} more {items}"
        return (
            f"An estimate, not checked: {f'a new test with {more}' if self.inputs.once else more} "
            f"in all would decide {self._arm(label)}, if the averages stay as they are. It can "
            "be far off, most of all when they are close."
        )

    def status(self) -> Status:
        if self.requirements() or {*self.decisions.values()} != {"undecided"}:
            return super().status()
        return "undecided"

    def headline(self) -> str:
        verdicts = [self._verdict(label) for label in self.inputs.labels()[1:]]
        level = f"That holds with {percent(self.inputs.confidence)} confidence."
        return " ".join(filter(None, [self.gate(), *verdicts, level]))

    def _verdict(self, label: str) -> str:
        control = self.inputs.labels()[0]
        means = [self.finding("mean", each) for each in (label, control)]
        arm, other = self._arm(label), self._arm(control)
        ours, theirs = (self.line(each).cells()[0] for each in means)
        first = arm if self.inputs.arms else arm.capitalize()
        if (decision := self.decisions[label]) != "undecided":
            relation = "within the margin of" if decision == "equivalent" else f"{decision} than"
            seen = f", {ours} to {theirs}" if ours and theirs else ""
            verdict = f"{first} is {relation} {other}{seen}."
        elif means[0].estimate is None or means[1].estimate is None:
            verdict = f"No winner yet: {other if ours else arm} has no rows."
        else:
            lead = means[0].estimate - means[1].estimate
            relation = "leads" if lead > 0 else "trails" if lead < 0 else "is level with"
            verdict = f"No winner yet: {arm} {relation} {other}, {ours} to {theirs}."
        difference = self.line(self.finding("mean", label, control)).cells()[1]
        return f"{verdict} The true difference is {difference}."

    def _arm(self, label: str) -> str:
        return named(label) if self.inputs.arms else f"arm {label}"

    def line(self, finding: Finding) -> Line:
        given, label = self.inputs, finding.group or ""
        arm, control = self._arm(label), self._arm(given.labels()[0])
        values = finding.estimate, finding.lower, finding.upper
        if finding.metric == "ratio":
            return Line(f"Ratio to {control}", arm, *values, "number", (Fraction(1),))
        if finding.versus is None:
            count = next(each.count for each in given.rewards() if each.label == label)
            name = f"{arm}, {count:,} {'units' if self._by_unit else 'rows'}"
            if given.range:
                return Line("Mean reward", name, *values, "number")
            return Line("Success rate", name, *values)
        margin, verdict = _margin(given), self.decisions[label]
        return Line(
            f"Difference from {control}",
            arm,
            *values,
            "number" if given.range else "points",
            (Fraction(0),) if margin is None else (Fraction(0), -margin, margin),
            verdict,
            "undecided" if verdict == "undecided" else "shown",
        )


def experiment(
    arms: Iterable[object] | None = None,
    rewards: Iterable[NumberLike] | None = None,
    *,
    control: object = None,
    successes: Iterable[NumberLike] | None = None,
    trials: Iterable[NumberLike] | None = None,
    variants: Iterable[object] | None = None,
    range: tuple[NumberLike, NumberLike] | None = None,
    clip: bool = False,
    units: Iterable[object] | None = None,
    per_unit: Literal["max", "sum"] | None = None,
    planned: int | None = None,
    once: bool = False,
    margin: NumberLike | None = None,
    split: Iterable[NumberLike] | None = None,
    confidence: NumberLike = CONFIDENCE,
    require: Iterable[str] | None = None,
    literal: Iterable[object] = (),
    progress: OnProgress = no_progress,
) -> ExperimentCertificate:
    """Certify an A/B test, from each row's arm and reward, or from each arm's two counts.

    With counts, the first arm is the control. Rewards are 0 or 1 unless `range` is given.
    """
    return make(
        ExperimentCertificate,
        {"arm": arms, "reward": rewards, "unit": units},
        control=None if control is None else cell(control),
        successes=successes,
        trials=trials,
        variants=variants,
        range=range,
        clip=clip,
        per_unit=per_unit,
        planned=planned,
        once=once,
        margin=margin,
        split=split,
        confidence=confidence,
        require=require,
        literal=literal,
        progress=progress,
    )


def _margin(inputs: Observed) -> Fraction | None:
    return None if inputs.margin is None else Fraction(inputs.margin)


def _estimates(inputs: Observed) -> dict[Subject, Fraction | None]:
    averages = {a.label: Fraction(a.total) / a.count if a.count else None for a in inputs.rewards()}
    (control, base), *others = averages.items()
    found: dict[Subject, Fraction | None] = {Subject("mean", control): base}
    for label, mean in others:
        found[Subject("mean", label)] = mean
        gap = ratio = None
        if mean is not None and base is not None:
            gap, ratio = mean - base, mean / base if base > 0 else None
        found[Subject("mean", label, control)] = gap
        found[Subject("ratio", label, control)] = ratio
    return found
