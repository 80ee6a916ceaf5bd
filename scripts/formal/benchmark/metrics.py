"""How wide the intervals of `metrics` and `mean` are, and how often they cover."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from numpy.typing import NDArray
from scipy import special, stats

from formal.benchmark.meters import command_seconds
from formal.certify.findings import BASELINE, Subject
from formal.certify.groups import ends
from formal.certify.kinds.mean import MeanCertificate
from formal.certify.kinds.metrics.inputs import Inputs, Options
from formal.certify.kinds.metrics.search import search
from formal.certify.kinds.metrics.summary import summarise
from formal.certify.source import Source
from formal.lean.lake import OnProgress, no_progress
from formal.lean.library import ready
from formal.numerics._arguments import Array

ROWS = 16_281
"""As many as the test set of the Adult data has."""

_Z = float(stats.norm.isf(0.025))

Interval = tuple[float, float]
Pair = tuple[Interval, Interval]
"""The certificate's interval, and the usual one."""
Counts = dict[tuple[str | None, str, str | None], int]
"""By group, prediction and baseline, where each label is 1."""


@dataclass(frozen=True)
class Comparison:
    """One finding of a 95% certificate, whose other findings are paid for."""

    name: str
    usual: str
    width: float
    """The mean width, over the usual method's."""
    target: float | None
    coverage: float
    usual_coverage: float
    runs: int | None
    """None if the means are exact."""


@dataclass(frozen=True)
class MetricsFigures:
    """The comparisons, and the time of a default report with two groups and a baseline."""

    comparisons: list[Comparison]
    rows: int
    seconds: float


def measure_metrics(progress: OnProgress = no_progress, runs: int = 1000) -> MetricsFigures:
    """Seeded simulations of so many runs each, and one whole command."""
    progress("Simulating metrics", 0, None)
    comparisons = list(compare(runs))
    progress("Certifying: metrics", 0, None)
    return MetricsFigures(comparisons, ROWS, _seconds())


def compare(runs: int) -> Iterator[Comparison]:
    """The widths and the coverage. The search alone finds them, without the kernel."""
    rng = np.random.default_rng(0)

    def simulated(
        name: str, usual: str, target: float | None, truth: float, draw: Callable[[], Pair]
    ) -> Comparison:
        width, *coverage = _means([draw() for _ in range(runs)], np.ones(runs), truth)
        return Comparison(name, usual, width, target, coverage[0], coverage[1], runs)

    for size, rate in (169, 0.98), (3846, 0.65):
        mass = stats.binom.pmf(np.arange(size + 1), size, rate)
        likely = np.flatnonzero(mass > 1e-9)
        width, ours, theirs = _means([_rate(int(x), size) for x in likely], mass[likely], rate)
        name = f"A rate of {rate} in {size:,} rows"
        yield Comparison(name, "bootstrap", width, None, ours, theirs, None)
    for n, p, m, q in (1514, 0.42, 1281, 0.22), (9000, 0.1, 1000, 0.12), (50, 0.1, 50, 0.3):
        name = f"A gap: {p} in {n:,} rows, {q} in {m:,}"
        yield simulated(name, "Newcombe", 1.55, p - q, partial(_gap, rng, (n, m), (p, q)))
    for n, win, loss in (ROWS, 0.04, 0.018), (1000, 0.06, 0.045), (169, 0.07, 0.02):
        name = f"A gain: {win} won and {loss} lost in {n:,} rows"
        yield simulated(name, "Wald", 1.6, win - loss, partial(_gain, rng, n, win, loss))
    name = "The first gap, among the 23 findings of a default report"
    yield simulated(
        name, "Newcombe", None, 0.2, partial(_gap, rng, (1514, 1281), (0.42, 0.22), report=True)
    )
    name = "The first gain, in such a report"
    yield simulated(name, "Wald", None, 0.022, partial(_gain, rng, ROWS, 0.04, 0.018, report=True))
    area = float(stats.norm.cdf(math.sqrt(2)))
    yield simulated(f"An AUC of {area:.2f}: 250 in 1,000", "DeLong", None, area, partial(_auc, rng))
    yield simulated("A Brier score of 1/6 in 1,000 rows", "t", None, 1 / 6, partial(_brier, rng))
    for size, shape, target in (44_700, (0.25, 2.25), 1.75), (500, (8, 2), None):
        name = f"A mean of {size:,} values from Beta{shape}"
        yield simulated(name, "t", target, shape[0] / sum(shape), partial(_mean, rng, size, shape))


def _means(pairs: list[Pair], weights: Array, truth: float) -> tuple[float, float, float]:
    """The ratio of the mean widths, and each method's coverage."""
    lower, upper = np.moveaxis(np.array(pairs), -1, 0)
    widths = np.average(upper - lower, axis=0, weights=weights)
    ours, theirs = np.average((lower <= truth) & (truth <= upper), axis=0, weights=weights)
    return float(widths[0] / widths[1]), float(ours), float(theirs)


def _found(subject: Subject, **summary: object) -> Interval:
    alone = {"metrics": [subject.metric], "pairs": [], "errors": [], "varied_units": None}
    finding, _ = search(Inputs.read(alone | summary), subject)
    lower, upper = ends(finding)
    return float(lower), float(upper)


def _accuracy(subject: Subject, counts: Counts, *, report: bool = False) -> Interval:
    """A report has the default metrics, groups and a baseline."""
    table = [
        (group or ("a" if report else None), "1", new, old or ("1" if report else None), rows)
        for (group, new, old), rows in counts.items()
        if rows
    ]
    return _found(subject, table=table, metrics=[] if report else ["accuracy"])


def _rate(hits: int, size: int) -> Pair:
    ours = _accuracy(Subject("accuracy"), {(None, "1", None): hits, (None, "0", None): size - hits})
    lower, upper = stats.binom.ppf([0.025, 0.975], size, hits / size) / size
    return ours, (lower, upper)


def _gap(
    rng: np.random.Generator,
    sizes: tuple[int, int],
    rates: tuple[float, float],
    *,
    report: bool = False,
) -> Pair:
    (n, m), (x, y) = sizes, rng.binomial(sizes, rates).tolist()
    counts: Counts = {("b", "1", None): x, ("b", "0", None): n - x}
    counts |= {("a", "1", None): y, ("a", "0", None): m - y}
    ours = _accuracy(Subject("accuracy", "b", "a"), counts, report=report)
    a, b = (stats.binomtest(*each).proportion_ci(method="wilson") for each in ((x, n), (y, m)))
    below, above = math.hypot(x / n - a[0], b[1] - y / m), math.hypot(a[1] - x / n, y / m - b[0])
    return ours, (x / n - y / m - below, x / n - y / m + above)


def _gain(
    rng: np.random.Generator, n: int, win: float, loss: float, *, report: bool = False
) -> Pair:
    wins, losses, ties = rng.multinomial(n, [win, loss, 1 - win - loss]).tolist()
    counts: Counts = {(None, "1", "0"): wins, (None, "0", "1"): losses, (None, "1", "1"): ties}
    ours = _accuracy(Subject("accuracy", None, BASELINE), counts, report=report)
    gain = (wins - losses) / n
    return ours, _normal(gain, ((wins + losses) / n - gain**2) / n)


def _normal(estimate: float, variance: float) -> Interval:
    return estimate - _Z * math.sqrt(variance), estimate + _Z * math.sqrt(variance)


def _of_scores(metric: str, labels: NDArray[np.bool_], scores: Array) -> Interval:
    cells = {"label": list(map(str, labels)), "score": [f"{each:.6f}" for each in scores]}
    summary = summarise(Options.of(metrics=[metric]), Source.of_cells(cells))
    return _found(Subject(metric), **summary)


def _auc(rng: np.random.Generator) -> Pair:
    labels = np.arange(1000) % 4 == 0
    scores = rng.normal(2 * labels)
    wins = scores[labels, None] > scores[~labels]
    variance = sum(wins.mean(axis).var(ddof=1) / wins.shape[1 - axis] for axis in (0, 1))
    return _of_scores("auc", labels, scores), _normal(float(wins.mean()), float(variance))


def _brier(rng: np.random.Generator) -> Pair:
    scores = rng.random(1000)
    labels = rng.random(1000) < scores
    return _of_scores("brier", labels, scores), _student((scores - labels) ** 2)


def _student(values: Array) -> Interval:
    lower, upper = stats.t.interval(0.95, values.size - 1, values.mean(), stats.sem(values))
    return lower, upper


def _mean(rng: np.random.Generator, size: int, shape: tuple[float, float]) -> Pair:
    values = rng.beta(*shape, size)
    sums = {"count": size, "total": Fraction(values.sum()), "squares": Fraction((values**2).sum())}
    given = MeanCertificate.Inputs.of(
        range=[0, 1], values=sums, groups=[], differences=None, by_unit=False
    )
    lower, upper = ends(MeanCertificate.found(given, None).findings[0])
    return (float(lower), float(upper)), _student(values)


def _seconds() -> float:
    ready(["Formal.Certificate.Metrics.Results"])
    rng = np.random.default_rng(0)
    group, signal = rng.random(ROWS) < 2 / 3, rng.normal(-2, 2.5, ROWS)
    label = rng.random(ROWS) < special.expit(signal)
    rows = np.c_[group, label, signal > 0, signal + rng.normal(size=ROWS) > 0]
    with TemporaryDirectory() as name:
        np.savetxt(Path(name, "rows.csv"), rows, "%d", ",", header="g,y,new,old", comments="")
        options = "rows.csv --label y --prediction new --group g --baseline old"
        return command_seconds(Path(name), "certify", "metrics", *options.split())
