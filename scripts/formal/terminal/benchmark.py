"""What `formal benchmark` prints."""

from __future__ import annotations

from typing import TYPE_CHECKING

from formal.terminal.console import out, say, table

if TYPE_CHECKING:
    from formal.benchmark import CertificateFigures, Figures
    from formal.benchmark.experiments import Figure
    from formal.benchmark.metrics import MetricsFigures


def _show(*lines: tuple[str, str, str]) -> None:
    rows = table("What", "Measured", "Target", numeric=("Measured", "Target"))
    for line in lines:
        rows.add_row(*line)
    out.print(rows, "")


def _against(seconds: float, reference: float) -> str:
    return f"{seconds:.1f} s, {seconds / reference:.2f} times"


def show_certificate_benchmark(figures: CertificateFigures) -> None:
    """Each figure of the certificates beside its target."""
    base = figures.robustness_seconds
    _show(
        ("A small certificate", f"{figures.small_seconds:.1f} s", "1 s"),
        (f"robustness, {figures.rows:,} rows", f"{base:.1f} s", "5.6 s"),
        ("Ten times the rows, against that", _against(figures.tenfold_seconds, base), "12 times"),
        ("Peak memory on those", f"{figures.tenfold_peak_bytes / 1e9:.2f} GB", "3 GB"),
        ("shift", f"{figures.shift_seconds:.1f} s", "30 s"),
        ("classifier", f"{figures.classifier_seconds:.1f} s", "30 s"),
        ("optimum", f"{figures.optimum_seconds:.1f} s", "30 s"),
        (f"risk, {100 * figures.rows:,} examples", f"{figures.risk_seconds:.1f} s", "10 s"),
        ("exp in the kernel", f"{figures.exp_per_second:.0f} a second", ""),
        ("log in the kernel", f"{figures.log_per_second:.0f} a second", ""),
    )


def show_experiment_benchmark(figures: list[Figure]) -> None:
    """Each figure of the experiments beside its target."""
    _show(*((each.name, f"{each.value:.3g}", str(each.target or "")) for each in figures))


def show_metrics_benchmark(figures: MetricsFigures) -> None:
    """Each interval's width and coverage beside the usual method's, and the time of a report."""
    numeric = "Width", "Target", "Covers", "Usual covers", "Runs"
    rows = table("Finding", "Usual", *numeric, numeric=numeric)
    for each in figures.comparisons:
        coverage = f"{each.coverage:.1%}", f"{each.usual_coverage:.1%}"
        width, runs = f"{each.width:.2f}", str(each.runs or "exact")
        rows.add_row(each.name, each.usual, width, str(each.target or ""), *coverage, runs)
    out.print(rows, "")
    name = f"A default report on {figures.rows:,} rows, with two groups and a baseline"
    _show((name, f"{figures.seconds:.1f} s", "15 s"))


def show_benchmark(figures: Figures) -> None:
    """Each figure of the library beside its target."""
    replay, cold = figures.replay_seconds, figures.cold_verify_seconds
    _show(
        ("Kernel replay", f"{replay:.0f} s", ""),
        ("Cold build, against that", _against(figures.build_seconds, replay), "1.8 times"),
        ("First audit, against that", _against(figures.first_audit_seconds, replay), "1.3 times"),
        (f"Slowest file, {figures.slowest_module}", f"{figures.slowest_seconds:.1f} s", "30 s"),
        ("formal audit, one leaf changed", f"{figures.leaf_audit_seconds:.1f} s", ""),
        ("formal audit, nothing changed", f"{figures.audit_seconds:.1f} s", "15 s"),
        ("Sanity checks", f"{figures.sanity_seconds:.1f} s", "60 s"),
        ("formal verify, cold", f"{cold:.0f} s", ""),
        (
            "Nothing changed, against that",
            _against(figures.unchanged_verify_seconds, cold),
            "0.1 times",
        ),
        ("Peak memory", f"{figures.peak_bytes / 1e9:.2f} GB", "4 GB"),
    )
    for speedup in figures.speedups:
        say(
            f"{speedup.name}: {speedup.seconds:.3g} s, {speedup.ratio:.0f} times as fast as "
            f"{speedup.baseline} ({speedup.baseline_seconds:.3g} s)"
        )
    say(f"{figures.module_count} modules, {figures.cores} cores, Lean {figures.lean_version}")
