"""How long the kernel takes to evaluate boosted trees, on synthetic rows of Adult's size."""

from fractions import Fraction
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from formal.benchmark.experiments import Figure
from formal.benchmark.meters import command_seconds, memory_samples
from formal.benchmark.metrics import ROWS
from formal.data.models import Classifier, save_model
from formal.data.models.building import Derived, Fit, Nodes, Score, Split, assembled
from formal.lean.lake import OnProgress, no_progress
from formal.lean.library import ready

_RANGES = {"age": 74, "weight": 1_500_000, "school": 16, "gain": 100_000, "loss": 4000, "hours": 99}
"""The columns are whole numbers, as Adult's six numeric ones are."""

_TREES, _LEAVES, _BINS = 100, 31, 80
"""LightGBM's defaults, with about 400 distinct tests, as it has when fitted on those columns."""


def measure_models(progress: OnProgress = no_progress, rows: int = ROWS) -> list[Figure]:
    """The whole command on so many rows, and on ten times as many."""
    rng, seconds = np.random.default_rng(0), []
    ready(["Formal.Certificate.Metrics.OfModel.Results"], progress)
    with TemporaryDirectory() as name, memory_samples() as memory:
        save_model(_boosted(rng), Path(name, "model.json"))
        for count in rows, 10 * rows:
            progress(f"Certifying: a model on {count:,} rows", 0, None)
            cells = rng.integers([2, *_RANGES.values()], size=(count, 1 + len(_RANGES)))
            header = ",".join(["y", *_RANGES])
            np.savetxt(Path(name, "rows.csv"), cells, "%d", ",", header=header, comments="")
            options = ["rows.csv", "--label", "y", "--model", "model.json"]
            seconds.append(command_seconds(Path(name), "certify", "metrics", *options))
    return [
        Figure(f"Seconds for {_TREES} trees of {_LEAVES} leaves on {rows:,} rows", seconds[0], 30),
        Figure("  ten times the rows, over that", seconds[1] / seconds[0], 12),
        Figure("  the most memory, in GB", max(memory) / 1e9, 3),
    ]


def _boosted(rng: np.random.Generator) -> Classifier:
    """Random trees, whose thresholds lie between the bins of each column."""
    features = [each.in_floats(single=False) for each in Derived.columns(len(_RANGES))]
    bins = [rng.choice(top, min(top, _BINS), replace=False) + 0.5 for top in _RANGES.values()]

    def tree(leaves: int) -> Nodes:
        if leaves == 1:
            return [Fraction(rng.normal(scale=0.05))]
        j, left = int(rng.integers(len(bins))), int(rng.integers(1, leaves))
        split = Split(features[j], "<=", Fraction(rng.choice(bins[j])), True)
        return [split, *tree(left), *tree(leaves - left)]

    fit = Fit([Score(trees=[tree(_LEAVES) for _ in range(_TREES)])])
    return assembled(fit, [0, 1], list(_RANGES), len(_RANGES))
