"""Why each interval holds, as a certificate stores it, and the Lean text of the whole claim."""

from typing import Annotated, Literal

from pydantic import Field

from formal.certify.findings import Finding
from formal.certify.groups import code, lean_ends, lean_list, lean_scope, parts
from formal.certify.kinds.metrics.inputs import Inputs
from formal.certify.staircase import OneRate, Rate, TwoRates
from formal.certify.terms import STEP, THEOREM, docstring, lean_rat
from formal.data.record import Number, Record


class Range(Record):
    """The interval is the whole range."""

    by: Literal["range"] = "range"

    def lean(self) -> str:
        """A term of type `Metrics.Evidence`."""
        return ".range"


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


def _optional(label: str | None) -> str:
    return "none" if label is None else f"some {code(label)}"


def _finding(finding: Finding, positive: str | None) -> str:
    subject = f"⟨.{finding.metric}, {code(finding.label or positive)}, {lean_scope(finding)}⟩"
    return f"⟨{subject}, {lean_ends(finding)}⟩"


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
    return f"⟨{lean_list(table)},\n  {lean_list(pairs)},\n  {lean_list(errors)}⟩"


def _seen(inputs: Inputs) -> str:
    """The groups, the labels and the predictions, each in the order of the table."""
    rows = ((cell.group, cell.label, cell.prediction) for cell in inputs.table)
    columns = map(dict.fromkeys, zip(*rows, strict=True))
    return "⟨" + ", ".join(f"[{', '.join(map(code, each))}]" for each in columns) + "⟩"


def lean_text(inputs: Inputs, findings: list[Finding], evidence: list[Evidence]) -> str:
    """The question, the summary, a theorem for each part of the findings, and the claim.

    With a model, it follows the text that proves `predicted`.
    """
    about = f"question (reference := {code(inputs.reference_group)}) sample"
    theorems = []
    most = min(8, 1 + 8000 // len(inputs.table))  # the kernel keeps each pass over the table
    for i, part in enumerate(parts(findings, most)):
        stated = lean_list(_finding(each, inputs.positive_class) for each in findings[part])
        shown = lean_list(each.lean() for each in evidence[part])
        theorems.append(
            f"noncomputable def findings{i} : List Metrics.Finding := {stated}\n\n"
            f"theorem shown{i} : Metrics.showsAll {about} listed findings{i} {shown} :=\n"
            f"  by decide +kernel\n{STEP}\n\n"
        )
    meaning = (
        "All the findings hold at once, with the question's confidence. `Metrics.Claim` says how. "
        "A group or a class is the number whose bytes, after a leading 1, are its label."
    )
    every = "[]" + "".join(f" ++ findings{i}" for i in range(len(theorems)))
    accepted = "accepted" + "".join(f" |>.append shown{i}" for i in range(len(theorems)))
    claim, proof = "Metrics.Claim ℝ", f"Metrics.sound ({accepted})"
    if inputs.model:
        meaning += " The predictions are the model's on the table: see `Metrics.OfModel.Claim`."
        claim = "Metrics.OfModel.Claim ℝ model classes table"
        proof = f"Metrics.OfModel.sound predicted ({proof}) (by decide +kernel)"
    return f"""def question : Metrics.Question where
  metrics := [{", ".join(f".{each}" for each in inputs.measured)}]
  positive := {_optional(inputs.positive_class)}
  grouped := {str(bool(inputs.groups)).lower()}
  paired := {str(inputs.paired).lower()}
  confidence := {lean_rat(inputs.confidence)}

noncomputable def sample : Metrics.Summary := {_summary(inputs)}

def listed : Metrics.Seen := {_seen(inputs)}

theorem accepted : Metrics.Accepts {about} listed [] [] := by decide +kernel

{"".join(theorems)}{docstring(meaning)}
theorem {THEOREM} : {claim} {about}
    ({every}) :=
  {proof}"""
