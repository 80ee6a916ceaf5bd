"""`formal certify`. Each command imports its kind when it runs, since that is slow to load."""

import typer

from formal.cli.certify import (
    allocation,
    best_arm,
    classifier,
    optimum,
    risk,
    robustness,
    sample_size,
    shift,
)

app = typer.Typer(no_args_is_help=True, help="Get a kernel-checked bound for your own data.")

app.command("risk")(risk.command)
app.command("robustness")(robustness.command)
app.command("shift")(shift.command)
app.command("classifier")(classifier.command)
app.command("optimum")(optimum.command)
app.command("best-arm")(best_arm.command)
app.command("allocation")(allocation.command)
app.command("sample-size")(sample_size.command)
