"""How long the tool takes, and how much memory it needs."""

from formal.benchmark.certificates import CertificateFigures, measure_certificates
from formal.benchmark.experiments import measure_experiments
from formal.benchmark.library import Figures, measure
from formal.benchmark.metrics import measure_metrics
from formal.benchmark.models import measure_models

__all__ = [
    "CertificateFigures",
    "Figures",
    "measure",
    "measure_certificates",
    "measure_experiments",
    "measure_metrics",
    "measure_models",
]
