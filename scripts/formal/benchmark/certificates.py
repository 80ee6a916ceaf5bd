"""How long the certificates take, as whole commands."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from formal.benchmark.kernel import kernel_rates
from formal.benchmark.meters import command_seconds, memory_samples
from formal.lean import Project, library_root
from formal.lean.lake import OnProgress, no_progress

_FEATURES = 30
_FEW_ROWS = 10
_L2 = 0.01
_BALL = ("--epsilon", "0.01", "--kappa", "1")


@dataclass(frozen=True)
class CertificateFigures:
    """Seconds by the wall clock, with the library built."""

    rows: int
    small_seconds: float
    """`robustness` on ten rows, after a first certificate."""
    robustness_seconds: float
    tenfold_seconds: float
    """`robustness` on ten times the rows."""
    tenfold_peak_bytes: int
    shift_seconds: float
    classifier_seconds: float
    optimum_seconds: float
    risk_seconds: float
    """On a hundred examples for each row, half of them errors, which is the slowest case."""
    exp_per_second: float
    log_per_second: float


def measure_certificates(
    progress: OnProgress = no_progress, rows: int = 10_000
) -> CertificateFigures:
    """Certify seeded Gaussian rows of 30 features, which are written with every digit."""
    Project(library_root()).build(["Formal"], progress).require_success()
    with TemporaryDirectory() as name:
        folder = Path(name)

        def certify(kind: str, *options: str) -> float:
            progress(f"Certifying: {kind}", 0, None)
            files = () if kind == "risk" else ("rows.csv", "--label", "y", "--model", "model.json")
            return command_seconds(folder, "certify", kind, *files, *options)

        _write_data(folder, _FEW_ROWS)
        certify("robustness", *_BALL)
        small = certify("robustness", *_BALL)
        _write_data(folder, 10 * rows)
        with memory_samples() as memory:
            tenfold = certify("robustness", *_BALL)
        _write_data(folder, rows)
        return CertificateFigures(
            rows=rows,
            small_seconds=small,
            robustness_seconds=certify("robustness", *_BALL),
            tenfold_seconds=tenfold,
            tenfold_peak_bytes=max(memory),
            shift_seconds=certify("shift", *_BALL),
            classifier_seconds=certify("classifier"),
            optimum_seconds=certify("optimum", "--l2", str(_L2)),
            risk_seconds=certify("risk", "--errors", str(50 * rows), "--total", str(100 * rows)),
            **asdict(kernel_rates(rows // 10)),
        )


def _write_data(folder: Path, rows: int) -> None:
    """A table, and the ridge logistic model with an intercept that is fitted to it."""
    rng = np.random.default_rng(0)
    x = rng.normal(size=(rows, _FEATURES))
    y = np.where(x @ rng.normal(size=_FEATURES) + rng.normal(size=rows) > 0, 1, -1)
    signed, penalty = y[:, None] * np.c_[x, np.ones(rows)], np.append([_L2] * _FEATURES, 0)
    fitted = minimize(
        lambda w: np.logaddexp(0, -signed @ w).mean() + penalty @ w**2 / 2,
        np.zeros(_FEATURES + 1),
        jac=lambda w: penalty * w - expit(-signed @ w) @ signed / rows,
    ).x.tolist()
    model = {"coef": fitted[:-1], "intercept": fitted[-1], "classes": [-1, 1]}
    (folder / "model.json").write_text(json.dumps(model), encoding="utf-8")
    header = ",".join([*(f"x{j}" for j in range(_FEATURES)), "y"])
    np.savetxt(folder / "rows.csv", np.c_[x, y], "%s", ",", header=header, comments="")
