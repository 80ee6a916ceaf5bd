"""A picture of each paper's main result, computed by `formal.numerics`."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any

import numpy as np

from formal.numerics import best_arm, growth, quasi_newton, vc, wasserstein

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def two_panels(figure: Figure) -> Any:
    """Side by side, or one above the other on a figure that is taller than it is wide."""
    tall = figure.get_figheight() > figure.get_figwidth()
    return figure.subplots(*((2, 1) if tall else (1, 2)))


def plot_best_arm(figure: Figure, rng: np.random.Generator) -> str:
    means = [0.5, 0.45, 0.43, 0.4]
    allocation = best_arm.optimal_allocation(means, "bernoulli")
    limit = best_arm.largest_level(means, "bernoulli")
    root = 1 / (allocation.characteristic_time * allocation.weights[0])
    left, right = two_panels(figure)
    levels = np.linspace(0, 0.75 * limit, 100)
    left.plot(levels, [best_arm.balance(y, means, "bernoulli") for y in levels])
    left.plot([0, root, root], [1, 1, 0], "k:")
    left.plot(root, 1, "ko", label="$F(y^*) = 1$")
    left.axvline(limit, color="gray", linestyle="--", label=r"$d(\mu_1, \mu_2)$")
    left.set(xlabel="$y$", ylabel="$F(y)$", ylim=(0, 4))
    left.legend(loc="upper left")
    right.bar_label(right.bar(list(map(str, means)), allocation.weights), fmt="%.3f")
    right.set(xlabel=r"mean $\mu_a$", ylabel="weight $w^*_a$")
    return (
        "Four Bernoulli arms. $F$ rises from 0 to infinity and so is 1 at a single $y^*$, which "
        f"gives the optimal weights $w^*$. Here $T^* = {allocation.characteristic_time:.0f}$."
    )


def plot_quasi_newton(figure: Figure, rng: np.random.Generator) -> str:
    beta = 2.0
    constants = quasi_newton.rate_constants(
        lam=1, Lam=1, mu1=1, mu2=1, beta=beta, gamma=math.sqrt(5), initial_gap=0
    )
    # The step is w ↦ (1 - β/k) w ± β/k with a fair sign, so E[w²] follows a recurrence exactly.
    steps, second_moment, scaled_gaps = range(1, 21), 0.0, []
    for k in steps:
        scaled_gaps.append(k * second_moment / 2)
        second_moment = (1 - beta / k) ** 2 * second_moment + (beta / k) ** 2
    axes = figure.subplots()
    axes.axhline(constants.corrected, color="C2", label="$Q_c$, corrected")
    axes.axhline(constants.printed, color="C3", linestyle="--", label="$Q$, as printed")
    axes.plot(steps, scaled_gaps, "o-", label=r"$k \cdot E[F(w^k) - F(w^*)]$")
    axes.set(xlabel="step $k$", xticks=steps[1::2], ylim=(0, 1.1 * constants.corrected))
    axes.legend(loc="center right")
    return (
        r"The exact expected suboptimality for $f_{1,2}(w) = (w \mp 1)^2 / 2$ with $H_k = 1$, "
        r"$w^1 = 0$, $\beta = 2$ and $\gamma^2 = 5$. At $k = 2$ it passes the printed constant of "
        "Theorem 3.2. It stays below the corrected one."
    )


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


def plot_wasserstein(figure: Figure, rng: np.random.Generator) -> str:
    count, beta = 200, np.array([1.0, 1.0])
    labels = rng.choice([-1.0, 1.0], count)
    features = rng.normal(size=(count, 2)) + 0.8 * labels[:, None]
    radii = np.linspace(0, 0.4, 161)
    bounds = [wasserstein.risk_bounds(features, labels, beta, kappa=1, epsilon=e) for e in radii]
    lower, upper = [bound.lower for bound in bounds], [bound.upper for bound in bounds]
    axes = figure.subplots()
    axes.fill_between(radii, lower, upper, alpha=0.12)
    axes.plot(radii, upper, "C3", label=r"$R_{\max}$")
    axes.plot(radii, lower, "C2", label=r"$R_{\min}$")
    axes.axhline(upper[0], color="k", linestyle=":", label="error on the sample")
    axes.set(xlabel=r"radius $\varepsilon$", ylabel="risk")
    axes.legend(loc="upper left")
    return (
        f"The least and greatest risk of a linear classifier over the ball about {count} samples "
        r"from two Gaussians, with the Euclidean norm and $\kappa = 1$."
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
