"""The findings of a metrics certificate, in words."""

from dataclasses import replace

from formal.certify.findings import Finding
from formal.certify.groups import NO_GAP, comparison_notes, ends, line_of, sign
from formal.certify.kinds.metrics.inputs import Inputs
from formal.certify.kinds.metrics.rates import OF_SCORES
from formal.certify.units import independence, lot_notes
from formal.certify.words import Assumption, Line, fixed_beforehand, named, percent

_NAMES = {
    "fpr": "false positive rate",
    "npv": "negative predictive value",
    "f1": "F1",
    "auc": "AUC",
    "brier": "Brier score",
}
_IN_HEADLINE = 3


def says_nothing(finding: Finding) -> bool:
    """Whether the interval is all that the value could be."""
    lower, upper = ends(finding)
    return lower <= (0 if finding.versus is None else -1) and upper >= 1


def _name(finding: Finding) -> str:
    label = "" if finding.label is None else f" of {named(finding.label)}"
    return _NAMES.get(finding.metric, finding.metric) + label


def _is_better(gain: Finding) -> bool:
    return sign(gain) == (-1 if gain.metric == "fpr" else 1)


def line(finding: Finding) -> Line:
    """A finding's row of the table."""
    found = line_of(finding, _name(finding), share=finding.metric not in OF_SCORES)
    if finding.metric in OF_SCORES:
        found = replace(found, section=f"{found.section}, from the scores")
    if finding.estimate is None:
        found = replace(found, verdict="no rows")
    elif finding.group is None and finding.versus is not None and sign(finding):
        found = replace(found, verdict="better" if _is_better(finding) else "worse")
    return replace(found, status="empty") if says_nothing(finding) else found


def _joined(items: list[str]) -> str:
    """The first few of some phrases."""
    if (more := len(items) - _IN_HEADLINE) > 1:
        items = [*items[:_IN_HEADLINE], f"{more} more"]
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def _counted(inputs: Inputs) -> str:
    return f"{inputs.size(None):,} {'rows' if inputs.varied_units is None else 'units'}"


def headline(inputs: Inputs, findings: list[Finding]) -> str:
    """The first metrics on all rows, and the gaps and gains that are shown."""
    overall = [each for each in findings if each.group is None and each.versus is None]
    values = [f"{_name(each)} is {line(each).cells()[1]}" for each in overall[:_IN_HEADLINE]]
    sentences = [f"With {percent(inputs.confidence)} confidence, the model's {_joined(values)}."]
    if inputs.positive is None and _uses_positive(inputs):
        sentences.append(f"The positive class is {named(inputs.positive_class or '')}.")
    gaps = [each for each in findings if each.group is not None and each.versus is not None]
    if gaps:
        apart = list(dict.fromkeys(_name(each) for each in gaps if sign(each)))
        sentences.append(f"The groups differ in {_joined(apart)}." if apart else NO_GAP)
    gains = [each for each in findings if each.group is None and each.versus is not None]
    for word, better in ("better", True), ("worse", False):
        if names := [_name(each) for each in gains if sign(each) and _is_better(each) == better]:
            sentences.append(f"The model is {word} than the baseline in {_joined(names)}.")
    if gains and not any(map(sign, gains)):
        sentences.append("No difference from the baseline is shown.")
    return " ".join(sentences)


def _uses_positive(inputs: Inputs) -> bool:
    return inputs.positive_class is not None and inputs.measured != ["accuracy"]


def claim(inputs: Inputs, findings: list[Finding]) -> str:
    """What is proved."""
    what = (
        f"the true {findings[0].metric} is between {findings[0].lower} and {findings[0].upper}"
        if len(findings) == 1
        else f"the true values of all {len(findings)} findings lie in their intervals at once"
    )
    positive = f" The positive class is {inputs.positive_class!r}." * _uses_positive(inputs)
    return (
        f"With {percent(inputs.confidence)} confidence, {what}, from {_counted(inputs)}.{positive}"
    )


def assumptions(inputs: Inputs) -> list[Assumption]:
    """What the claim needs of the world."""
    found = independence(inputs.varied_units)
    found.append(fixed_beforehand("The models, the number of rows and the options"))
    if inputs.positive is None and _uses_positive(inputs):
        found.append(
            Assumption(
                "There are no classes but 0 and 1, or false and true.",
                "The positive class was taken to be 1 for that reason. Or else give --positive.",
            )
        )
    return found


def notes(inputs: Inputs, findings: list[Finding]) -> list[str]:
    """How not to misread the findings."""
    found = [
        "The confidence belongs to the method: in at least "
        f"{percent(inputs.confidence)} of samples, no interval that it gives is wrong."
    ]
    if len(findings) > 1:
        found.append("The findings share the confidence, so fewer metrics give narrower intervals.")
    found += comparison_notes(findings)
    if any(each.estimate is None for each in findings):
        found.append(
            "A finding with no estimate has no rows in its denominator. Its interval holds the "
            "true value, if there is one."
        )
    return found + lot_notes(inputs.varied_units)
