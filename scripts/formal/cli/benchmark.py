"""`formal benchmark`."""

from dataclasses import asdict
from typing import Annotated, Literal

import typer

from formal import terminal
from formal.cli.options import Json
from formal.terminal.benchmark import (
    show_benchmark,
    show_certificate_benchmark,
    show_experiment_benchmark,
    show_metrics_benchmark,
)

Only = Annotated[
    Literal["library", "certificates", "experiments", "metrics", "models"] | None,
    typer.Option(help="Run one part."),
]


def command(as_json: Json = False, only: Only = None) -> None:
    """Time a cold build, the audit, the checks, the numerics and the certificates."""
    from formal.benchmark import (
        measure,
        measure_certificates,
        measure_experiments,
        measure_metrics,
        measure_models,
    )

    with terminal.progress() as progress:
        library = measure(progress) if only in (None, "library") else None
        certificates = measure_certificates(progress) if only in (None, "certificates") else None
        experiments = measure_experiments(progress) if only in (None, "experiments") else None
        metrics = measure_metrics(progress) if only in (None, "metrics") else None
        models = measure_models(progress) if only in (None, "models") else None
    if as_json:
        fields = library.to_json() if library else {}
        fields["certificates"] = certificates and asdict(certificates)
        fields["experiments"] = [asdict(each) for each in experiments] if experiments else None
        fields["metrics"] = metrics and asdict(metrics)
        fields["models"] = [asdict(each) for each in models] if models else None
        terminal.print_json(fields)
        return
    if models:
        show_experiment_benchmark(models)
    if metrics:
        show_metrics_benchmark(metrics)
    if experiments:
        show_experiment_benchmark(experiments)
    if certificates:
        show_certificate_benchmark(certificates)
    if library:
        show_benchmark(library)
