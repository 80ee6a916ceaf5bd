import itertools
import json
import re
from dataclasses import asdict

import pytest

from formal import benchmark
from formal.benchmark import audit, certificates, experiments, library, metrics, models
from formal.data.models import read_model
from formal.numerics.benchmark import Speedup
from formal.terminal import benchmark as terminal


def test_each_figure_is_the_time_of_its_own_step(make_project, monkeypatch, capsys):
    """Each step does its work, and is then said to have taken a time that no other step takes."""
    files = {"Demo/Quick.lean": "def one := 1", "Demo.lean": "import Demo.Quick\n#eval IO.sleep 50"}
    root, values = make_project(files), []
    run_command = library.command_seconds
    audits = itertools.count(30)

    def timed(work):
        result = work()
        return result, 9 if values else 200 if hasattr(result, "succeeded") else 80

    def command_seconds(folder, name, *options):
        if name == "verify":
            return 50 if "--fresh" in options else 5
        assert run_command(folder, name, *options) > 0
        return next(audits)

    for module in (audit, library):
        monkeypatch.setattr(module, "timed", timed)
        monkeypatch.setattr(module, "command_seconds", command_seconds)
    monkeypatch.setattr(library, "library_root", lambda: root)
    monkeypatch.setattr(library, "speedups", lambda: [Speedup("new", 1.0, "old", 4.0)])
    monkeypatch.setattr(library, "IMPORTS", ["Demo"])
    monkeypatch.setattr(library, "run_checks", lambda s, **_: values.append(s.evaluate("one")))

    figures = benchmark.measure()

    report = json.loads(json.dumps(figures.to_json()))
    expected = {
        "module_count": 2,
        "build_seconds": 200,
        "replay_seconds": 80,
        "build_ratio": 2.5,
        "first_audit_seconds": 30,
        "leaf_audit_seconds": 31,
        "audit_seconds": 33,
        "sanity_seconds": 9,
        "cold_verify_seconds": 250,
        "unchanged_verify_seconds": 5,
    }
    assert {name: report[name] for name in expected} == expected
    assert (report["speedups"][0]["ratio"], values) == (4, [1])
    assert report["slowest_module"] in ("Demo", "Demo.Quick")
    assert report["peak_bytes"] > 0
    assert not (root / ".lake" / "build").exists()
    terminal.show_benchmark(figures)
    shown = capsys.readouterr().out
    assert "4 times as fast as old" in shown
    for row in ("replay +80 s", "build.* 200.0 s, 2.50 times", "leaf.* 31.0 s", "0.02 times"):
        assert re.search(row, shown)


@pytest.mark.library
def test_each_certificate_is_timed_on_its_own_rows(monkeypatch, capsys):
    run_command = certificates.command_seconds

    def command_seconds(folder, *arguments):
        rows = len((folder / "rows.csv").read_text().splitlines()) - 1
        assert run_command(folder, *arguments) > 0
        return rows + ["robustness", "shift", "classifier", "optimum", "risk"].index(arguments[1])

    monkeypatch.setattr(certificates, "command_seconds", command_seconds)
    figures = benchmark.measure_certificates(rows=20)

    seconds = {k[:-8]: v for k, v in asdict(figures).items() if k.endswith("_seconds")}
    assert seconds == {
        **{"robustness": 20, "shift": 21, "classifier": 22, "optimum": 23, "risk": 24},
        **{"tenfold": 200, "small": 10},
    }
    assert min(figures.exp_per_second, figures.log_per_second, figures.tenfold_peak_bytes) > 0
    terminal.show_certificate_benchmark(figures)
    assert re.search("Ten times.* 200.0 s, 10.00 times", capsys.readouterr().out)


def test_the_experiments_are_measured_beside_their_targets(monkeypatch, capsys):
    def command_seconds(folder, *arguments):
        return len((folder / arguments[2]).read_text().splitlines()) - 1

    monkeypatch.setattr(experiments, "command_seconds", command_seconds)
    monkeypatch.setattr(experiments, "ready", lambda modules: None)
    figures = benchmark.measure_experiments(runs=5, rows=7)

    widths = [each for each in figures if "Width" in each.name or "widest" in each.name]
    assert [1 < each.value <= each.target for each in widths] == [True] * 3
    terminal.show_experiment_benchmark(figures)
    assert re.search("7 rows an arm +14 +15", capsys.readouterr().out)


def test_the_metrics_are_measured_beside_the_usual_methods(monkeypatch, capsys):
    def command_seconds(folder, *arguments):
        return len((folder / arguments[2]).read_text().splitlines()) - 1

    monkeypatch.setattr(metrics, "command_seconds", command_seconds)
    monkeypatch.setattr(metrics, "ready", lambda modules: None)
    figures = benchmark.measure_metrics(runs=5)

    assert [each for each in figures.comparisons if not 1 < each.width <= (each.target or 3)] == []
    small = figures.comparisons[0]
    assert small.usual_coverage < 0.85 < 0.95 < small.coverage
    terminal.show_metrics_benchmark(figures)
    assert "16281.0 s" in capsys.readouterr().out


def test_a_model_is_timed_on_both_numbers_of_rows(monkeypatch):
    def command_seconds(folder, *arguments):
        model = read_model(folder / arguments[-1])
        assert [len(tree.nodes) for tree in model.trees] == [61] * 100
        return len((folder / arguments[2]).read_text().splitlines()) - 1

    monkeypatch.setattr(models, "command_seconds", command_seconds)
    monkeypatch.setattr(models, "ready", lambda *_: None)
    assert [each.value for each in benchmark.measure_models(rows=7)[:2]] == [7, 10]
