"""What `formal benchmark` prints."""

from __future__ import annotations

from typing import TYPE_CHECKING

from formal.terminal.console import out, say, table

if TYPE_CHECKING:
    from formal.benchmark import Figures


def show_benchmark(figures: Figures) -> None:
    """Each figure beside its target."""
    rows = table("What", "Measured", "Target", numeric=("Measured", "Target"))
    for row in (
        ("Cold build", f"{figures.build_seconds:.0f} s", "about 480 s"),
        ("Kernel replay", f"{figures.replay_seconds:.0f} s", ""),
        ("Cold build against replay", f"{figures.build_ratio:.2f} times", "2.5 times"),
        (f"Slowest file, {figures.slowest_module}", f"{figures.slowest_seconds:.1f} s", "30 s"),
        ("formal audit, nothing changed", f"{figures.audit_seconds:.1f} s", "15 s"),
        ("Sanity checks", f"{figures.sanity_seconds:.1f} s", "60 s"),
        ("Peak memory", f"{figures.peak_bytes / 1e9:.2f} GB", "4 GB"),
    ):
        rows.add_row(*row)
    out.print(rows, "")
    for speedup in figures.speedups:
        say(
            f"{speedup.name}: {speedup.seconds:.3g} s, {speedup.ratio:.0f} times as fast as "
            f"{speedup.baseline} ({speedup.baseline_seconds:.3g} s)"
        )
    say(f"{figures.module_count} modules, {figures.cores} cores, Lean {figures.lean_version}")
