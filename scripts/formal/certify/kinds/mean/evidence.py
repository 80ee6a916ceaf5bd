"""Why each interval holds, as a certificate stores it, and the Lean text of the whole claim."""

from typing import Annotated, Literal

from pydantic import Field

from formal.certify.findings import Finding
from formal.certify.groups import code, lean_ends, lean_list, lean_scope, parts
from formal.certify.kinds.mean.inputs import Inputs, Sums
from formal.certify.staircase import OneRate, TwoRates
from formal.certify.terms import STEP, THEOREM, docstring, lean_rat
from formal.data.record import Number, Record


class Bets(Record):
    """The bets against both ends have won. For a gap, they have for each group's interval."""

    by: Literal["bets"] = "bets"
    groups: tuple[tuple[Number, Number], tuple[Number, Number]] | None = None

    def lean(self) -> str:
        """A term of type `Mean.Evidence`."""
        terms = [f"({lean_rat(low)}, {lean_rat(high)})" for low, high in self.groups or ()]
        return f".twoBets {' '.join(terms)}" if terms else ".bets"


Evidence = Annotated[OneRate | TwoRates | Bets, Field(discriminator="by")]


def _sums(sums: Sums) -> str:
    return f"⟨{sums.count}, {lean_rat(sums.total)}, {lean_rat(sums.squares)}⟩"


def lean_text(inputs: Inputs, findings: list[Finding], evidence: list[Evidence]) -> str:
    """The question, the summary, a theorem for each part of the findings, and the claim."""
    about = f"question (reference := {code(inputs.reference_group)}) summary"
    theorems, stated = [], [f"⟨{lean_scope(each)}, {lean_ends(each)}⟩" for each in findings]
    for i, part in enumerate(parts(findings)):
        pairs = zip(stated[part], evidence[part], strict=True)
        shown = lean_list(f"({finding}, {why.lean()})" for finding, why in pairs)
        theorems.append(
            f"theorem accepted{i} : Mean.Accepts {about} {shown} :=\n"
            f"  by decide +kernel\n{STEP}\n\n"
        )
    proof = " |>.append ".join(f"(Mean.sound (ℝ := ℝ) accepted{i})" for i in range(len(theorems)))
    listed = [(code(label), sums) for label, sums in inputs.groups] or [(code(None), inputs.values)]
    groups = lean_list(f"({number}, {_sums(sums)})" for number, sums in listed)
    differences = inputs.differences or Sums.of(count=inputs.values.count, total=0, squares=0)
    ends = "none" if inputs.binary else f"some ({', '.join(map(lean_rat, inputs.ends))})"
    meaning = (
        "All the findings hold at once, with the question's confidence. `Mean.Claim` says how. "
        "A group is the number whose bytes, after a leading 1, are its label."
    )
    return f"""set_option maxRecDepth 100000

def question : Mean.Question where
  range := {ends}
  grouped := {str(bool(inputs.groups)).lower()}
  paired := {str(bool(inputs.differences)).lower()}
  confidence := {lean_rat(inputs.confidence)}

noncomputable def summary : Mean.Summary := ⟨{_sums(inputs.values)}, {groups},
  {_sums(differences)}⟩

{"".join(theorems)}{docstring(meaning)}
theorem {THEOREM} : Mean.Claim ℝ {about} {lean_list(stated)} :=
  {proof}"""
