"""Certificates with many findings that hold at once, and the requirements that gate them."""

import operator
import re
from abc import abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction
from typing import Annotated, Any, NamedTuple, Self

from pydantic import AfterValidator, Field, model_validator

from formal.certify.certificate import Certificate
from formal.certify.options import Option
from formal.certify.words import Line, Status, estimate_of, named, percent
from formal.data.decimals import Exact, exact
from formal.data.errors import InputError, listing, shown
from formal.data.labels import key
from formal.data.record import Number, Record

BASELINE = "baseline"
"""The `versus` of a paired gain."""

_COMPARE = {">=": operator.ge, ">": operator.gt, "<=": operator.le, "<": operator.lt}
_SIGNS = {">=": "at least", ">": "above", "<=": "at most", "<": "below"}
_REQUIREMENT = re.compile(
    r"(?P<size>\|)?(?:(?P<relation>gap|gain)\()?(?P<metric>\w+)(?::(?P<label>[^\[]+?))?"
    r"(?:\[(?P<group>.+)\])?(?(relation)\))(?(size)\|)"
    r"\s*(?P<sign>[<>]=?)\s*(?P<bound>[^\s%<>]+)\s*(?P<percent>%)?"
)


class Subject(NamedTuple):
    """What a finding is about."""

    metric: str
    group: str | None = None
    versus: str | None = None
    """A group that this one is compared with, or `BASELINE`."""
    label: str | None = None
    """The class, where a metric is given for each."""

    def __str__(self) -> str:
        label = "" if self.label is None else f" of the class {named(self.label)}"
        group = "" if self.group is None else f" in {named(self.group)}"
        versus = "" if self.versus is None else f" versus {named(self.versus)}"
        return f"{self.metric}{label}{group}{versus}"


class Finding(Record):
    """An interval for one true quantity. An end that is None is unbounded."""

    metric: str
    group: str | None = None
    versus: str | None = None
    label: str | None = None
    estimate: Number | None
    """The sample's own value, which the kernel does not check. None where it has none."""
    lower: Number | None
    upper: Number | None

    @property
    def subject(self) -> Subject:
        """What it is about."""
        return Subject(self.metric, self.group, self.versus, self.label)


@dataclass(frozen=True)
class Requirement:
    """Such as `recall>=0.6`, `recall[*]>=0.5`, `|gap(fpr[b])|<=0.1` or `gain(accuracy)>0`."""

    text: str
    metric: str
    label: str | None
    group: str | None
    relation: str | None
    size: bool
    sign: str
    bound: Exact

    @classmethod
    def of(cls, text: str) -> Self:
        """Read one."""
        found = _REQUIREMENT.fullmatch(text.strip())
        if not found or (found["size"] and found["sign"].startswith(">")):
            raise InputError(
                f"{shown(text)} is no requirement. Write one such as 'recall>=0.6', "
                "'recall[*]>=0.5', '|gap(fpr)|<=0.1' or 'gain(accuracy)>0', in quotes."
            )
        bound = exact(found["bound"] + ("e-2" if found["percent"] else ""))
        label, group, relation = found["label"], found["group"], found["relation"]
        size = bool(found["size"])
        return cls(
            text, found["metric"].lower(), label, group, relation, size, found["sign"], bound
        )

    def among(self, findings: list[Finding]) -> list[Finding]:
        """Those that it is about. With no group it is about all rows, or else about every group."""

        def relation(finding: Finding) -> str | None:
            if finding.versus is None or finding.metric == "ratio":
                return None
            return "gain" if finding.group is None else "gap"

        def same(wanted: str | None, label: str | None) -> bool:
            return wanted is None or (label is not None and key(wanted) in ("*", key(label)))

        found = [
            each
            for each in findings
            if (each.metric, relation(each)) == (self.metric, self.relation)
            if same(self.label, each.label) and same(self.group, each.group)
        ]
        return [each for each in found if each.group is None] or found

    def shown_by(self, finding: Finding) -> bool:
        """Whether every value in the proved interval meets it."""
        lower, upper = finding.lower, finding.upper
        ends = [lower] if self.sign.startswith(">") else [upper]
        if self.size:
            ends.append(None if lower is None else Exact(lower.copy_negate()))
        return all(end is not None and _COMPARE[self.sign](end, self.bound) for end in ends)

    def require_scale(self, extent: tuple[Decimal, Decimal] | None) -> None:
        """Refuse a bound in other units than its finding's, which could pass whatever the data."""
        if extent is None:
            if self.text.endswith("%"):
                raise InputError(f"In {shown(self.text)}, write the ratio itself, such as 1.05.")
        elif self.text.endswith("%") and extent[1] != 1:
            raise InputError(f"In {shown(self.text)}, write the bound in the values' own units.")
        elif not extent[0] <= self.bound <= extent[1]:
            raise InputError(
                f"The bound of {shown(self.text)} is outside the possible values, {extent[0]} to "
                f"{extent[1]}. For a share, write 5% or 0.05."
            )

    def marks(self) -> tuple[Fraction, ...]:
        """Where a plot shows it."""
        return (Fraction(self.bound), -Fraction(self.bound))[: 1 + self.size]


Require = Annotated[
    list[Annotated[str, AfterValidator(lambda text: Requirement.of(text).text.strip())]],
    Option(
        "RULE",
        "What the proved bounds must show, such as 'recall>=0.6'. If they do not, exit with 3.",
        repeat=True,
    ),
    Field(default_factory=list, max_length=1000),
]


class Findings(Certificate):
    """A kind whose `Options` have `require: Require`, and whose search gives `findings`."""

    findings: list[Finding]

    @abstractmethod
    def estimates(self) -> Mapping[Subject, Fraction | None]:
        """The findings that the inputs call for, in order, each with the sample's own value."""

    @abstractmethod
    def line(self, finding: Finding) -> Line:
        """A finding's row of the table, but for its requirements."""

    @model_validator(mode="after")
    def _called_for(self) -> Self:
        if [each.subject for each in self.findings] != list(self.estimates()):
            raise InputError("the findings are not those that the inputs call for")
        for requirement in self.requirements():
            if not requirement.among(self.findings):
                raise InputError(
                    f"The requirement {shown(requirement.text)} is about none of the findings: "
                    f"{listing([each.subject for each in self.findings])}."
                )
            for finding in requirement.among(self.findings):
                requirement.require_scale(self.extent(finding))
        return self

    def extent(self, finding: Finding) -> tuple[Decimal, Decimal] | None:
        """The least and the greatest value that a finding could have, if it is bounded."""
        low, high = getattr(self.inputs, "range", None) or (Decimal(0), Decimal(1))
        if finding.metric == "ratio":
            return None
        return (low, high) if finding.versus is None else (low - high, high - low)

    def finding(
        self,
        metric: str,
        group: str | None = None,
        versus: str | None = None,
        label: str | None = None,
    ) -> Finding:
        """One finding, by what it is about."""
        return {each.subject: each for each in self.findings}[Subject(metric, group, versus, label)]

    def requirements(self) -> list[Requirement]:
        """Those that were stored with it."""
        inputs: Any = self.inputs
        return list(map(Requirement.of, inputs.require))

    def unmet(self) -> list[tuple[Requirement, Finding]]:
        """Each requirement that a finding's interval does not show, with that finding."""
        return [
            (requirement, finding)
            for requirement in self.requirements()
            for finding in requirement.among(self.findings)
            if not requirement.shown_by(finding)
        ]

    def gate(self) -> str:
        """The verdict on the requirements, for the headline and the notes. Empty with none."""
        if unmet := self.unmet():
            missed = "; ".join(f"{rule.text!r} for {finding.subject}" for rule, finding in unmet)
            return f"A requirement is not met: the bounds do not show {missed}."
        rules = ", ".join(repr(each.text) for each in self.requirements())
        return f"All that was required is met: {rules}." if rules else ""

    def status(self) -> Status:
        return "unmet" if self.unmet() else "shown"

    def lines(self) -> list[Line]:
        lines = {each.subject: self.line(each) for each in self.findings}
        for rule in self.requirements():
            for finding in rule.among(self.findings):
                line, met = lines[finding.subject], rule.shown_by(finding)
                bound = str(rule.bound) if line.unit == "number" else percent(rule.bound)
                bound = bound.replace("%", " points") if line.unit == "points" else bound
                wanted = f"within ±{bound}" if rule.size else f"{_SIGNS[rule.sign]} {bound}"
                verdict = f"required {wanted}: {'met' if met else 'not met'}"
                lines[finding.subject] = replace(
                    line,
                    marks=line.marks + rule.marks(),
                    verdict="; ".join(filter(None, [line.verdict, verdict])),
                    status=line.status if met else "unmet",
                )
        return list(lines.values())

    def discrepancies(self) -> list[str]:
        estimates = self.estimates()
        return [
            f"the estimate of {each.subject}"
            for each in self.findings
            if each.estimate != estimate_of(estimates[each.subject])
        ]

    def bounds(self) -> Mapping[str, object]:
        others = {name: value for name, value in super().bounds().items() if name != "findings"}
        return others | {
            f"the {end} end of {each.subject}": getattr(each, end)
            for each in self.findings
            for end in ("lower", "upper")
        }
