"""Why each interval holds, as a certificate stores it, and the Lean text of the whole claim."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Literal

from pydantic import Field

from formal.certify.findings import Finding
from formal.certify.kinds.metrics.inputs import Inputs
from formal.certify.staircase import Blocks, Rate, Stairs, lean_blocks
from formal.certify.terms import STEP, THEOREM, docstring, lean_rat
from formal.data.labels import key
from formal.data.record import Number, Record

_PART = 8


class Range(Record):
    """The interval is the whole range."""

    by: Literal["range"] = "range"

    def lean(self) -> str:
        """A term of type `Metrics.Evidence`."""
        return ".range"


class OneRate(Record):
    """The exact binomial interval of the metric's rate."""

    by: Literal["rate"] = "rate"
    blocks: Blocks
    lower: Rate
    upper: Rate

    def lean(self) -> str:
        """A term of type `Metrics.Evidence`."""
        return f".rate {lean_blocks(self.blocks)} {lean_rat(self.lower)} {lean_rat(self.upper)}"


class TwoRates(Record):
    """A staircase for each end."""

    by: Literal["stairs"] = "stairs"
    below: Stairs
    above: Stairs

    def lean(self) -> str:
        """A term of type `Metrics.Evidence`."""
        return f".stairs {self.below.lean()}\n    {self.above.lean()}"


Exponent = Annotated[Number, Field(ge=0, le=100)]


class Scores(Record):
    """For one group or for two, the ends and, for the AUC, the exponents of Chernoff's bound."""

    by: Literal["scores"] = "scores"
    brackets: Annotated[
        list[tuple[Rate, Rate, Exponent, Exponent]], Field(min_length=1, max_length=2)
    ]

    def lean(self) -> str:
        """A term of type `Metrics.Evidence`."""
        terms = [f"⟨{', '.join(map(lean_rat, each))}⟩" for each in self.brackets]
        return f".{'scores' if len(terms) == 1 else 'twoScores'} {' '.join(terms)}"


Evidence = Annotated[Range | OneRate | TwoRates | Scores, Field(discriminator="by")]


def code(label: str | None) -> str:
    """A label's number in Lean: a byte 1, and then its text. No other row bears on it."""
    return "0" if label is None else f"0x1{key(label).encode(errors='surrogatepass').hex()}"


def _optional(label: str | None) -> str:
    return "none" if label is None else f"some {code(label)}"


def _listed(terms: Iterable[str]) -> str:
    return "[" + ",".join(f"\n  {term}" for term in terms) + "]"


def _finding(finding: Finding, positive: str | None) -> str:
    if finding.group is None:
        scope = ".all" if finding.versus is None else ".gain"
    elif finding.versus is None:
        scope = f".group {code(finding.group)}"
    else:
        scope = f".gap {code(finding.group)} {code(finding.versus)}"
    assert finding.lower is not None and finding.upper is not None
    subject = f"⟨.{finding.metric}, {code(finding.label or positive)}, {scope}⟩"
    return f"⟨{subject}, {lean_rat(finding.lower)}, {lean_rat(finding.upper)}⟩"


def _summary(inputs: Inputs) -> str:
    def about(group: str | None) -> str:
        return f"({code(inputs.positive_class)}, {_optional(group)})"

    table = (
        f"(⟨{code(group)}, {code(label)}, {code(prediction)}, {code(baseline)}⟩, {rows})"
        for group, label, prediction, baseline, rows in inputs.table
    )
    pairs = (f"({about(each.group)}, {lean_rat(each.total)})" for each in inputs.pairs)
    errors = (
        f"({about(each.group)}, "
        f"⟨{inputs.size(each.group)}, {lean_rat(each.total)}, {lean_rat(each.squares)}⟩)"
        for each in inputs.errors
    )
    return f"⟨{_listed(table)},\n  {_listed(pairs)},\n  {_listed(errors)}⟩"


def _seen(inputs: Inputs) -> str:
    """The groups, the labels and the predictions, each in the order of the table."""
    columns = (dict.fromkeys(cell[i] for cell in inputs.table) for i in range(3))
    return "⟨" + ", ".join(f"[{', '.join(map(code, each))}]" for each in columns) + "⟩"


def _parts(findings: list[Finding]) -> Iterator[slice]:
    """Runs of findings that each hold at most one gap or gain, since those cost the most."""
    start = 0
    for end, finding in enumerate(findings, 1):
        if finding.versus is not None or end in (start + _PART, len(findings)):
            yield slice(start, end)
            start = end


def lean_text(inputs: Inputs, findings: list[Finding], evidence: list[Evidence]) -> str:
    """The question, the summary, a theorem for each part of the findings, and the claim."""
    about = f"question (reference := {code(inputs.reference_group)}) summary"
    parts = []
    for i, part in enumerate(_parts(findings)):
        stated = _listed(_finding(each, inputs.positive_class) for each in findings[part])
        shown = _listed(each.lean() for each in evidence[part])
        parts.append(
            f"noncomputable def findings{i} : List Metrics.Finding := {stated}\n\n"
            f"theorem shown{i} : Metrics.showsAll {about} listed findings{i} {shown} :=\n"
            f"  by decide +kernel\n{STEP}\n\n"
        )
    meaning = (
        "All the findings hold at once, with the question's confidence. `Metrics.Claim` says how. "
        "A group or a class is the number whose bytes, after a leading 1, are its label."
    )
    every = "[]" + "".join(f" ++ findings{i}" for i in range(len(parts)))
    accepted = "accepted" + "".join(f" |>.append shown{i}" for i in range(len(parts)))
    return f"""set_option maxRecDepth 100000

def question : Metrics.Question where
  metrics := [{", ".join(f".{each}" for each in inputs.measured)}]
  positive := {_optional(inputs.positive_class)}
  grouped := {str(bool(inputs.groups)).lower()}
  paired := {str(inputs.paired).lower()}
  confidence := {lean_rat(inputs.confidence)}

noncomputable def summary : Metrics.Summary := {_summary(inputs)}

def listed : Metrics.Seen := {_seen(inputs)}

theorem accepted : Metrics.Accepts {about} listed [] [] := by decide +kernel

{"".join(parts)}{docstring(meaning)}
theorem {THEOREM} : Metrics.Claim ℝ {about}
    ({every}) :=
  Metrics.sound ({accepted})"""
