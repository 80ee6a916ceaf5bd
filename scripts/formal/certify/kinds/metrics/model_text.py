"""The Lean text that proves which counts a model's predictions have on the rows."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any

from formal.certify.columns import Digits, blocks_of, lean_formats, lean_list, lean_table
from formal.certify.errors import Rejected
from formal.certify.groups import code
from formal.certify.kinds.metrics.evaluation import Evaluation, effort
from formal.certify.kinds.metrics.inputs import Inputs
from formal.certify.kinds.metrics.modelled import evaluation
from formal.certify.kinds.metrics.plans import Cuts, Node, Ramp, Summand
from formal.certify.kinds.metrics.summary import rows_of
from formal.certify.source import Cells
from formal.certify.terms import JOIN, PART, STEP
from formal.certify.units import draw_lots
from formal.data.models.classifier import ARITHMETIC, Classifier, Step, Test, Tree, Weight

_THEOREM_EFFORT = 700
"""Of the terms that are checked together. The kernel keeps all it computes until a theorem ends."""

_MANY_NODES, _SMALL_THEOREM_EFFORT = 20_000, 200
"""A process also keeps the text of all its theorems, so a large model has smaller ones."""

_RECURRING = 3

_NUMBERS = """set_option linter.unusedVariables false

/-- The fraction `n / d`. Lean reads this form more quickly than a numeral. -/
noncomputable def plus (n d : Nat) : Rat := mkRat (.ofNat n) d

/-- The fraction `-n / d`. -/
noncomputable def minus (n d : Nat) : Rat := mkRat (Int.negOfNat n) d"""


def lean_predictions(model: Classifier, inputs: Inputs, cells: Cells) -> str:
    """Declares `model`, `classes`, `table`, and `predicted`, which is their `Model.Claim`."""
    found = evaluation(model, cells)
    kept, tags = _tagged(inputs, cells)
    columns = [replace(Digits.of_integers([0, *tags]), digits=tags)]
    columns += [replace(each, digits=[each.digits[i] for i in kept]) for each in found.columns]
    blocks = blocks_of(columns, found.bits, found.block_rows(len(inputs.table)))
    seen = [Counter(tags[rows.start : rows.stop]) for rows in blocks]
    values = [str([each[tag] for tag in range(len(inputs.table))]) for each in seen]

    zeros = [Tree.of(owner=k, nodes=[Fraction(0)]) for k in range(len(model.classes))]
    terms = [*model.terms, *zeros]
    runs = list(_runs(found, terms))
    indices = range(len(runs))
    counts = [
        f"({model.classes.index(str(each.prediction))}, {each.rows})" for each in inputs.table
    ]
    fixed = f"⟨{found.scale}, {found.total('offset')}, {found.total('slack')}⟩"
    checks = [
        f"{PART}\nnoncomputable def terms{k} : List (Nat × Model.Term) := "
        f"{lean_list(map(_term, terms[run]))}\n"
        f"theorem follows{k} : Model.followsAll formats {found.scale} terms{k} plans{k} :=\n"
        f"  by decide +kernel\n{STEP}\n\n"
        for k, run in enumerate(runs)
    ]
    follows = "".join(f"Model.followsAll_append follows{k} <| " for k in indices[:-1])
    return "\n\n".join(
        [
            _NUMBERS,
            *(
                f"noncomputable def f{j} : Model.Feature := "
                f"⟨nat_lit {each.input + 1}, [{', '.join(map(_step, each.steps))}]⟩"
                for j, each in enumerate(model.derived)
            ),
            lean_formats(columns),
            _plans(found.summands, runs),
            f"noncomputable def program : Model.Program := ⟨formats, {_joined('plans', indices)},\n"
            f"  {len(model.classes)}, {lean_list(counts)},\n"
            f"  {fixed}, {found.total('most')}, nat_lit {found.bits}⟩",
            "noncomputable abbrev summary := program.summary",
            _among_blocks(checks, lean_table(columns, blocks, "List Nat", values)),
            "/-- The model, whose terms and features are above. -/\n"
            f"noncomputable def model : Model.Classifier := "
            f"⟨{len(model.classes)}, {_joined('terms', indices)}⟩",
            "/-- The code of each of its classes. -/\n"
            f"def classes : List Nat := [{', '.join(map(code, model.classes))}]",
            "theorem predicted : Model.Claim model (Model.rows table) program.counts :=\n"
            f"  Model.sound (P := program) ({follows}follows{indices[-1]})\n"
            "    summaries (by decide +kernel)",
        ]
    )


def _tagged(inputs: Inputs, cells: Cells) -> tuple[list[int], list[int]]:
    """The rows that count, and the line of the table that each belongs to."""
    rows = rows_of(inputs, cells)
    places = draw_lots(rows, cells["unit"])[0] if "unit" in cells else list(range(len(rows)))
    chosen = [rows[place] for place in places]
    lines = {line[:4]: tag for tag, line in enumerate(inputs.table)}
    if {row[:4] for row in chosen} != lines.keys():
        raise Rejected("The table of counts is not that of the model's predictions on the rows.")
    return places, [lines[row[:4]] for row in chosen]


def _runs(found: Evaluation, terms: Sequence[Tree | Weight]) -> Iterator[slice]:
    """The terms of each theorem."""
    large = sum(len(tree.nodes) for tree in found.model.trees) > _MANY_NODES
    most = _SMALL_THEOREM_EFFORT if large else _THEOREM_EFFORT
    start, spent, seen = 0, 0.0, set[Test]()
    for end, term in enumerate(terms, 1):
        spent += effort(found.model, found.columns, term, seen)
        if spent > most or end == len(terms):
            yield slice(start, end)
            start, spent, seen = end, 0.0, set()


def _among_blocks(checks: Sequence[str], table: str) -> str:
    """Spread the theorems about the terms among the blocks, so that each process gets its share."""
    parts, _, rest = table.partition(JOIN)
    blocks = [PART + each for each in parts.split(PART)[1:]]
    placed = [
        ((k + 0.5) / len(own), part) for own in (checks, blocks) for k, part in enumerate(own)
    ]
    return "".join(part for _, part in sorted(placed)) + JOIN + rest


def _joined(name: str, indices: range) -> str:
    return " ++ (".join(f"{name}{k}" for k in indices) + ")" * indices[-1]


def _number(value: Fraction) -> str:
    name = "minus" if value < 0 else "plus"
    return f"({name} (nat_lit {abs(value.numerator)}) (nat_lit {value.denominator}))"


def _step(step: Step) -> str:
    optional = ["none" if each is None else f"(some {_number(each)})" for each in step.arguments]
    if step.name in ARITHMETIC:
        return f".{step.name} {_number(step.arguments[0] or Fraction(0))}"
    if step.name == "indicator":
        return f".indicator [{', '.join(optional)}]"
    return " ".join([f".{step.name}", *optional])


def _nested(nodes: Iterator[Any], forks: type, text: Callable[[Any], str]) -> str:
    node = next(nodes)
    sides = [_nested(nodes, forks, text) for _ in range(2 * isinstance(node, forks))]
    return f"({' '.join([text(node), *sides])})"


def _tree_node(node: Test | Fraction) -> str:
    if not isinstance(node, Test):
        return f"Model.Tree.leaf {_number(node)}"
    flags = f"{node.comparison == '<'} {node.missing}".lower()
    return f"Model.Tree.split (Model.Test.mk f{node.feature} {_number(node.threshold)} {flags})"


def _term(term: Tree | Weight) -> str:
    if isinstance(term, Weight):
        return f"(nat_lit {term.owner}, .weighted {_number(term.value)} f{term.feature})"
    return f"(nat_lit {term.owner}, .tree {_nested(iter(term.nodes), Test, _tree_node)})"


def _literals(*numbers: int) -> str:
    return " ".join(f"(nat_lit {each:#x})" for each in numbers)


def _plan_node(node: Node) -> str:
    if isinstance(node, Cuts):
        cuts = ", ".join(f"nat_lit {each}" for each in node.at)
        return f"Model.Plan.split {_literals(node.column)} [{cuts}]"
    if isinstance(node, Ramp):
        return f"Model.Plan.ramp {_literals(*node)}"
    return f"Model.Plan.leaf {_literals(node)}"


def _plans(summands: Sequence[Summand], runs: Sequence[slice]) -> str:
    """Declares the plans of each run. A node that recurs gets a name, which Lean reads faster."""
    uses = Counter(node for each in summands for node in each.nodes)
    names = {node: f"n{k}" for k, (node, count) in enumerate(uses.items()) if count >= _RECURRING}

    def summand(each: Summand) -> str:
        plan = _nested(iter(each.nodes), Cuts, lambda node: names.get(node) or _plan_node(node))
        return f".mk {_literals(each.owner, each.offset, each.slack, each.most)} {plan}"

    shared = [f"noncomputable def {name} := {_plan_node(node)}" for node, name in names.items()]
    lists = [lean_list(map(summand, summands[run])) for run in runs]
    own = [f"noncomputable def plans{k} : List Model.Summand := {x}" for k, x in enumerate(lists)]
    return "\n".join(shared + own)
