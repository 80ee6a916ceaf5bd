"""From the rows of an experiment to the sums of each arm's rewards. This is trusted."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from decimal import MAX_PREC, Decimal, localcontext

from formal.certify.bounded import in_range
from formal.certify.kinds.experiment.design import MAX_ARMS, Design, Rewards
from formal.certify.source import Source
from formal.data.errors import InputError, listing, shown
from formal.data.labels import key

Row = tuple[str, str]
"""An arm and a reward."""


def sums(design: Design, source: Source) -> list[Rewards]:
    """Of each arm, with the control first."""
    (arms,), (values,) = source.labels("arm"), source.numbers("reward")
    labels = _labels(design, sorted(set(arms)), source.columns["arm"].name)
    if design.per_unit and not source.has("unit"):
        raise InputError("--per-unit needs --unit.")
    rewards = {label: Counter[Decimal]() for label in labels}
    with localcontext(prec=MAX_PREC):
        rows = zip(arms, values, strict=True)
        counts = Counter(_units(design, source, rows) if source.has("unit") else rows)
        for (arm, value), times in counts.items():
            rewards[arm][_reward(design, source, value)] += times
        return [
            Rewards.of(
                label=label,
                count=seen.total(),
                total=sum(x * times for x, times in seen.items()),
                squares=sum(x * x * times for x, times in seen.items()),
            )
            for label, seen in rewards.items()
        ]


def _labels(design: Design, found: list[str], column: str) -> list[str]:
    """The control, then the others in the order of --variants, or else of their labels."""
    labels = found
    if design.variants is not None:
        named = {key(label): label.strip() for label in design.variants}
        if strays := [label for label in found if key(label) not in named]:
            raise InputError(f"The arm {shown(strays[0])} is none of the --variants.")
        labels = list((named | {key(label): label for label in found}).values())
    if not 2 <= len(labels) <= MAX_ARMS:
        raise InputError(
            f"From 2 to {MAX_ARMS} arms are needed, and the column {shown(column)} has "
            f"{len(labels)}: {listing(labels)}."
        )
    control = [label for label in labels if key(label) == key(design.control or "")]
    if not control:
        given = "Give" if design.control is None else f"{shown(design.control)} is no arm. Give"
        raise InputError(f"{given} --control with one of {listing(labels)}.")
    ordered = control + [label for label in labels if label not in control]
    if design.variants is not None and design.split is not None and ordered != labels:
        raise InputError("With --split, name the control first in --variants.")
    return ordered


def _units(design: Design, source: Source, rows: Iterable[Row]) -> Iterable[Row]:
    """One row for each unit."""
    arm_of, values_of = dict[str, str](), defaultdict[str, list[str]](list)
    column, units = source.columns["unit"], source.identifiers("unit")

    def refuse(unit: str, cause: str) -> InputError:
        return column.refuse(column.cells[units.index(unit)], f"the unit {shown(unit)} {cause}")

    for unit, (arm, value) in zip(units, rows, strict=True):
        if arm_of.setdefault(unit, arm) != arm:
            raise refuse(unit, f"is in two arms, {shown(arm_of[unit])} and {shown(arm)}.")
        values_of[unit].append(value)
    for unit, values in values_of.items():
        if design.per_unit == "sum":
            yield arm_of[unit], str(sum(map(Decimal, values)))
        elif design.per_unit == "max" or len(set(values)) == 1:
            yield arm_of[unit], max(values, key=Decimal)
        else:
            raise refuse(
                unit,
                f"has the rewards {listing(sorted(set(values)))}. Give --per-unit max for whether "
                "it ever converted, or --per-unit sum for its total.",
            )


def _reward(design: Design, source: Source, value: str) -> Decimal:
    try:
        return in_range(value, design.range, design.clip, "reward")
    except InputError as error:
        cause = str(error)
    if design.per_unit == "sum":
        raise InputError(f"A unit's total of {cause}")
    column = source.columns["reward"]
    raise column.refuse(column.cells[source.cells["reward"].index(value)], cause)
