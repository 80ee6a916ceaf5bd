"""The report's pictures of the main results, computed by `formal.numerics`."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from formal.numerics import growth, vc
from formal.sanity.plots import two_panels

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def plot_growth_function(figure: Figure, rng: np.random.Generator) -> str:
    sizes = range(1, 11)
    points = range(sizes[-1])
    classes = {
        "rays": (2, [points[:end] for end in range(len(points) + 1)]),
        "intervals": (3, [points[start : end + 1] for start in points for end in points]),
    }
    for axes, (name, (n, sets)) in zip(two_panels(figure), classes.items(), strict=True):
        axes.plot(sizes, [2**r for r in sizes], ":", color="gray", label="$2^r$")
        axes.plot(sizes, [r**n + 1 for r in sizes], "C3--", label="$r^n + 1$")
        axes.plot(sizes, [growth.phi(n - 1, r) for r in sizes], "C2", label=r"$\Phi(n - 1, r)$")
        counts = [growth.growth_function(sets, points, r) for r in sizes]
        axes.plot(sizes, counts, "C0o", label="$m^S(r)$")
        axes.set(title=f"{name}, $n = {n}$", xlabel="sample size $r$", yscale="log")
        axes.legend()
    return (
        "The growth functions of rays and of intervals, counted over ten points on a line. Both "
        r"stay below the paper's $r^n + 1$, and meet the sharper $\Phi(n - 1, r)$."
    )


def plot_vc_bounds(figure: Figure, rng: np.random.Generator) -> str:
    delta, repeats, sizes = 0.05, 200, [30, 100, 300, 1000, 3000, 10000]
    observed = []
    for m in sizes:
        # For the losses 1{x ≤ a}, the deviation is greatest just below a point of the sample.
        samples = np.sort(rng.uniform(size=(repeats, m)))
        observed.append(np.quantile((samples - np.arange(m) / m).max(axis=1), 1 - delta))
    axes = figure.subplots()
    axes.loglog(sizes, [vc.vc_width(m, delta, 1) for m in sizes], "C3--", label="(10), as printed")
    axes.loglog(sizes, [vc.sharp_vc_width(m, delta, 1) for m in sizes], "C2", label="sharp bound")
    axes.loglog(sizes, observed, "C0o-", label="observed")
    axes.set(xlabel="sample size $m$", ylabel=r"$\sup_f \, (R[f] - R_{\mathrm{emp}}[f])$")
    axes.legend()
    return (
        rf"Thresholds on uniform data, of VC dimension 1. The bounds at $\delta = {delta}$, "
        rf"against the $1 - \delta$ quantile of the deviation in {repeats} samples of each size."
    )
